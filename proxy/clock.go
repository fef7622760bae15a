package proxy

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

const (
	// horizon is how many more moves a game is expected to last.
	horizon = 20
	// leastTime is the shortest search. Many engines read zero as no limit at all.
	leastTime = time.Millisecond
	// leastDeadline lets members answer even when the clock says that time is up.
	leastDeadline = 5 * time.Millisecond
	// forcedMoveTime is enough to put a score on the only legal move.
	forcedMoveTime = 10 * time.Millisecond

	// A member may overrun its time by a quarter, within these bounds, before it is passed over.
	leastGrace = 20 * time.Millisecond
	mostGrace  = 100 * time.Millisecond
	// Under a clock it may overrun by no more than this part of what is left, or stragglers
	// would eat the increment on every move and leave no reserve.
	graceShare = 40
)

// clock is the time of the side to move.
type clock struct {
	left, increment time.Duration
	movesToGo       int // zero if the time must last the game
}

// timing is the time that one round may take, counted from "go" or from "ponderhit".
type timing struct {
	// budget is the members' thinking time, or zero if time is no limit.
	budget time.Duration
	// deadline is when the round ends, whoever is still thinking.
	deadline time.Duration
	// saves says that time which is not used now can be used later.
	saves bool
	// ownClock says that the only member is given the clocks, and manages them itself.
	ownClock bool
}

// allot divides the time that limits give. Typical is the part of its budget that a move is expected to take.
func allot(limits engine.Limits, root *root, overhead time.Duration, lone bool, typical float64) timing {
	var t timing
	if limits.Infinite {
		return t
	}
	if clock, running := readClock(limits, root); running {
		t = clock.allot(overhead, lone, typical)
		if root.choices == 1 && !lone {
			t.budget = min(t.budget, forcedMoveTime)
		}
	}
	if limits.MoveTime != nil {
		budget := max(*limits.MoveTime, leastTime)
		if t.budget == 0 {
			return timing{budget: budget, deadline: budget + grace(budget)}
		}
		t.budget, t.deadline = min(t.budget, budget), min(t.deadline, budget+grace(budget))
	}
	return t
}

func (c clock) allot(overhead time.Duration, lone bool, typical float64) timing {
	moves := horizon
	if c.movesToGo > 0 {
		moves = min(moves, c.movesToGo)
	}
	spare := c.left - overhead

	// Every move still to come earns its increment, and loses the overhead.
	budget := (spare + time.Duration(moves-1)*(c.increment-overhead)) / time.Duration(moves)
	budget = time.Duration(float64(max(budget, spare/time.Duration(4*moves))) / typical)

	// However badly members behave, most of the clock survives the move.
	most := spare / 4
	switch {
	case moves == 1:
		most = spare * 4 / 5
	case lone || moves < 4:
		most = spare / 2
	}
	if lone {
		budget = most
	}
	budget = max(min(budget, most*7/8), leastTime)
	deadline := min(budget+min(grace(budget), spare/graceShare), most)
	return timing{budget: budget, deadline: max(deadline, leastDeadline), saves: true, ownClock: lone}
}

func grace(budget time.Duration) time.Duration {
	return max(leastGrace, min(budget/4, mostGrace))
}

// readClock finds the mover's clock. When that is unknown or missing, it takes the smallest.
func readClock(limits engine.Limits, root *root) (c clock, running bool) {
	times := []*time.Duration{board.White: limits.WhiteTime, board.Black: limits.BlackTime}
	increments := []*time.Duration{board.White: limits.WhiteInc, board.Black: limits.BlackInc}
	if root.game == nil {
		for _, other := range otherClocks(limits.Extra, clockSuffix) {
			times = append(times, &other)
		}
		for _, other := range otherClocks(limits.Extra, incrementSuffix) {
			increments = append(increments, &other)
		}
	} else if mover := root.game.Position().SideToMove(); times[mover] != nil {
		times, increments = times[mover:mover+1], increments[mover:mover+1]
	}
	c.left, running = smallest(times)
	c.increment, _ = smallest(increments)
	c.increment = max(c.increment, 0)
	if limits.MovesToGo != nil {
		c.movesToGo = *limits.MovesToGo
	}
	return c, running
}

func smallest(times []*time.Duration) (least time.Duration, found bool) {
	for _, t := range times {
		if t != nil && (!found || *t < least) {
			least, found = *t, true
		}
	}
	return least, found
}

// Games of more than two players name each clock by a letter, as in "rtime 900 rinc 10".
const (
	clockSuffix     = "time"
	incrementSuffix = "inc"
)

// otherClocks returns the times that follow such words in extra, by their index there.
func otherClocks(extra []string, suffix string) map[int]time.Duration {
	var times map[int]time.Duration
	for i := 1; i < len(extra); i++ {
		if word := extra[i-1]; len(word) != 1+len(suffix) || !strings.HasSuffix(word, suffix) {
			continue
		}
		if milliseconds, err := strconv.ParseInt(extra[i], 10, 32); err == nil {
			if times == nil {
				times = map[int]time.Duration{}
			}
			times[i] = time.Duration(milliseconds) * time.Millisecond
		}
	}
	return times
}

// passClocks copies the GUI's clocks into a member's limits: its share of each, less the overhead.
func passClocks(to *engine.Limits, from engine.Limits, overhead time.Duration, share float64) {
	less := func(left time.Duration) time.Duration { return portion(left-overhead, share) }
	if from.WhiteTime != nil {
		to.WhiteTime = new(less(*from.WhiteTime))
	}
	if from.BlackTime != nil {
		to.BlackTime = new(less(*from.BlackTime))
	}
	if from.WhiteInc != nil && *from.WhiteInc > 0 {
		to.WhiteInc = new(portion(*from.WhiteInc, share))
	}
	if from.BlackInc != nil && *from.BlackInc > 0 {
		to.BlackInc = new(portion(*from.BlackInc, share))
	}
	if from.MovesToGo != nil && *from.MovesToGo > 0 {
		to.MovesToGo = from.MovesToGo
	}
	to.Extra = slices.Clone(from.Extra)
	for i, left := range otherClocks(from.Extra, clockSuffix) {
		to.Extra[i] = strconv.FormatInt(less(left).Milliseconds(), 10)
	}
}

// portion returns a share of some time, in the whole milliseconds that UCI can say.
func portion(whole time.Duration, share float64) time.Duration {
	return max(time.Duration(float64(whole)*share).Round(time.Millisecond), leastTime)
}
