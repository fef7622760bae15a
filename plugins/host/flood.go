package host

import (
	"errors"
	"sync/atomic"
	"time"
)

// An engine floods when its answer to one command outruns both the burst and the steady rate.
// The burst is twice what Stockfish prints for a mate with every move in MultiPV.
const (
	floodBurst       = 16 << 20 // bytes
	floodRate        = 2 << 20  // bytes a second
	floodMinLineCost = 128      // bytes that even an empty line counts for
)

var errFlood = errors.New("flooded its output")

// floodGate is a token bucket that every command refills.
type floodGate struct {
	refilled atomic.Bool

	// The reading goroutine owns the rest.
	spent int
	since time.Time
}

// refill notes that the engine was asked something.
func (g *floodGate) refill() {
	g.refilled.Store(true)
}

// admit reports whether one more message of this size is within the limit.
func (g *floodGate) admit(size int) bool {
	if g.refilled.Swap(false) || g.since.IsZero() {
		g.spent, g.since = 0, time.Now()
	}
	if g.spent += max(size, floodMinLineCost); g.spent <= floodBurst {
		return true
	}
	earned := time.Since(g.since).Seconds() * floodRate
	g.spent, g.since = int(max(0, float64(g.spent)-earned)), time.Now()
	return g.spent <= floodBurst
}
