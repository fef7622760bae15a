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

// thought is one search as the referee saw it.
type thought struct {
	engine.Result
	elapsed time.Duration
	// score and depth belong to the last exact report on the best line.
	score *engine.Score
	depth int
	nodes int64
}

// think runs one search, and holds the player to limits that it may ignore: it is told to stop
// when it passes one, and closed if it then does not answer.
func (s *seat) think(ctx context.Context, request engine.Request, clock *clock, patience results.Patience) (thought, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	limits := s.side.Limits
	timer := time.AfterFunc(stopAfter(limits, clock, patience), stop)
	defer timer.Stop()

	var t thought
	var deepest int
	_, keepsLimits := s.player.(Committee)
	request.OnInfo = func(info engine.Info) {
		if progress := info.Depth > deepest || info.Nodes > t.nodes; progress && !limits.Timed() {
			timer.Reset(patience.Stall)
		}
		deepest, t.nodes = max(deepest, info.Depth), max(t.nodes, info.Nodes)
		if info.Score != nil && info.Score.Bound == engine.Exact && info.MultiPV <= 1 {
			t.score, t.depth = info.Score, info.Depth
		}
		if !keepsLimits && passes(info, limits) {
			stop()
		}
	}

	hung := s.watch(ctx, patience.Grace)
	began := time.Now()
	result, err := s.player.Search(ctx, request)
	t.Result, t.elapsed = result, time.Since(began)
	if hung() {
		return t, errHung
	}
	return t, err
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
func (t thought) charge(usage *results.Usage) {
	usage.Moves++
	usage.Time += t.elapsed
	usage.Nodes += t.nodes
	if t.depth > 0 && !t.score.Mate {
		usage.Depth += t.depth
		usage.DepthMoves++
	}
	if t.Vote == nil {
		return
	}
	split := false
	for _, ballot := range t.Vote.Ballots {
		member := usage.Member(ballot.Member)
		member.Time += ballot.Time
		if !proposes(ballot) {
			continue
		}
		member.Proposed++
		if ballot.Move == t.Move {
			member.Followed++
			continue
		}
		split = true
		if ballot.Member == t.Vote.Master {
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
