package proxy

import (
	"math"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/plugins/engine"
)

// A search for a mate in n moves is given up past depth 4n+8: twice its plies, and some to spare.
const (
	mateDepthPerMove = 4
	mateDepthSpare   = 8
)

// limitsFor returns the limits of one member's search, and the time after which it is stopped,
// or zero if there is none.
func (r *round) limitsFor(spec config.Engine, part allowance) (limits engine.Limits, allowed time.Duration) {
	gui, slot := r.request.Limits, part.time
	if gui.Infinite {
		gui = engine.Limits{Extra: gui.Extra}
	}
	if gui.Nodes != nil && part.share < 1 {
		gui.Nodes = new(int64(math.Round(float64(*gui.Nodes) * part.share)))
	}
	limits = engine.Limits{
		Depth:    tighter(gui.Depth, spec.Limit.Depth),
		Nodes:    tighter(gui.Nodes, spec.Limit.Nodes),
		Mate:     tighter(gui.Mate, nil),
		MoveTime: spec.Limit.MoveTime,
		Ponder:   r.pondering,
		Extra:    gui.Extra,
	}
	switch {
	case r.timing.ownClock:
		passClocks(&limits, gui, r.overhead, spec.Time)
		if gui.MoveTime != nil {
			limits.MoveTime = tighter(new(portion(*gui.MoveTime, spec.Time)), spec.Limit.MoveTime)
		}
		if limits.MoveTime != nil {
			slot = min(slot, *limits.MoveTime)
		}
		return limits, slot
	case slot > 0:
		limits.MoveTime = tighter(new(portion(slot, spec.Time)), spec.Limit.MoveTime)
		if len(otherClocks(gui.Extra, clockSuffix)) > 0 {
			// The clocks that UCI does not name travel along, and would be incomplete without the rest.
			passClocks(&limits, gui, r.overhead, 1)
		}
	}
	if limits.MoveTime != nil {
		return limits, *limits.MoveTime
	}
	limits.Infinite = r.request.Limits.Infinite && !counted(limits)
	return limits, 0
}

// afterMove fits limits to the position after a move, which is one ply of the search.
// A mate is there to be suffered and not found, so its length becomes a depth.
func afterMove(limits engine.Limits) engine.Limits {
	if limits.Mate != nil {
		limits.Depth, limits.Mate = tighter(limits.Depth, new(2**limits.Mate)), nil
	}
	if limits.Depth != nil {
		limits.Depth = new(max(*limits.Depth-1, 1))
	}
	return limits
}

// tighter returns the smaller of two limits, but never one below 1.
func tighter[N ~int | ~int64](a, b *N) *N {
	if a == nil || b != nil && *b < *a {
		a = b
	}
	if a != nil && *a < 1 {
		return new(N(1))
	}
	return a
}

// counted reports whether limits end a search by something other than time.
func counted(limits engine.Limits) bool {
	return limits.Depth != nil || limits.Nodes != nil || limits.Mate != nil
}

// passed reports whether a member has shown that it will not stop at its limits by itself.
func passed(limits engine.Limits, info engine.Info) bool {
	switch {
	case limits.Depth != nil && info.Depth > *limits.Depth:
		return true
	case limits.Nodes != nil && info.Nodes > *limits.Nodes:
		return true
	case limits.Mate == nil:
		return false
	}
	score := info.Score
	found := score != nil && score.Mate && score.Bound == engine.Exact && 0 < score.Value && score.Value <= *limits.Mate
	return found || int64(info.Depth) > mateDepthPerMove*int64(*limits.Mate)+mateDepthSpare
}
