// Package config finds, reads, validates and writes engines.toml, the file that describes a committee.
//
// A [Config] that this package returns is complete: defaults are filled in and every value is
// in range. Only executables are looked for later, by [Config.Executable], because a missing
// one is the fault of one member and need not stop the others.
package config

import (
	"slices"
	"time"

	"github.com/quorum/quorum/voters"
)

// BuiltinPlugin is the value of Engine.Plugin that names the native engine.
const BuiltinPlugin = "lmr"

// ScriptPolicy names the voter in the file Config.Script. It is not one of [voters.Names].
const ScriptPolicy voters.Name = "script"

// Config describes a committee.
type Config struct {
	// Path is the file that was read, or empty for the built-in default.
	Path string
	// Policy picks the move.
	Policy voters.Name
	// Master is the exact name of the member that wins ties. It is not on standby.
	Master string
	// Parallel is the number of members that search at once. Zero means all.
	Parallel int
	// Threads is the total of threads that members share until a GUI sets its own. Zero leaves each its default.
	Threads int
	// Strict makes a failed member fail the search.
	Strict bool
	// Rules says whether positions and moves are checked.
	Rules Rules
	// Log is the absolute path of the vote log, or empty for none.
	Log string
	// Syzygy holds the absolute paths of the folders of endgame tables.
	Syzygy []string
	// TrustMates plays a forced mate that any member reports, whatever the policy says.
	TrustMates bool
	// Settings holds the policies' own tables.
	Settings map[voters.Name]voters.Settings
	// Script is the absolute path of the voter in Starlark, or empty for none. It is set if any policy is ScriptPolicy.
	Script string
	// Book is the absolute path of a Polyglot book, or empty for none.
	Book string
	// AnalysisFile is the absolute path of the store that a GUI's infinite analysis reads and grows, or empty for none.
	AnalysisFile string
	// Seed makes chance repeat. It is nil if chance is to differ from run to run.
	Seed *int64
	// Engines are the members that search, in file order. At least one is not on standby.
	Engines []Engine
	// Human is the member whose role is [Human], or nil. It is not among Engines.
	Human *Engine
	// Phases override the keys above in some positions. The last that fits applies.
	Phases []Phase
}

// Members lists the engines, and then the human member if there is one.
func (c Config) Members() []Engine {
	if c.Human == nil {
		return c.Engines
	}
	return append(slices.Clip(c.Engines), *c.Human)
}

// Role is a member's job. The zero value is that of an engine, which searches and votes.
type Role string

// Human is the role of a model of people. It says what they play, and never what a position is worth.
const Human Role = "human"

// Rules says which game a committee plays.
type Rules string

// The rules.
const (
	// Chess is chess or Chess960: positions and moves must be legal.
	Chess Rules = "chess"
	// Unchecked treats positions and moves as opaque text, for variants.
	Unchecked Rules = "unchecked"
)

// Engine describes one member. Exactly one of Command and Plugin is set.
type Engine struct {
	// Name is unique in any case, and safe inside the name of a UCI option. It may hold spaces and dots.
	Name string
	Role Role
	// Command is a UCI executable, as the file spells it.
	Command string
	// Plugin is BuiltinPlugin, or a go-plugin executable as the file spells it.
	Plugin string
	// SHA256 is the plugin's checksum in lower-case hexadecimal, or empty.
	SHA256 string
	// Dir is the absolute path of the working directory, or empty for the executable's folder.
	Dir string
	// Args are the executable's arguments.
	Args []string
	// Env holds additions to the environment, each as KEY=value.
	Env []string
	// Isolated gives a native member a process and a hash table of its own, as all others have.
	Isolated bool
	// Standby takes the member's vote and CPU away in a game, unless every voter has failed
	// or a phase lists it. It is still heard in analysis.
	Standby bool
	// Weight is the member's say under the policies that weigh ballots or verdicts.
	Weight float64
	// Scale says what the member's centipawns mean. It is zero unless the file calibrates them.
	Scale voters.Scale
	// Time is the part of its thinking time that the member uses: above 0, and at most 1.
	Time float64
	// Limit caps each of the member's searches.
	Limit Limit
	// Options are set when the member starts, in this order, which is the file's.
	Options []Option
	// UnlistedOptions are set after Options, in the file's order, though the member does not
	// declare them. Only a Command has any.
	UnlistedOptions []Option
}

// Limit caps a search. A nil field is no cap, and the others are above zero.
type Limit struct {
	Depth    *int
	Nodes    *int64
	MoveTime *time.Duration
}

// Option is a UCI option and its value, as text without line breaks.
type Option struct {
	Name, Value string
}
