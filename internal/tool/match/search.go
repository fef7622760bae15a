package match

import (
	"context"
	"errors"
	"time"

	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/plugins/engine"
)

// nodeSlack is how far past a node limit a player may report before it is told to stop. Engines
// look at the limit only now and then, and a stop that raced with theirs would make games differ.
const nodeSlack = 4096

var errHung = errors.New("no answer to stop")

// search is one search as the referee saw it.
type search struct {
	engine.Result
	elapsed time.Duration
	// score and depth belong to the last exact report on the best line.
	score *engine.Score
	depth int
	nodes int64
}

// search runs one search, and holds the player to limits that it may ignore: it is told to stop
// when it passes one, and closed if it then does not answer.
func (s *seat) search(ctx context.Context, request engine.Request, clock *clock, patience results.Patience) (search, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	limits := s.side.Limits
	timer := time.AfterFunc(stopAfter(limits, clock, patience), stop)
	defer timer.Stop()

	var found search
	var deepest int
	_, keepsLimits := s.player.(Committee)
	request.OnInfo = func(info engine.Info) {
		if progress := info.Depth > deepest || info.Nodes > found.nodes; progress && !limits.Timed() {
			timer.Reset(patience.Stall)
		}
		deepest, found.nodes = max(deepest, info.Depth), max(found.nodes, info.Nodes)
		if info.Score != nil && info.Score.Bound == engine.Exact && info.MultiPV <= 1 {
			found.score, found.depth = info.Score, info.Depth
		}
		if !keepsLimits && passes(info, limits) {
			stop()
		}
	}

	hung := s.watch(ctx, patience.Grace)
	began := time.Now()
	result, err := s.player.Search(ctx, request)
	found.Result, found.elapsed = result, time.Since(began)
	if hung() {
		return found, errHung
	}
	return found, err
}

func stopAfter(limits results.Limits, clock *clock, patience results.Patience) time.Duration {
	switch {
	case clock.runs() && limits.MoveTime > 0:
		return min(clock.allowance(), limits.MoveTime+patience.Margin)
	case clock.runs():
		return clock.allowance()
	case limits.MoveTime > 0:
		return limits.MoveTime + patience.Margin
	default:
		return patience.Stall
	}
}

func passes(info engine.Info, limits results.Limits) bool {
	return limits.Depth > 0 && info.Depth > limits.Depth || limits.Nodes > 0 && info.Nodes-nodeSlack > limits.Nodes
}

// watch closes the player if its search outlasts ctx by more than grace. The returned function
// ends the watch and reports whether that happened.
func (s *seat) watch(ctx context.Context, grace time.Duration) (hung func() bool) {
	answered, closed := make(chan struct{}), make(chan bool, 1)
	cancel := context.AfterFunc(ctx, func() {
		select {
		case <-answered:
			closed <- false
		case <-time.After(grace):
			_ = s.player.Close()
			closed <- true
		}
	})
	return func() bool {
		close(answered)
		return !cancel() && <-closed
	}
}

// charge adds the search to its side's sums.
func (s search) charge(usage *results.Usage) {
	usage.Moves++
	usage.Time += s.elapsed
	usage.Nodes += s.nodes
	if s.depth > 0 && !s.score.Mate {
		usage.Depth += s.depth
		usage.DepthMoves++
	}
	if s.Vote == nil {
		return
	}
	split := false
	for _, ballot := range s.Vote.Ballots {
		member := usage.Member(ballot.Member)
		member.Time += ballot.Time
		if !proposes(ballot) {
			continue
		}
		member.Proposed++
		if ballot.Move == s.Move {
			member.Followed++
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
