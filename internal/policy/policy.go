// Package policy turns a config and the name of a policy into a voter: a built-in one, or the
// config's script in Starlark. docs/scripts.md describes scripts to their authors.
//
// policy.go is what callers use. script.go reads and runs a script, round.go is what the script
// sees, and answer.go what it may say. meter.go bounds its memory, deadline.go its time,
// and rehearse.go tries it out.
package policy

import (
	"slices"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/voters"
)

// Script is the policy that runs the config's script.
const Script = config.ScriptPolicy

// Names lists the policies that a config offers: some need a human member, and Script needs a file.
func Names(cfg config.Config) []voters.Name {
	names := voters.Names()
	if cfg.Human != nil {
		names = append(names, voters.HumanNames()...)
	}
	if cfg.Script != "" {
		names = append(names, Script)
	}
	return names
}

// Uses reports whether a policy is the config's, or that of one of its phases.
func Uses(cfg config.Config, name voters.Name) bool {
	return cfg.Policy == name || slices.ContainsFunc(cfg.Phases, func(p config.Phase) bool { return p.Policy == name })
}

// Set holds the policies of one config. It never changes, so goroutines may share it.
type Set struct {
	cfg    config.Config
	script *script
	err    error
}

// Load reads the config's script, if it names one. The set works even if the script does not: see [Set.Err].
func Load(cfg config.Config) *Set {
	s := &Set{cfg: cfg}
	if cfg.Script != "" {
		s.script, s.err = loadScript(cfg.Script)
	}
	return s
}

// Err says why the script could not be loaded, or is nil. Every voter of Script then begins with that failure.
func (s *Set) Err() error { return s.err }

// Facts are what a script is told about the position.
type Facts struct {
	// Pieces counts kings and pawns too.
	Pieces     int
	MoveNumber int
	InCheck    bool
}

// FactsOf returns the facts of a position, or nil for none.
func FactsOf(position *board.Position) *Facts {
	if position == nil {
		return nil
	}
	return &Facts{Pieces: position.Occupied().Count(), MoveNumber: position.FullmoveNumber(), InCheck: position.InCheck()}
}

// Voter holds one vote, in one goroutine.
type Voter struct {
	voters.Voter
	// Print, if set, gets what the script prints, a line at a time.
	Print func(line string)

	err error
}

// Voter returns the voter for one position, with the config's settings and its trust in mates.
// Facts are nil under unchecked rules. It panics if the name is not one of [Names].
func (s *Set) Voter(name voters.Name, facts *Facts) *Voter {
	v := new(Voter)
	if name == Script && s.cfg.Script != "" {
		v.Voter, v.err = scripted{set: s, facts: facts, vote: v}, s.err
	} else {
		v.Voter = voters.New(name, s.cfg.Settings[name])
	}
	if s.cfg.TrustMates {
		v.Voter = voters.TrustMates(v.Voter)
	}
	return v
}

// Err returns the script's failure in this vote, which names its file and line, or nil. From then
// on the script is not run, and the voter decides as the policy "master" does.
func (v *Voter) Err() error { return v.err }

// typicalShare is the part of its time that an average move takes under a policy that asks, as under veto and cross.
const typicalShare = 0.8

// scripted is the policy Script.
type scripted struct {
	set   *Set
	facts *Facts
	vote  *Voter
}

func (s scripted) Pace() voters.Pace {
	if s.set.script == nil {
		return voters.Pace{First: 1, Typical: 1}
	}
	first := s.set.script.firstShare
	return voters.Pace{First: first, Typical: max(first, typicalShare), Candidates: s.set.script.candidates, Likely: s.set.cfg.Human != nil}
}

func (s scripted) Decide(r voters.Round) voters.Decision {
	if s.vote.err == nil && len(proposers(r)) > 0 {
		if r.Model.Thinking && !r.TimeUp { // It takes a moment, and a script need not know of that.
			return voters.Decision{Action: voters.Wait, Leader: proposers(r)[0]}
		}
		var decision voters.Decision
		if decision, s.vote.err = s.run(r); s.vote.err == nil {
			return decision
		}
	}
	decision := voters.New(voters.Master, nil).Decide(r)
	if s.vote.err != nil && decision.Action == voters.Play {
		decision.Reason.ScriptFailed = true
	}
	return decision
}

func (s scripted) run(r voters.Round) (voters.Decision, error) {
	answer, err := s.set.script.call(r, s.facts, s.vote.Print)
	if err != nil {
		return voters.Decision{}, err
	}
	decision, err := answer.decision(r, s.set.cfg.Engines)
	if err != nil {
		return voters.Decision{}, s.set.script.failure(answer.line, err)
	}
	return decision, nil
}
