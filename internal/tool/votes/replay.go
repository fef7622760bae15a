package votes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/policy"
	"github.com/quorum/quorum/internal/votelog"
	"github.com/quorum/quorum/plugins/engine"
)

// maxListed is how many changes the tables list.
const maxListed = 100

// replay casts the ballots of each vote again, under another config.
type replay struct {
	replayTotals
	cfg      config.Config
	policies *policy.Set
	// scriptErr is the script's first failure.
	scriptErr error

	// listed are the rows of the first changes. Changes holds them all, if keepsAll is set.
	listed   [][]string
	changes  backlog[change]
	keepsAll bool
}

type replayTotals struct {
	Config  string `json:"config"`
	Changed int    `json:"changed"`
	// Settled counts the votes in which no policy has a say.
	Settled int `json:"settled"`
	// Incomplete counts those in which the policy wanted a ballot or a verdict that the log lacks.
	Incomplete   int `json:"incomplete"`
	ScriptFaults int `json:"script_faults"`
}

// change is a vote whose move would be another.
type change struct {
	// FEN is empty under unchecked rules, where there is Position instead.
	FEN        string            `json:"fen"`
	Position   *votelog.Position `json:"position,omitempty"`
	Chess960   bool              `json:"chess960,omitempty"`
	Was        engine.Move       `json:"was"`
	Now        engine.Move       `json:"now"`
	Reason     string            `json:"reason"`
	Incomplete bool              `json:"incomplete,omitempty"`
}

func newReplay(cfg config.Config, keepsAll bool) (*replay, error) {
	policies := policy.Load(cfg)
	if err := policies.Err(); err != nil && policy.Uses(cfg, policy.Script) {
		return nil, err
	}
	return &replay{replayTotals: replayTotals{Config: cfg.Path}, cfg: cfg, policies: policies, keepsAll: keepsAll}, nil
}

// add holds one vote again, and returns the move that would be played.
func (r *replay) add(v *vote) (engine.Move, error) {
	if v.Settled() {
		r.Settled++
		return v.Move, nil
	}
	var phase config.Phase
	facts := policy.FactsOf(v.board)
	if facts != nil {
		phase = r.cfg.PhaseAt(facts.Pieces, facts.MoveNumber)
	}
	voter := r.policies.Voter(cmp.Or(phase.Policy, r.cfg.Policy), facts)
	again := newRecount(&v.Record, &r.cfg, phase)
	now, reason := again.hold(voter)
	if err := voter.Err(); err != nil {
		r.ScriptFaults++
		r.scriptErr = cmp.Or(r.scriptErr, err)
	}
	if again.incomplete {
		r.Incomplete++
	}
	if now == engine.NoMove || now == v.Move {
		return v.Move, nil
	}

	c := change{FEN: v.FEN, Position: v.Position, Chess960: v.Chess960, Was: v.Move, Now: now, Reason: reason, Incomplete: again.incomplete}
	if r.Changed++; len(r.listed) < maxListed {
		r.listed = append(r.listed, c.row(v))
	}
	if !r.keepsAll {
		return now, nil
	}
	return now, r.changes.add(c)
}

// checkNames tells the user where the config and the logs name different members, and is an error if they share none.
func (r *replay) checkNames(members []*memberTally, warn func(format string, args ...any)) error {
	var logged, dropped, unheard []string
	for _, m := range members {
		logged = append(logged, m.name)
		if !slices.ContainsFunc(r.cfg.Engines, func(e config.Engine) bool { return strings.EqualFold(e.Name, m.name) }) {
			dropped = append(dropped, m.name)
		}
	}
	for _, e := range r.cfg.Engines {
		if !slices.ContainsFunc(logged, func(name string) bool { return strings.EqualFold(e.Name, name) }) {
			unheard = append(unheard, e.Name)
		}
	}
	switch {
	case len(logged) == 0:
		return nil
	case len(dropped) == len(logged):
		return fmt.Errorf("%s names none of the logs' members, which are %q: ballots are matched by name", r.Config, logged)
	case len(dropped) > 0:
		warn("%s lacks %q, whose ballots are left out of the replay", r.Config, dropped)
	}
	if len(unheard) > 0 {
		warn("the logs have no ballots of %q, who abstain in the replay", unheard)
	}
	return nil
}

// flaw returns the script's failure, if it had any.
func (r *replay) flaw() error {
	if r.scriptErr == nil {
		return nil
	}
	return fmt.Errorf("the script failed in %s, which the master decided; the first time: %w", counted(r.ScriptFaults, "vote"), r.scriptErr)
}
