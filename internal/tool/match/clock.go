package match

import (
	"time"

	"github.com/quorum/quorum/internal/results"
)

// clock is one side's time. Without a time control it never runs out.
type clock struct {
	control results.TimeControl
	margin  time.Duration
	// left is negative while the side draws on the margin, which is a loan and not a gift.
	left  time.Duration
	moves int
}

func newClock(control results.TimeControl, margin time.Duration) clock {
	return clock{control: control, margin: margin, left: control.Base}
}

func (c *clock) runs() bool {
	return c.control.Base > 0
}

// allowance is how far into the next move the flag falls.
func (c *clock) allowance() time.Duration {
	return c.left + c.margin
}

// shown is the time that engines are told. It is never zero, which many take for no limit.
func (c *clock) shown() time.Duration {
	return max(c.left, time.Millisecond)
}

// movesToGo counts the moves until the clock is refilled, or is nil if it never is.
func (c *clock) movesToGo() *int {
	if c.control.Moves == 0 {
		return nil
	}
	return new(c.control.Moves - c.moves%c.control.Moves)
}

// spend charges a move to the clock, and reports whether it was made in time.
func (c *clock) spend(elapsed time.Duration) bool {
	if !c.runs() {
		return true
	}
	if elapsed >= c.allowance() {
		return false
	}
	c.left += c.control.Increment - elapsed
	c.moves++
	if c.control.Moves > 0 && c.moves%c.control.Moves == 0 {
		c.left += c.control.Base
	}
	return true
}
