package proxy

import (
	"cmp"
	"time"

	"github.com/quorum/quorum/voters"
)

// Members that take turns at endless analysis get this long at first, and twice as long each time round.
const (
	firstAnalysisTurn   = 250 * time.Millisecond
	longestAnalysisTurn = time.Minute
)

// turns decides who thinks when. With "parallel" below the number of members they take turns,
// the master first, and share the move's time.
type turns struct {
	parallel int
	slot     time.Duration // one turn's time; zero for no limit
	repeat   bool          // the search has no end, so turns go round and round
}

func newTurns(r *round, present int) turns {
	parallel := cmp.Or(r.committee.config.Parallel, len(r.seats))
	if parallel >= present {
		return turns{parallel: parallel, slot: r.timing.budget}
	}
	if limits := r.request.Limits; limits.Infinite || r.timing.budget == 0 && !counted(limits) {
		return turns{parallel: parallel, slot: firstAnalysisTurn, repeat: true}
	}
	count := (present + parallel - 1) / parallel
	return turns{parallel: parallel, slot: r.timing.budget / time.Duration(count)}
}

// give starts as many waiting members as may think, and reports whether it started any.
func (t *turns) give(r *round, alarm *alarm) (started bool) {
	free := t.parallel
	for _, s := range r.seats {
		if s.task != nil && s.thinking {
			free--
		}
	}
	waiting := r.anySeat(func(s *seat) bool { return s.waiting })
	if t.repeat && !waiting && !r.stopped && free == t.parallel {
		waiting = t.goRoundAgain(r, alarm)
	}
	// No turn is spent on a vote that is decided.
	if !waiting || free == 0 || !r.holding() && !t.repeat && r.voter.Decide(r.poll).Action == voters.Play {
		return false
	}

	slot := t.slot
	if r.timed() && slot < r.timing.budget {
		// Earlier turns may have overrun.
		slot = min(slot, max(r.clockFrom.Add(r.timing.budget).Sub(alarm.now), leastTime))
	}
	give := func(s *seat) {
		if s.waiting && free > 0 {
			s.ask(r, slot, alarm.now)
			if r.stopped {
				s.task.stop()
			}
			s.update(r, alarm)
			if started = true; s.thinking {
				free--
			}
		}
	}
	give(r.seats[r.poll.Master])
	for _, s := range r.seats {
		give(s)
	}
	return started
}

// goRoundAgain queues every sound member for a longer turn. Members that answer at once, as on
// a mate, are not asked again before a turn's time has passed.
func (t *turns) goRoundAgain(r *round, alarm *alarm) (queued bool) {
	for _, s := range r.seats {
		if s.task != nil && s.fault == nil && !alarm.passed(s.since.Add(s.allowed/2)) {
			return false
		}
	}
	t.slot = min(2*t.slot, longestAnalysisTurn)
	for _, s := range r.seats {
		s.waiting = s.fault == nil
		queued = queued || s.waiting
	}
	return queued
}
