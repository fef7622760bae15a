// Package options keeps the options that the GUI has set, and works out what they mean for each
// member. It talks to no engine.
package options

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/policy"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// The committee's own options, beside those that package member names.
const (
	ConfigFile = "Config File"
	BookFile   = "BookFile"
	DebugLog   = "Debug Log File"

	analysisOption = "Analysis File"
	policyOption   = "Policy"
	masterOption   = "Master"
	overheadOption = "Move Overhead"
	weightOption   = "Weight"
)

const (
	// asConfigured is the default of options that the config file has a value for. GUIs save
	// defaults and send them back, which would otherwise undo a later edit of the file.
	asConfigured = "config"

	defaultOverhead = 20     // milliseconds
	maxOverhead     = 60_000 // milliseconds
	maxMultiPV      = 500
)

// Committee is a config, with what each of its members has declared.
type Committee struct {
	Config  config.Config
	Members []Member
}

// Member is a member's entry in the config, and its answer to "uci" if that is known.
type Member struct {
	config.Engine
	Identity engine.Identity
	Known    bool
}

// qualify returns the name under which the GUI knows one of a member's options.
func qualify(memberName, option string) string {
	return memberName + "." + option
}

// unqualify is the reverse of qualify, in any case.
func (m Member) unqualify(name string) (option string, fits bool) {
	prefix := qualify(m.Name, "")
	if len(name) <= len(prefix) || !strings.EqualFold(name[:len(prefix)], prefix) {
		return "", false
	}
	return name[len(prefix):], true
}

// mayDeclare reports whether the member has an option, or has yet to say.
func (m Member) mayDeclare(name string) bool {
	_, declared := m.Identity.Option(name)
	return declared || !m.Known
}

// Values are what the GUI has set, where it differs from the defaults. The zero value is ready.
type Values struct {
	// Needs960 turns Chess960 on for a game that needs it, though the GUI has not.
	Needs960 bool

	variant960 bool // the GUI has asked for Chess960 as a variant

	own       member.Settings // the committee's own, weights included
	forAll    member.Settings // members' options, by their plain names
	forMember member.Settings // members' options, as "<member>.<option>"
}

// Policy is the policy that overrides the config's, if any.
func (v *Values) Policy() voters.Name { return voters.Name(v.own.Value(policyOption)) }

// Master is the member that overrides the config's master, if any.
func (v *Values) Master() string { return v.own.Value(masterOption) }

// Chess960 reports whether the GUI writes castling as king takes rook.
func (v *Values) Chess960() bool { return v.variant960 || v.own.Value(member.Chess960) == "true" }

// ShowWDL reports whether the GUI wants the chances of each result.
func (v *Values) ShowWDL() bool { return v.own.Value(member.ShowWDL) == "true" }

// SyzygyPath is the list of folders that overrides the config's tables, if any.
func (v *Values) SyzygyPath() string { return v.own.Value(member.SyzygyPath) }

// OwnBook reports whether the GUI allows a book.
func (v *Values) OwnBook() bool { return !v.own.Has(member.OwnBook) }

// BookFile is the book that overrides the config's, if any.
func (v *Values) BookFile() string { return v.own.Value(BookFile) }

// AnalysisFile is the store that overrides the config's, if any.
func (v *Values) AnalysisFile() string { return v.own.Value(analysisOption) }

// FacesComputer reports whether the GUI says that the opponent is one: "<title> <rating> computer <name>".
func (v *Values) FacesComputer() bool {
	words := strings.Fields(v.own.Value(member.Opponent))
	return len(words) > 2 && strings.EqualFold(words[2], "computer")
}

// MultiPV is the number of lines that the GUI wants.
func (v *Values) MultiPV() int { return v.number(member.MultiPV, 1) }

// Overhead is what each move loses outside the committee.
func (v *Values) Overhead() time.Duration {
	return time.Duration(v.number(overheadOption, defaultOverhead)) * time.Millisecond
}

// Weight is a member's say.
func (v *Values) Weight(entry config.Engine) float64 {
	if name := qualify(entry.Name, weightOption); v.own.Has(name) {
		weight, _ := strconv.ParseFloat(v.own.Value(name), 64)
		return weight
	}
	return entry.Weight
}

func (v *Values) number(name string, unset int) int {
	if !v.own.Has(name) {
		return unset
	}
	n, _ := strconv.Atoi(v.own.Value(name))
	return n
}

// own returns the committee's own options.
func (c Committee) own() []engine.Option {
	policies, masters := []string{asConfigured}, []string{asConfigured}
	for _, name := range policy.Names(c.Config) {
		policies = append(policies, string(name))
	}
	for _, m := range c.Config.Engines {
		masters = append(masters, m.Name)
	}
	options := []engine.Option{
		{Name: policyOption, Type: engine.Combo, Default: asConfigured, Choices: policies},
		{Name: masterOption, Type: engine.Combo, Default: asConfigured, Choices: masters},
		{Name: ConfigFile, Type: engine.String},
		c.totalOption(member.Threads, maxThreads),
		c.totalOption(member.Hash, maxHash),
		{Name: overheadOption, Type: engine.Spin, Default: strconv.Itoa(defaultOverhead), Max: maxOverhead},
		{Name: member.Ponder, Type: engine.Check, Default: "false"},
		{Name: member.MultiPV, Type: engine.Spin, Default: "1", Min: 1, Max: maxMultiPV},
		{Name: member.SyzygyPath, Type: engine.String},
		{Name: member.OwnBook, Type: engine.Check, Default: "true"},
		{Name: BookFile, Type: engine.String},
		{Name: analysisOption, Type: engine.String},
		{Name: member.Chess960, Type: engine.Check, Default: "false"},
		{Name: member.ShowWDL, Type: engine.Check, Default: "false"},
		{Name: member.Opponent, Type: engine.String},
		{Name: DebugLog, Type: engine.String},
	}
	options = append(options, c.strengthOptions()...)
	if variant, declared := c.variantOption(); declared {
		options = append(options, variant)
	}
	for _, m := range c.Config.Engines {
		options = append(options, engine.Option{Name: qualify(m.Name, weightOption), Type: engine.String, Default: asConfigured})
	}
	return options
}

// Declared returns every option that the GUI is told about.
func (c Committee) Declared() []engine.Option {
	declared := c.own()
	taken := map[string]bool{}
	for _, option := range declared {
		taken[strings.ToLower(option.Name)] = true
	}
	declare := func(name string, option engine.Option) {
		if key := strings.ToLower(name); !taken[key] {
			option = asOffered(option)
			option.Name, taken[key] = uciKeyword.ReplaceAllStringFunc(name, capitalize), true
			declared = append(declared, option)
		}
	}
	for _, m := range c.Members {
		for _, option := range m.Identity.Options {
			// A GUI sets up another game by plain names, such as VariantPath.
			lacks := func(other Member) bool { return !other.mayDeclare(option.Name) }
			if c.Config.Rules == config.Unchecked && !slices.ContainsFunc(c.Members, lacks) {
				declare(option.Name, option)
			}
			declare(qualify(m.Name, option.Name), option)
		}
	}
	return declared
}

// uciKeyword finds the words at which clients cut an option's line, even inside its name.
// Names match in any case, so a capital makes such a word harmless.
var uciKeyword = regexp.MustCompile(`\b(name|type|default|min|max|var|value)\b`)

func capitalize(word string) string {
	return strings.ToUpper(word[:1]) + word[1:]
}

// asOffered returns a member's option with the default that it has in a committee.
func asOffered(option engine.Option) engine.Option {
	if option.Type == engine.Check && strings.EqualFold(option.Name, member.OwnBook) {
		option.Default = "false"
	}
	return option
}
