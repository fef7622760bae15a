package host

import (
	"errors"
	"fmt"
	"iter"
	"sync/atomic"
	"time"

	"github.com/quorum/quorum/internal/uci"
)

// An engine floods when its answer to one command outruns the burst plus the steady rate.
// The burst is twice what Stockfish prints for a mate with every move in MultiPV.
const (
	floodBurst       = 16 << 20 // bytes
	floodRate        = 2 << 20  // bytes a second
	floodMinLineCost = 128      // bytes that even an empty line counts for
)

// Well before that, its reader pauses now and then, to leave the processor to other members.
const (
	pauseAfter = 128 << 10 // bytes
	pauseEvery = 32 << 10  // bytes
	pause      = 100 * time.Microsecond
)

var errFlood = errors.New("flooded its output")

// floodGate is an allowance of output that every question refills. A repeated "stop" is no new question.
type floodGate struct {
	refilled atomic.Bool

	// The reading goroutine owns the rest.
	spent int
	since time.Time
}

// lines yields what a process prints until its output ends, and kills it if that is a flood.
func (p *process) lines(gate *floodGate) iter.Seq[string] {
	return func(yield func(string) bool) {
		lines := uci.NewLineReader(p.stdout)
		for {
			line, err := lines.Next()
			switch {
			case errors.Is(err, uci.ErrLineTooLong):
				p.kill(fmt.Errorf("%w: %w", errFlood, err))
			case err == nil && !gate.admit(len(line)):
				p.kill(errFlood)
			case err == nil && yield(line):
				continue
			}
			return
		}
	}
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
	before := g.spent
	g.spent += max(size, floodMinLineCost)
	if g.spent > pauseAfter && g.spent/pauseEvery != before/pauseEvery {
		time.Sleep(pause)
	}
	return g.spent <= floodBurst || float64(g.spent-floodBurst) <= time.Since(g.since).Seconds()*floodRate
}
