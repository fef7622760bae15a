package search

import (
	"time"

	"github.com/quorum/quorum/internal/chess/board"
)

// Clock is the mover's time.
type Clock struct {
	Remaining, Increment time.Duration
	// MovesToGo counts the moves until the clock is refilled, or is zero if it never is.
	MovesToGo int
	// Overhead is the time that each move loses outside the search.
	Overhead time.Duration
}

// budget is the time for one move under a clock. No iteration starts after the soft limit,
// which stretches and shrinks with the search's doubt. The hard limit ends one in progress.
type budget struct {
	soft, hard time.Duration

	last   board.Move // the best of the previous iteration
	recent Score      // a moving average of the iterations' scores
	stable int        // how many iterations in a row have kept the best move
}

func percent(d time.Duration, hundredths int) time.Duration {
	return d / 100 * time.Duration(hundredths)
}

func newBudget(c Clock, t *Tuning) budget {
	const longest = 365 * 24 * time.Hour // keeps the arithmetic from overflowing
	remaining, increment := max(min(c.Remaining, longest), 0), max(min(c.Increment, longest), 0)
	moves, toPay := t.MovesLeft, t.MovesLeft
	if c.MovesToGo > 0 {
		moves, toPay = min(c.MovesToGo, moves), min(c.MovesToGo, 2*moves)
	}
	// Set aside this move's overhead, and what the increment will not cover of later moves'.
	reserve := min(max(c.Overhead-increment, 0)*time.Duration(toPay-1), percent(remaining, t.ReserveShare))
	usable := max(remaining-c.Overhead-reserve, 0)
	share := usable/time.Duration(moves) + percent(increment, t.IncrementShare)
	hard := min(percent(share, t.HardShare), percent(usable, t.ClockShare))
	return budget{soft: min(percent(share, t.SoftShare), hard), hard: hard}
}

// update takes an iteration's best line and the search's nodes, and returns the soft limit.
func (b *budget) update(best *rootMove, nodes int64, t *Tuning) time.Duration {
	switch b.last {
	case board.NoMove:
		b.recent = best.score
	case best.move:
		b.stable = min(b.stable+1, t.MaxStability)
	default:
		b.stable = 0
	}
	drop := max(-t.MaxScoreRise, min(int(b.recent-best.score)*t.DropWeight/100, t.MaxScoreDrop))
	b.last, b.recent = best.move, (2*b.recent+best.score)/3

	// Think less when the rivals were refuted cheaply and the choice has stood for long, and
	// more when the score is falling.
	limit := percent(b.soft, t.EffortBase-int(int64(t.EffortWeight)*best.nodes/max(nodes, 1)))
	limit = percent(limit, t.UnstableTime-t.StabilityWeight*b.stable)
	return percent(limit, 100+drop)
}
