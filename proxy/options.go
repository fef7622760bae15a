package proxy

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// The committee's own options, and those of its members that it has a view on.
const (
	optionPolicy     = "Policy"
	optionMaster     = "Master"
	optionConfigFile = "Config File"
	optionThreads    = "Threads"
	optionHash       = "Hash"
	optionOverhead   = "Move Overhead"
	optionPonder     = "Ponder"
	optionMultiPV    = "MultiPV"
	optionSyzygyPath = "SyzygyPath"
	optionChess960   = "UCI_Chess960"
	optionShowWDL    = "UCI_ShowWDL"
	optionDebugLog   = "Debug Log File"
	optionWeight     = "Weight"
	optionOwnBook    = "OwnBook"
)

const (
	// asConfigured is the default of options that the config file has a value for. GUIs save
	// defaults and send them back, which would otherwise undo a later edit of the file.
	asConfigured = "config"

	defaultOverhead = 20     // milliseconds
	maxOverhead     = 60_000 // milliseconds
	maxMultiPV      = 500

	// introductionPatience is how long after their start members may take to declare their
	// options. GUIs wait twice as long for ours.
	introductionPatience = 5 * time.Second
)

// options are the values that the GUI has set, where they differ from the defaults.
type options struct {
	own       settings // the committee's own, weights included
	forAll    settings // members' options, by their plain names
	forMember settings // members' options, as "<member>.<option>"

	// gameIs960 turns Chess960 on for a position that needs it, though the GUI has not.
	gameIs960 bool
}

func (o *options) chess960() bool { return o.own.value(optionChess960) == "true" }
func (o *options) showWDL() bool  { return o.own.value(optionShowWDL) == "true" }
func (o *options) multiPV() int   { return o.own.multiPV() }

func (o *options) overhead() time.Duration {
	milliseconds := defaultOverhead
	if value, set := o.own.lookup(optionOverhead); set {
		milliseconds, _ = strconv.Atoi(value)
	}
	return time.Duration(milliseconds) * time.Millisecond
}

func (c *Committee) weight(m *member) float64 {
	if len(c.options.own) > 0 {
		if weight, err := strconv.ParseFloat(c.options.own.value(m.qualify(optionWeight)), 64); err == nil {
			return weight
		}
	}
	return m.spec.Weight
}

// qualify returns the name under which the GUI knows one of the member's options.
func (m *member) qualify(option string) string {
	return m.spec.Name + "." + option
}

// ownOptions returns the committee's own options.
func (c *Committee) ownOptions() []engine.Option {
	policies, masters := []string{asConfigured}, []string{asConfigured}
	for _, policy := range voters.Names() {
		policies = append(policies, string(policy))
	}
	for _, m := range c.members {
		masters = append(masters, m.spec.Name)
	}
	options := []engine.Option{
		{Name: optionPolicy, Type: engine.Combo, Default: asConfigured, Choices: policies},
		{Name: optionMaster, Type: engine.Combo, Default: asConfigured, Choices: masters},
		{Name: optionConfigFile, Type: engine.String},
		c.resourceOption(threads),
		c.resourceOption(hash),
		{Name: optionOverhead, Type: engine.Spin, Default: strconv.Itoa(defaultOverhead), Max: maxOverhead},
		{Name: optionPonder, Type: engine.Check, Default: "false"},
		{Name: optionMultiPV, Type: engine.Spin, Default: "1", Min: 1, Max: maxMultiPV},
		{Name: optionSyzygyPath, Type: engine.String},
		{Name: optionChess960, Type: engine.Check, Default: "false"},
		{Name: optionShowWDL, Type: engine.Check, Default: "false"},
		{Name: optionDebugLog, Type: engine.String},
	}
	for _, m := range c.members {
		options = append(options, engine.Option{Name: m.qualify(optionWeight), Type: engine.String, Default: asConfigured})
	}
	return options
}

// declaredOptions returns every option that the GUI is told about.
func (c *Committee) declaredOptions() []engine.Option {
	c.awaitIntroductions()
	declared := engine.Identity{Options: c.ownOptions()}
	taken := map[string]bool{}
	for _, option := range declared.Options {
		taken[strings.ToLower(option.Name)] = true
	}
	declare := func(name string, option engine.Option) {
		if key := strings.ToLower(name); !taken[key] {
			option = asOffered(option)
			option.Name, taken[key] = uciKeyword.ReplaceAllStringFunc(name, capitalize), true
			declared.Options = append(declared.Options, option)
		}
	}
	for _, m := range c.members {
		identity, _ := m.introduction()
		for _, option := range identity.Options {
			// A GUI picks a variant by a plain name, such as UCI_Variant.
			if c.config.Rules == config.Unchecked && c.allDeclare(option.Name) {
				declare(option.Name, option)
			}
			declare(m.qualify(option.Name), option)
		}
	}
	return declared.Options
}

// uciKeyword finds the words at which clients cut an option's line, even inside its name.
// Names match in any case, so a capital makes such a word harmless.
var uciKeyword = regexp.MustCompile(`\b(name|type|default|min|max|var|value)\b`)

func capitalize(word string) string {
	return strings.ToUpper(word[:1]) + word[1:]
}

// asOffered returns a member's option with the default that it has in a committee.
func asOffered(option engine.Option) engine.Option {
	if option.Type == engine.Check && strings.EqualFold(option.Name, optionOwnBook) {
		option.Default = "false" // A book move has no score, and no thought behind its vote.
	}
	return option
}

func (c *Committee) allDeclare(name string) bool {
	return !slices.ContainsFunc(c.members, func(m *member) bool {
		identity, known := m.introduction()
		_, declared := identity.Option(name)
		return known && !declared
	})
}

func (c *Committee) awaitIntroductions() {
	patience := time.NewTimer(time.Until(c.seatedAt.Add(introductionPatience)))
	defer patience.Stop()
	for _, m := range c.members {
		select {
		case <-m.introduced:
		case <-patience.C:
			return
		case <-c.closed.Done():
			return
		}
	}
}
