// Package timeplan turns the GUI's limits into the time that a move may take, and into each
// member's limits. It reads no clock of its own.
package timeplan

import (
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

const (
	// LeastTime is the shortest search. Many engines read zero as no limit at all.
	LeastTime = time.Millisecond
	// horizon is how many more moves a game is expected to last.
	horizon = 20
	// leastDeadline lets members answer even when the clock says that time is up.
	leastDeadline = 5 * time.Millisecond
	// forcedMoveTime is enough to put a score on the only move.
	forcedMoveTime = 10 * time.Millisecond

	// A member may overrun its time by a quarter, within these bounds, before it is passed over.
	leastGrace = 20 * time.Millisecond
	mostGrace  = 100 * time.Millisecond
	// Under a clock it may overrun by no more than this part of what is left, or stragglers
	// would eat the increment on every move and leave no reserve.
	graceShare = 40
)

// Move is what decides the time for one move.
type Move struct {
	// Limits are the GUI's.
	Limits engine.Limits
	// Overhead is what each move loses outside the committee.
	Overhead time.Duration
	// Mover says whose clock runs. If it is nil, the smallest is taken.
	Mover *board.Color
	// Forced says that there is only one move to play.
	Forced bool
	// OneSearch says that the voters are one engine, or threads of one search, and so can keep the clock.
	OneSearch bool
	// Typical is the part of its budget that a move is expected to take.
	Typical float64
}

// Plan is the time that one move may take, counted from "go" or from "ponderhit".
type Plan struct {
	// Budget is the members' thinking time, or zero if time is no limit.
	Budget time.Duration
	// Deadline is when the round ends, whoever is still thinking.
	Deadline time.Duration
	// Saves says that time which is not used now can be used later.
	Saves bool
	// OwnClock says that members are given the clocks. The budget is then only the most that they may take.
	OwnClock bool

	move Move
}

// New plans a move.
func New(move Move) Plan {
	p := Plan{move: move}
	if move.Limits.Infinite {
		return p
	}
	if clock, running := readClock(move.Limits, move.Mover); running {
		p.Budget, p.Deadline = clock.allot(move)
		p.Saves, p.OwnClock = true, move.OneSearch
		if move.Forced && !move.OneSearch {
			p.Budget = min(p.Budget, forcedMoveTime)
		}
	}
	if moveTime := move.Limits.MoveTime; moveTime != nil {
		p.shorten(max(*moveTime, LeastTime))
	}
	return p
}

// Timed reports whether limits include a time.
func Timed(limits engine.Limits) bool {
	_, running := readClock(limits, nil)
	return running || limits.MoveTime != nil
}

// Rest returns the plan for those who take over after some time: a plain move's time from then on, if so much is left.
func (p Plan) Rest(spent time.Duration) Plan {
	if p.Budget > 0 {
		p.move.OneSearch, p.move.Typical, p.OwnClock = false, 1, false
		p.shorten(spent + New(p.move).Budget)
	}
	return p
}

func (p *Plan) shorten(budget time.Duration) {
	if p.Budget == 0 {
		p.Budget, p.Deadline = budget, budget+Grace(budget)
	}
	p.Budget, p.Deadline = min(p.Budget, budget), min(p.Deadline, budget+Grace(budget))
}

func (c clock) allot(move Move) (budget, deadline time.Duration) {
	moves := horizon
	if c.movesToGo > 0 {
		moves = min(moves, c.movesToGo)
	}
	spare := c.left - move.Overhead

	// Every move still to come earns its increment, and loses the overhead.
	budget = (spare + time.Duration(moves-1)*(c.increment-move.Overhead)) / time.Duration(moves)
	budget = time.Duration(float64(max(budget, spare/time.Duration(4*moves))) / move.Typical)

	// However badly members behave, most of the clock survives the move.
	most := spare / 4
	switch {
	case moves == 1:
		most = spare * 4 / 5
	case move.OneSearch || moves < 4:
		most = spare / 2
	}
	if move.OneSearch {
		budget = most
	}
	budget = max(min(budget, most*7/8), LeastTime)
	return budget, max(min(budget+min(Grace(budget), spare/graceShare), most), leastDeadline)
}

// Grace is how far a member may overrun its time before it is passed over. It is stopped halfway.
func Grace(allowed time.Duration) time.Duration {
	return max(leastGrace, min(allowed/4, mostGrace))
}

// Portion returns a share of some time, in the whole milliseconds that UCI can say.
func Portion(whole time.Duration, share float64) time.Duration {
	return max(time.Duration(float64(whole)*share).Round(time.Millisecond), LeastTime)
}
