package round

import (
	"cmp"
	"time"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy/internal/timeplan"
	"github.com/quorum/quorum/voters"
)

const (
	// An endless analysis is cut into laps when members share cores, or are to be examined. Each
	// member gets this long in the first, and twice as long in each that follows.
	firstLap   = 250 * time.Millisecond
	longestLap = time.Hour

	// teamPatience is how long teammates may go on after the one that kept the clock has answered.
	teamPatience = 5 * time.Millisecond

	// Depths mean little between engines: Lc0 may take hours over one that others reach in a second.
	// So a member is stopped once it has taken this long, and so many times as long as any that is done.
	depthPatience = 30 * time.Second
	depthFactor   = 20
)

// schedule decides who thinks when, and for how long. Members that may not all think at once
// take turns, the master first, and share the time.
type schedule struct {
	parallel int
	// teamTakesTurns keeps threads that share a table from racing, so that results repeat.
	teamTakesTurns bool
	first          float64 // the first ballots' share of the whole

	// In an endless analysis the vote is held again and again. Then lap is the time that each
	// member has for one vote, and lapFrom is when that began.
	lap     time.Duration
	lapFrom time.Time
}

func newSchedule(r *round, present int, pace voters.Pace) schedule {
	s := schedule{parallel: cmp.Or(r.Parallel, len(r.seats)), first: pace.First, lapFrom: r.Began}
	limits := r.Request.Limits
	endless := limits.Infinite || r.plan.Budget == 0 && !member.Counted(limits)
	if endless && r.bookMove.Move == engine.NoMove && (s.parallel < present || s.first < 1) {
		s.lap = firstLap
	}
	s.teamTakesTurns = !endless && r.plan.Budget == 0
	return s
}

// divideTime divides a share of the move among the searches that wait, and reports whether each
// gets enough time to be worth starting.
func (r *round) divideTime(share float64) (enough bool) {
	asked := 0
	for _, s := range r.seats {
		if s.waiting() {
			asked++
		}
	}
	each := time.Duration(share * float64(r.schedule.lap))
	if r.plan.Budget > 0 && asked > 0 {
		turns := (asked + r.schedule.parallel - 1) / r.schedule.parallel
		each = min(time.Duration(share*float64(r.plan.Budget)), r.timeLeft()) / time.Duration(turns)
	}

	enough = true
	for _, s := range r.seats {
		searches := max(len(s.queue), 1)
		s.allowance = timeplan.Allowance{Time: each / time.Duration(searches), Share: share / float64(searches)}
		if r.plan.Budget > 0 {
			enough = enough && (!s.waiting() || s.allowance.Time >= timeplan.LeastTime/2)
			s.allowance.Time = max(s.allowance.Time, timeplan.LeastTime)
		}
	}
	return enough
}

// startSearches starts as many waiting members as may think, and reports whether it started any.
func (r *round) startSearches() (started bool) {
	free := r.schedule.parallel
	for _, s := range r.seats {
		if s.thinking {
			free--
		}
	}
	waiting := r.anySeat((*seat).waiting)
	if r.schedule.lap > 0 && !waiting && !r.stopped && !r.poll.Model.Thinking && free == r.schedule.parallel {
		waiting = r.beginLap()
	}
	// No time is spent on a vote that is decided.
	if !waiting || free <= 0 || !r.holding() && r.schedule.lap == 0 && r.decide(r.poll).Action == voters.Play {
		return false
	}

	teamIsBusy := func() bool {
		return r.schedule.teamTakesTurns && r.anySeat(func(s *seat) bool { return s.Teammate && s.thinking })
	}
	for _, s := range r.masterFirst() {
		for s.waiting() && !s.thinking && free > 0 && (!s.Teammate || !teamIsBusy()) {
			if r.timed() && s.allowance.Time < r.plan.Budget {
				// Earlier turns may have overrun.
				s.allowance.Time = min(s.allowance.Time, max(r.timeLeft(), timeplan.LeastTime))
			}
			s.start(r)
			if started = true; s.thinking {
				free--
			}
		}
	}
	return started
}

// askOneMore starts a member whose turn never came before time was up, and reports whether there was one.
func (r *round) askOneMore() bool {
	for _, s := range r.masterFirst() {
		if s.Role != SitsOut && s.search == nil && s.fault == nil && s.own.Began.IsZero() {
			s.Role, s.allowance.Time = Voter, timeplan.LeastTime
			s.queueBallot()
			s.start(r)
			r.lookAgain()
			return true
		}
	}
	return false
}

// beginLap queues every sound member for a longer search, once the vote is over. Members that
// answer at once, as on a mate, are not asked again before a good part of the time has passed.
func (r *round) beginLap() (queued bool) {
	t, decision := &r.schedule, r.decide(r.poll)
	if decision.Action == voters.Ask || !r.alarm.passed(t.lapFrom.Add(time.Duration(float64(t.lap)*t.first/2))) {
		return false
	}
	if r.poll.Asked > 0 {
		r.reportInterim()
	}
	t.lap, t.lapFrom, r.poll.Asked = min(2*t.lap, longestLap), r.alarm.now, 0
	for _, s := range r.seats {
		if s.fault == nil && (s.Role == Voter || s.Role == Adviser) {
			s.queueBallot()
			queued = true
		}
	}
	r.divideTime(t.first)
	return queued
}

// heardEnough reports whether the members that still think should be stopped before their limits.
func (r *round) heardEnough() bool {
	var slowest time.Duration
	var answered, latest time.Time
	for _, s := range r.seats {
		if s.thinking && s.since.After(latest) {
			latest = s.since
		} else if s.ballot.State == engine.Final {
			slowest, answered = max(slowest, s.ballot.Time), s.own.Ended
		}
	}
	switch {
	case r.holding() || latest.IsZero():
		return false
	case r.plan.OwnClock:
		return !answered.IsZero() && r.alarm.passed(answered.Add(teamPatience))
	case r.plan.Saves:
		// Members that all agree halfway through seldom part again, so the rest is saved for later moves.
		return r.schedule.first == 1 && !r.HearAll && r.alarm.passed(r.clockFrom.Add(r.plan.Budget/2)) && r.unanimous()
	default:
		byDepth := r.plan.Budget == 0 && r.Request.Limits.Depth != nil && !r.anySeat((*seat).waiting)
		return byDepth && !answered.IsZero() && r.alarm.passed(latest.Add(max(depthPatience, depthFactor*slowest)))
	}
}

func (r *round) unanimous() bool {
	var move engine.Move
	agreeing := 0
	for _, s := range r.poll.Seats {
		switch {
		case s.Ballot.Move == engine.NoMove && !s.Thinking:
		case s.Ballot.Move == engine.NoMove, agreeing > 0 && s.Ballot.Move != move:
			return false
		default:
			move = s.Ballot.Move
			agreeing++
		}
	}
	return agreeing > 1
}
