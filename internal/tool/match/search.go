package match

import (
	"context"
	"time"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/plugins/engine"
)

// search is one search as the referee saw it.
type search struct {
	engine.Result
	// elapsed is the time that the side is charged.
	elapsed time.Duration
	ended   time.Time
	// line is the last report on the best line that was not a bound. Its score may be unknown.
	line  engine.Info
	nodes int64
}

// search runs one search. The player is told to stop when it passes a limit or is no longer wanted,
// and killed if it then does not answer.
func (s *seat) search(ctx, wanted context.Context, request engine.Request, patience member.Patience) (search, error) {
	// An interrupted match has no use for the move, and does not wait for it.
	player := s.player
	defer context.AfterFunc(ctx, func() { _ = player.Close() })()

	var found search
	request.OnInfo = found.noteLine
	asked := time.Now()
	end := player.Think(wanted, request, patience)
	found.Result, found.elapsed, found.ended, found.nodes = end.Result, end.Ended.Sub(asked), end.Ended, end.Lines.Nodes
	return found, end.Fault
}

func (s *search) noteLine(info engine.Info) {
	if info.MultiPV > 1 || info.Score != nil && info.Score.Bound != engine.Exact {
		return
	}
	// A new line without a score leaves it unknown. The same line again is no news.
	deeper := len(info.PV) > 0 && info.Depth > s.line.Depth
	other := len(info.PV) > 0 && len(s.line.PV) > 0 && info.PV[0] != s.line.PV[0]
	if info.Score != nil || deeper || other {
		s.line = info
	}
}

// patienceFor says when a search is stopped: at the first of its time limits or, with none, when it stalls.
func patienceFor(limits results.Limits, clock *clock, rules results.Patience) member.Patience {
	patience := member.Patience{Stall: rules.Stall, Grace: rules.Grace}
	switch {
	case clock.runs() && limits.MoveTime > 0:
		patience.StopAfter = min(clock.allowance(), limits.MoveTime+rules.Margin)
	case clock.runs():
		patience.StopAfter = clock.allowance()
	case limits.MoveTime > 0:
		patience.StopAfter = limits.MoveTime + rules.Margin
	}
	return patience
}

// charge adds the search to its side's sums.
func (s search) charge(usage *results.Usage) {
	usage.Moves++
	usage.Time += s.elapsed
	usage.Nodes += s.nodes
	if score := s.line.Score; s.line.Depth > 0 && (score == nil || !score.Mate) {
		usage.Depth += s.line.Depth
		usage.DepthMoves++
	}
	if s.Vote == nil {
		return
	}
	split := false
	for _, ballot := range s.Vote.Ballots {
		sums := usage.Member(ballot.Member)
		sums.Time += ballot.Time
		if !proposes(ballot) {
			continue
		}
		sums.Proposed++
		if ballot.Move == s.Move {
			sums.Followed++
			continue
		}
		split = true
		if ballot.Member == s.Vote.Master {
			usage.Overruled++
		}
	}
	if split {
		usage.Splits++
	}
}

// proposes reports whether a member had a move in mind. One that was stopped because it could no
// longer change the result is included: leaving it out would hide most of the disagreement.
func proposes(ballot engine.Ballot) bool {
	return ballot.Move != engine.NoMove && ballot.State != engine.Abstained
}
