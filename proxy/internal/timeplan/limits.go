package timeplan

import (
	"math"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/plugins/engine"
)

// Allowance is one search's part of the move.
type Allowance struct {
	// Time is zero for no limit.
	Time time.Duration
	// Share is its part of a limit on nodes.
	Share float64
}

// Limits returns the limits of one member's search, and the time that it may take, or zero if
// time is no limit. The member's entry in the config may cap both.
func (p Plan) Limits(entry config.Engine, part Allowance) (limits engine.Limits, allowed time.Duration) {
	gui := p.move.Limits
	if gui.Infinite {
		gui = engine.Limits{Extra: gui.Extra}
	}
	if gui.Nodes != nil && part.Share < 1 {
		gui.Nodes = new(int64(math.Round(float64(*gui.Nodes) * part.Share)))
	}
	limits = engine.Limits{
		Depth:    tighter(gui.Depth, entry.Limit.Depth),
		Nodes:    tighter(gui.Nodes, entry.Limit.Nodes),
		Mate:     tighter(gui.Mate, nil),
		MoveTime: entry.Limit.MoveTime,
		Extra:    gui.Extra,
	}
	switch {
	case p.OwnClock:
		passClocks(&limits, gui, p.move.Overhead, entry.Time)
		if gui.MoveTime != nil {
			limits.MoveTime = tighter(new(Portion(*gui.MoveTime, entry.Time)), entry.Limit.MoveTime)
		}
		return limits, *tighter(&part.Time, limits.MoveTime)
	case part.Time > 0:
		limits.MoveTime = tighter(new(Portion(part.Time, entry.Time)), entry.Limit.MoveTime)
		if len(otherClocks(gui.Extra, clockSuffix)) > 0 {
			// The clocks that UCI does not name travel along, and would be incomplete without the rest.
			passClocks(&limits, gui, p.move.Overhead, 1)
		}
	}
	if limits.MoveTime != nil {
		return limits, *limits.MoveTime
	}
	limits.Infinite = p.move.Limits.Infinite && !member.Counted(limits)
	return limits, 0
}

// AfterMove fits limits to the position after a move, which is one ply of the search.
// A mate is there to be suffered and not found, so its length becomes a depth.
func AfterMove(limits engine.Limits) engine.Limits {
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
