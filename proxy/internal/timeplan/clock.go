package timeplan

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// clock is the time of the side to move.
type clock struct {
	left, increment time.Duration
	movesToGo       int // zero if the time must last the game
}

// readClock finds the mover's clock. When that is unknown or missing, it takes the smallest.
func readClock(limits engine.Limits, mover *board.Color) (c clock, running bool) {
	times := []*time.Duration{board.White: limits.WhiteTime, board.Black: limits.BlackTime}
	increments := []*time.Duration{board.White: limits.WhiteInc, board.Black: limits.BlackInc}
	if mover == nil {
		for _, other := range otherClocks(limits.Extra, clockSuffix) {
			times = append(times, &other)
		}
		for _, other := range otherClocks(limits.Extra, incrementSuffix) {
			increments = append(increments, &other)
		}
	} else if times[*mover] != nil {
		times, increments = times[*mover:*mover+1], increments[*mover:*mover+1]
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
	less := func(left time.Duration) time.Duration { return Portion(left-overhead, share) }
	if from.WhiteTime != nil {
		to.WhiteTime = new(less(*from.WhiteTime))
	}
	if from.BlackTime != nil {
		to.BlackTime = new(less(*from.BlackTime))
	}
	if from.WhiteInc != nil && *from.WhiteInc > 0 {
		to.WhiteInc = new(Portion(*from.WhiteInc, share))
	}
	if from.BlackInc != nil && *from.BlackInc > 0 {
		to.BlackInc = new(Portion(*from.BlackInc, share))
	}
	if from.MovesToGo != nil && *from.MovesToGo > 0 {
		to.MovesToGo = from.MovesToGo
	}
	to.Extra = slices.Clone(from.Extra)
	for i, left := range otherClocks(from.Extra, clockSuffix) {
		to.Extra[i] = strconv.FormatInt(less(left).Milliseconds(), 10)
	}
}
