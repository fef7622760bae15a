package options

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/plugins/engine"
)

// The ranges are wide, and wider still if a member's are, since clients refuse a value outside them.
const (
	leastElo, defaultElo, mostElo = 100, 1500, 4000
	fullSkill                     = 20
)

// limiting are the options that limit strength.
var limiting = []string{member.Elo, member.LimitStrength, member.SkillLevel}

// NobodyLimits tells the user that a limit on strength has no effect.
const NobodyLimits = "no member can limit its strength by the options that are set, so the committee plays at full strength"

// Limited reports whether the GUI has asked for less than full strength.
func (v *Values) Limited() bool {
	return v.own.Has(member.LimitStrength) || v.own.Has(member.SkillLevel)
}

// Strength returns what the GUI has set of the options that limit it.
func (v *Values) Strength() (set member.Settings) {
	for _, name := range limiting {
		if v.own.Has(name) {
			set = set.With(name, v.own.Value(name))
		}
	}
	return set
}

func (c Committee) strengthOptions() []engine.Option {
	spin := func(name string, least, most int64) engine.Option {
		for _, m := range c.Members {
			if option, _ := m.Identity.Option(name); option.Type == engine.Spin {
				least, most = min(least, option.Min), max(most, option.Max)
			}
		}
		return engine.Option{Name: name, Type: engine.Spin, Min: least, Max: most}
	}
	elo, skill := spin(member.Elo, leastElo, mostElo), spin(member.SkillLevel, 0, fullSkill)
	elo.Default, skill.Default = strconv.Itoa(defaultElo), strconv.FormatInt(skill.Max, 10)
	return []engine.Option{{Name: member.LimitStrength, Type: engine.Check, Default: "false"}, elo, skill}
}

// assignStrength passes the GUI's limit on, and leaves the move to one member that can keep to it.
// A vote would undo the limit, as members seldom make the same mistake. Others that can are on standby.
func (v *Values) assignStrength(c Committee, all []Assignment) {
	var able []int
	for i, m := range c.Members {
		a := &all[i]
		v.passStrength(m, &a.Options)
		if a.Absence == "" && v.Limited() {
			if a.Limit = v.limit(m, a.Options); a.Limit != "" {
				able = append(able, i)
			}
		}
	}
	if len(able) == 0 {
		return
	}
	claim := func(i int) int {
		return slices.Index([]bool{c.Members[i].Name == v.Master(), c.Members[i].Name == c.Config.Master, !all[i].Standby, true}, true)
	}
	decider := slices.MinFunc(able, func(a, b int) int { return claim(a) - claim(b) })
	for i := range all {
		if all[i].Standby = i != decider; all[i].Limit == "" {
			all[i].Absence = cmp.Or(all[i].Absence, "cannot limit its strength")
		}
	}
}

// passStrength gives a member each value within its own range, unless the GUI has one for it alone.
func (v *Values) passStrength(m Member, options *member.Options) {
	if v.own.Has(member.LimitStrength) {
		options.Offered = options.Offered.With(member.Elo, strconv.Itoa(defaultElo))
	}
	fitted, _ := member.Options{Offered: v.Strength()}.Resolve(m.Identity, nil)
	for _, given := range v.Strength() {
		if fitted.Has(given.Name) && !options.Chosen.Has(given.Name) {
			options.Chosen = options.Chosen.With(given.Name, fitted.Value(given.Name))
		}
	}
}

// limit names the setting by which a member keeps to the GUI's limit, or is empty if it has none.
func (v *Values) limit(m Member, options member.Options) string {
	has, _ := options.Resolve(m.Identity, roster.Settings(m.Options))
	skill, _ := m.Identity.Option(member.SkillLevel)
	switch level := has.Value(member.SkillLevel); {
	case v.own.Has(member.LimitStrength) && has.Value(member.LimitStrength) == "true" && has.Has(member.Elo):
		return member.Elo + " " + has.Value(member.Elo)
	case v.own.Has(member.SkillLevel) && skill.Type == engine.Spin && level != strconv.FormatInt(skill.Max, 10):
		return member.SkillLevel + " " + level
	default:
		return ""
	}
}

// describeStrength says who plays under a limit, and at what value its range has left it.
func (v *Values) describeStrength(c Committee) string {
	for i, a := range v.Assign(c) {
		if a.Limit != "" && a.votes() {
			return fmt.Sprintf("strength is limited: %s decides alone, at %s", c.Members[i].Name, a.Limit)
		}
	}
	if slices.ContainsFunc(c.Members, func(m Member) bool { return !m.Known }) {
		return "no member that has started can limit its strength; the limit is kept for those that have not"
	}
	return NobodyLimits
}
