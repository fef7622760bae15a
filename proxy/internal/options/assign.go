package options

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/plugins/engine"
)

// The most that the totals may be.
const (
	maxThreads = 4096
	maxHash    = 1 << 25 // MB
)

// modelsPeople is why the human member has no part in the search.
const modelsPeople = "models people"

// passedOn are the committee's options that go unchanged to every member that declares them.
var passedOn = []string{member.Ponder, member.MultiPV, member.SyzygyPath, member.Opponent}

// unshared are the options that give a native member a table or a network of its own.
var unshared = []string{member.Hash, "EvalFile"}

// Assignment is what the GUI's values mean for one member.
type Assignment struct {
	Options member.Options
	// Teammate says that it is a native member that can share a process and a table with others.
	Teammate bool
	// NoThread says that it sits games out, as the GUI's total of threads leaves it none.
	NoThread bool
	// Absence says why it can take no part in the game that the GUI has asked for, if it cannot.
	Absence string
	// Standby says that it plays only if the others fail.
	Standby bool
	// Limit names the setting by which it keeps to the GUI's limit on strength, if it does.
	Limit string
	// Lines is how many lines it shows at once. It is zero until it has declared its options.
	Lines int
	// OneLine says that it cannot show more.
	OneLine bool
}

func (a Assignment) votes() bool { return a.Absence == "" && !a.Standby }

// Assign returns an assignment for each member.
func (v *Values) Assign(c Committee) []Assignment {
	all := make([]Assignment, len(c.Members))
	for i, m := range c.Members {
		all[i].Options.Chosen, all[i].Teammate = v.chosen(m), v.teammate(m)
		// A member's WDL puts its scores on the common scale, whether or not the GUI wants to see it.
		all[i].Options.Offered = member.Settings{{Name: member.ShowWDL, Value: "true"}}
		if all[i].Standby = m.Standby; m.Role == config.Human {
			all[i].Options.Offered, all[i].Absence = nil, modelsPeople
		}
	}
	v.assignVariant(c, all)
	v.assignStrength(c, all)
	if !slices.ContainsFunc(all, Assignment.votes) {
		for i := range all {
			all[i].Standby = false
		}
	}
	// Threads goes first, since engines clear a new hash table with all of their threads.
	v.share(c, all, member.Threads)
	v.share(c, all, member.Hash)

	common := roster.Offered(c.Config)
	for _, name := range passedOn {
		if v.own.Has(name) {
			common = common.With(name, v.own.Value(name))
		}
	}
	if v.Chess960() || v.Needs960 {
		common = common.With(member.Chess960, "true")
	}
	for i, m := range c.Members {
		for _, offered := range common {
			if m.Role != config.Human || offered.Name == member.Chess960 {
				all[i].Options.Offered = append(all[i].Options.Offered, offered)
			}
		}
		if multiPV, _ := m.Identity.Option(member.MultiPV); m.Known {
			all[i].Lines, all[i].OneLine = int(max(m.amount(member.MultiPV, all[i]), 1)), multiPV.Max <= 1
		}
	}
	return all
}

// chosen returns what the GUI has set for a member, alone or with all the others.
func (v *Values) chosen(m Member) (chosen member.Settings) {
	for _, given := range v.forAll {
		if m.mayDeclare(given.Name) {
			chosen = chosen.With(given.Name, given.Value)
		}
	}
	for _, given := range v.forMember {
		if name, fits := m.unqualify(given.Name); fits {
			chosen = chosen.With(name, given.Value)
		}
	}
	return chosen
}

// Amend returns a member's entry in the config, with the options that the GUI has set for it.
func (v *Values) Amend(m Member) config.Engine {
	settings := roster.Settings(m.Options)
	for _, given := range v.chosen(m) {
		settings = settings.With(given.Name, given.Value)
	}
	m.Options = make([]config.Option, len(settings))
	for i, setting := range settings {
		m.Options[i] = config.Option(setting)
	}
	return m.Engine
}

func (v *Values) teammate(m Member) bool {
	own := func(option string) bool {
		return roster.Settings(m.Options).Has(option) || v.forMember.Has(qualify(m.Name, option))
	}
	return m.Plugin == config.BuiltinPlugin && m.Role != config.Human && !m.Isolated && len(m.Args)+len(m.Env) == 0 && m.Dir == "" && !slices.ContainsFunc(unshared, own)
}

// holders groups the members that count towards a total, each group having one amount.
// Teammates have one table, and a member without a vote counts only through that.
func holders(c Committee, all []Assignment, option string) (groups [][]int) {
	team := -1
	for i, m := range c.Members {
		switch {
		case !m.mayDeclare(option):
		case !all[i].Teammate || option != member.Hash:
			groups = append(groups, []int{i})
		case team < 0:
			team, groups = len(groups), append(groups, []int{i})
		default:
			groups[team] = append(groups[team], i)
		}
	}
	votes := func(i int) bool { return all[i].votes() }
	return slices.DeleteFunc(groups, func(group []int) bool { return !slices.ContainsFunc(group, votes) })
}

// share divides the GUI's total, less what members fix for themselves, among the others.
func (v *Values) share(c Committee, all []Assignment, option string) {
	left := int64(v.number(option, c.configured(option)))
	if left == 0 {
		return
	}
	var sharing [][]int
	for _, group := range holders(c, all, option) {
		m, a := c.Members[group[0]], all[group[0]]
		if a.Options.Chosen.Has(option) || roster.Settings(m.Options).Has(option) {
			left -= max(m.amount(option, a), 1)
		} else {
			sharing = append(sharing, group)
		}
	}
	if takeTurns := c.Config.Parallel > 0 && int64(c.Config.Parallel) <= left; option == member.Threads && !takeTurns {
		sharing = v.dropNatives(c, all, sharing, left)
	}
	for n, group := range sharing {
		others := int64(len(sharing) - n)
		share := max((left+others-1)/others, 1)
		left -= share
		for _, i := range group {
			all[i].Options.Offered = all[i].Options.Offered.With(option, strconv.FormatInt(share, 10))
		}
	}
}

// dropNatives has native members sit out, the last in the file first, until the rest have a thread
// each. The master stays, and so does one of them.
func (v *Values) dropNatives(c Committee, all []Assignment, sharing [][]int, threads int64) [][]int {
	master := cmp.Or(v.Master(), c.Config.Master)
	var natives []int
	for _, group := range sharing {
		if m := c.Members[group[0]]; m.Plugin == config.BuiltinPlugin && m.Name == master {
			natives = slices.Insert(natives, 0, group[0])
		} else if m.Plugin == config.BuiltinPlugin {
			natives = append(natives, group[0])
		}
	}
	for lacking := int64(len(sharing)) - threads; lacking > 0 && len(natives) > 1; lacking-- {
		all[natives[len(natives)-1]].NoThread, natives = true, natives[:len(natives)-1]
	}
	return slices.DeleteFunc(sharing, func(group []int) bool { return all[group[0]].NoThread })
}

// amount returns how much of a resource a member has. Zero is automatic, or not known yet.
func (m Member) amount(option string, a Assignment) int64 {
	declared, _ := m.Identity.Option(option)
	settings, _ := a.Options.Resolve(m.Identity, roster.Settings(m.Options))
	if !m.Known {
		settings = slices.Concat(a.Options.Chosen, roster.Settings(m.Options), a.Options.Offered)
	}
	value := declared.Default
	if settings.Has(option) {
		value = settings.Value(option)
	}
	amount, _ := strconv.ParseInt(value, 10, 64)
	return amount
}

// configured is the total that the config file gives, or zero.
func (c Committee) configured(option string) int {
	if option == member.Threads {
		return c.Config.Threads
	}
	return 0
}

// totalOption declares a total. Its default is the file's, or else what the members have if nobody sets it.
func (c Committee) totalOption(option string, most int64) engine.Option {
	all := new(Values).Assign(c)
	var total int64
	for _, group := range holders(c, all, option) {
		total += max(c.Members[group[0]].amount(option, all[group[0]]), 1)
	}
	total = cmp.Or(int64(c.configured(option)), total)
	return engine.Option{Name: option, Type: engine.Spin, Default: strconv.FormatInt(max(1, min(total, most)), 10), Min: 1, Max: most}
}

// describeShares gives the real total, which members' ranges and own settings may change.
func (v *Values) describeShares(c Committee, option string) string {
	all := v.Assign(c)
	var total int64
	var parts []string
	for _, group := range holders(c, all, option) {
		names := make([]string, len(group))
		for n, i := range group {
			names[n] = c.Members[i].Name
		}
		part := "automatic"
		if amount := c.Members[group[0]].amount(option, all[group[0]]); option == member.Threads && all[group[0]].NoThread {
			part = "sits out"
		} else if amount > 0 {
			total, part = total+amount, strconv.FormatInt(amount, 10)
		}
		parts = append(parts, strings.Join(names, "+")+" "+part)
	}
	if len(parts) == 0 {
		return "no member uses " + option
	}
	return fmt.Sprintf("%s: %d in total (%s)", option, total, strings.Join(parts, ", "))
}
