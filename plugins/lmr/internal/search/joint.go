package search

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
)

// joint is the searches that a team's members make of one position at one time. They run on one
// clock, and when its time is up they all end. Any other limit, or a stop, ends only its own.
type joint struct {
	table table

	// What a search must have in common with the first.
	key      uint64
	moves    []board.Move
	moveTime time.Duration
	clocked  bool

	started    time.Time
	clockStart atomic.Pointer[time.Time] // nil while pondering
	over       atomic.Bool

	mu   sync.Mutex
	jobs []*job // in order of arrival
}

func newJoint(first *job, borrowed table) *joint {
	t := &joint{
		table: borrowed, started: first.started,
		key: first.game.Position().Key(), moves: first.moves, moveTime: first.limits.MoveTime, clocked: first.limits.Clock != nil,
	}
	if first.limits.PonderHit == nil {
		t.clockStart.Store(&t.started)
	}
	return t
}

// admits reports whether a job is the same search, and has come in time.
func (t *joint) admits(j *job) bool {
	return !t.over.Load() && t.key == j.game.Position().Key() && slices.Equal(t.moves, j.moves) &&
		t.moveTime == j.limits.MoveTime && t.clocked == (j.limits.Clock != nil)
}

func (t *joint) add(j *job) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.jobs = append(t.jobs, j)
}

// remove takes a job out, and counts those that are left.
func (t *joint) remove(j *job) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.jobs = slices.DeleteFunc(t.jobs, func(other *job) bool { return other == j })
	return len(t.jobs)
}

// timekeeper returns the job that judges, after each of its iterations, whether all have thought enough.
func (t *joint) timekeeper() *job {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.jobs[0]
}

// disputes reports whether some member now prefers another move.
func (t *joint) disputes(m board.Move) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.ContainsFunc(t.jobs, func(j *job) bool {
		favourite := board.Move(j.favourite.Load())
		return favourite != board.NoMove && favourite != m
	})
}

// clock returns the time that counts against the limits. While pondering it does not run: the
// first member to hear that the opponent has moved starts it for all.
func (t *joint) clock(ponderHit <-chan struct{}) (elapsed time.Duration, running bool) {
	if t.clockStart.Load() == nil {
		if ponderHit != nil && !isClosed(ponderHit) {
			return 0, false
		}
		t.clockStart.CompareAndSwap(nil, new(time.Now()))
	}
	return time.Since(*t.clockStart.Load()), true
}
