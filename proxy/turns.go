package proxy

import (
	"cmp"
	"time"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// An endless analysis is cut into turns when members share cores, or are to be examined. Each
// gets this long at first, and twice as long each time round.
const (
	firstAnalysisTurn   = 250 * time.Millisecond
	longestAnalysisTurn = time.Hour
)

// turns decides who thinks when, and for how long. With "parallel" below the number of members
// they take turns, the master first, and share the time.
type turns struct {
	parallel int
	first    float64 // the first ballots' share of the whole

	// In an endless analysis the vote is held again and again. Then lap is the time that each
	// member has for one vote, and lapFrom is when that began.
	lap     time.Duration
	lapFrom time.Time
}

// allowance is one search's part of the move.
type allowance struct {
	time  time.Duration // zero for no limit
	share float64       // of a limit on nodes
}

func newTurns(r *round, present int, pace voters.Pace) turns {
	t := turns{parallel: cmp.Or(r.committee.config.Parallel, len(r.seats)), first: pace.First, lapFrom: r.began}
	limits := r.request.Limits
	endless := limits.Infinite || r.timing.budget == 0 && !counted(limits)
	if endless && (t.parallel < present || t.first < 1) {
		t.lap = firstAnalysisTurn
	}
	return t
}

// begin divides a share of the move among the questions that wait, and reports whether each
// gets enough time to be worth asking.
func (t *turns) begin(r *round, share float64, now time.Time) (enough bool) {
	asked := 0
	for _, s := range r.seats {
		if s.waiting() {
			asked++
		}
	}
	turn := time.Duration(share * float64(t.lap))
	if r.timing.budget > 0 && asked > 0 {
		turn = time.Duration(share * float64(r.timing.budget))
		if r.poll.Asked > 0 {
			turn = min(turn, r.timeLeft(now))
		}
		turn /= time.Duration((asked + t.parallel - 1) / t.parallel)
	}

	enough = true
	for _, s := range r.seats {
		questions := max(len(s.questions), 1)
		s.allowance = allowance{time: turn / time.Duration(questions), share: share / float64(questions)}
		if r.timing.budget > 0 {
			enough = enough && (!s.waiting() || s.allowance.time >= leastTime/2)
			s.allowance.time = max(s.allowance.time, leastTime)
		}
	}
	return enough
}

// give starts as many waiting members as may think, and reports whether it started any.
func (t *turns) give(r *round, alarm *alarm) (started bool) {
	free := t.parallel
	for _, s := range r.seats {
		if s.thinking {
			free--
		}
	}
	waiting := r.anySeat((*seat).waiting)
	if t.lap > 0 && !waiting && !r.stopped && free == t.parallel {
		waiting = t.goRoundAgain(r, alarm)
	}
	// No turn is spent on a vote that is decided.
	if !waiting || free == 0 || !r.holding() && t.lap == 0 && r.voter.Decide(r.poll).Action == voters.Play {
		return false
	}

	give := func(s *seat) {
		for s.waiting() && !s.thinking && free > 0 {
			if r.timed() && s.allowance.time < r.timing.budget {
				// Earlier turns may have overrun.
				s.allowance.time = min(s.allowance.time, max(r.timeLeft(alarm.now), leastTime))
			}
			s.ask(r, alarm.now)
			if r.stopped {
				s.turn.stop()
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

// goRoundAgain queues every sound member for a longer turn, once the vote is over. Members that
// answer at once, as on a mate, are not asked again before a good part of the time has passed.
func (t *turns) goRoundAgain(r *round, alarm *alarm) (queued bool) {
	decision := r.voter.Decide(r.poll)
	if decision.Action == voters.Ask || !alarm.passed(t.lapFrom.Add(portion(t.lap, t.first/2))) {
		return false
	}
	if r.poll.Asked > 0 && decision.Leader >= 0 {
		r.request.Report(engine.Info{Text: voteLine(interimVote, r.seats[decision.Leader].ballot.Move, r.vote(decision))})
	}
	t.lap, t.lapFrom, r.poll.Asked = min(2*t.lap, longestAnalysisTurn), alarm.now, 0
	for _, s := range r.seats {
		if s.fault == nil {
			s.awaitBallot()
			queued = true
		}
	}
	t.begin(r, t.first, alarm.now)
	return queued
}
