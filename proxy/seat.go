package proxy

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

const (
	// stopPatience is how long the round waits for a member that it has stopped.
	stopPatience = 100 * time.Millisecond
	// leastSilence is how long a member may say nothing in a search that time does not limit.
	// Deep iterations are slow, so it may also be silent for twice as long as it had searched.
	leastSilence = 10 * time.Second
	// rejoinInterval is how often a failed member is asked again during infinite analysis.
	rejoinInterval = time.Second
)

// seat is one member's part in a round. The round's goroutine owns it.
type seat struct {
	member *member
	// startBy is when the round stops waiting for a member that is not ready; zero for never.
	startBy time.Time

	// questions are the searches still to come: moves to examine, or NoMove for a ballot.
	questions []engine.Move
	allowance allowance // of each
	straggles bool      // it did not answer the last in time, so it gets no more

	// task is the latest search for a ballot. Turn is the search in hand, for a ballot or about
	// subject. Either is nil if there is none.
	task, turn *task
	subject    engine.Move
	// allowed is the turn's thinking time, which runs from since; zero for no limit.
	allowed time.Duration
	since   time.Time

	// What update last found.
	ballot   engine.Ballot
	spent    time.Duration // on earlier turns
	examined int64         // nodes searched for verdicts
	fault    error
	failedAt time.Time
	thinking bool // the round still waits for the turn's answer
	pending  bool // that answer may still come, though perhaps too late
}

// waiting reports whether the seat has a turn still to come.
func (s *seat) waiting() bool {
	return len(s.questions) > 0
}

// awaitBallot makes the seat's next turn a search of the position itself.
func (s *seat) awaitBallot() {
	s.questions = []engine.Move{engine.NoMove}
}

// ask begins the seat's next turn.
func (s *seat) ask(r *round, now time.Time) {
	s.rest()
	s.subject, s.questions = s.questions[0], s.questions[1:]
	t := &task{root: r.root, hit: r.request.PonderHit, wake: r.wake, asked: now}
	t.ctx, t.cancel = context.WithCancel(context.Background())
	t.limits, s.allowed = r.limitsFor(s.member.spec, s.allowance)

	if s.subject != engine.NoMove {
		t.root, t.limits = r.root.after(s.subject), afterMove(t.limits)
	} else {
		if s.task != nil && s.fault == nil {
			s.task.read(func(p *progress) { t.state.lines = p.lines.resumed() })
		}
		s.task = t
	}
	s.turn, s.since = t, now
	s.thinking, s.pending = true, true
	s.member.ask(t)
}

// update reads the member's progress into the ballot, and stops the member if its time is up.
func (s *seat) update(r *round, alarm *alarm) {
	if s.turn == nil {
		s.thinking, s.pending = false, false
		return
	}
	overdue := false
	s.turn.read(func(p *progress) {
		s.fault, s.failedAt, s.pending = p.fault, p.ended, p.ended.IsZero()
		s.thinking = s.pending && !s.givenUp(p, r.pondering, alarm)
		overdue = s.pending && p.stopped.IsZero() && !r.pondering && alarm.passed(s.stopTime(p))
		s.take(p, r, alarm.now)
	})
	if overdue {
		s.turn.stop()
	}
	if s.subject != engine.NoMove && !s.thinking {
		if s.rest(); s.straggles || s.fault != nil {
			s.questions = nil
		}
	}
}

// take enters the turn's progress in the ballot. A verdict counts only when it has had its time.
func (s *seat) take(p *progress, r *round, now time.Time) {
	scale := s.member.spec.Scale
	if s.subject == engine.NoMove {
		verdicts := s.ballot.Verdicts
		s.ballot = p.ballot(s.member.spec.Name, r.root, scale)
		s.ballot.Verdicts = verdicts
	} else if !s.thinking {
		s.examined += p.lines.nodes
		if value, given := p.verdict(scale); given && !r.stopped {
			s.record(engine.Verdict{Move: s.subject, Evaluation: value})
		}
	}
	if s.ballot.Time = s.spent; !p.began.IsZero() {
		s.ballot.Time += max(0, cmp.Or(p.ended, now).Sub(p.began))
	}
}

// rejoin gives a member that has failed another turn, once it has had time to restart.
func (s *seat) rejoin(alarm *alarm) {
	if s.fault != nil && !errors.Is(s.fault, errNo960) && alarm.passed(s.failedAt.Add(rejoinInterval)) {
		s.awaitBallot()
		s.startBy = alarm.now
	}
}

// stopTime is when the member should have answered by itself, or zero if it need not.
func (s *seat) stopTime(p *progress) time.Time {
	switch {
	case s.allowed > 0:
		return s.since.Add(s.allowed + grace(s.allowed)/2)
	case !counted(s.turn.limits):
		return time.Time{}
	case p.began.IsZero():
		return s.since.Add(loadPatience)
	default:
		return p.heard.Add(max(leastSilence, 2*p.heard.Sub(p.began)))
	}
}

// givenUp reports whether the round has waited long enough for the member's answer.
func (s *seat) givenUp(p *progress, pondering bool, alarm *alarm) bool {
	switch {
	case p.began.IsZero() && alarm.passed(s.startBy):
		return true
	case p.stopped.IsZero():
		return false
	case s.allowed > 0 && !pondering && !p.stopped.Before(s.since.Add(s.allowed)):
		return alarm.passed(p.stopped.Add(grace(s.allowed) / 2))
	default:
		return alarm.passed(p.stopped.Add(stopPatience))
	}
}

// ballot returns the member's answer or, failing that, its latest line.
func (p *progress) ballot(name string, root *root, scale voters.Scale) engine.Ballot {
	b := engine.Ballot{Member: name, State: engine.Abstained}
	answer := p.result.Move
	switch {
	case p.fault != nil:
		b.Fault = p.fault.Error()
		return b
	case answer != engine.NoMove && root.allows(answer):
		b.State, b.Move = engine.Final, answer
	case p.lines.best != engine.NoMove:
		b.State, b.Move = engine.Provisional, p.lines.best
	case answer != engine.NoMove:
		b.Fault = "ignored searchmoves"
		return b
	case p.began.IsZero():
		b.Fault = "was not ready"
		return b
	case p.ended.IsZero():
		b.Fault = "was too late"
		return b
	default:
		b.Fault = "has no move"
		return b
	}
	info := p.lines.about(b.Move)
	b.Score, b.WDL, b.Depth, b.PV = info.Score, info.WDL, info.Depth, info.PV
	if b.Score != nil {
		b.Expected = scale.Expected(*b.Score, b.WDL)
	}
	return b
}

// alarm collects the next moment at which the round must look again.
type alarm struct {
	now, next time.Time
}

// passed reports whether t has come. If not, the alarm will ring by then. A zero t never comes.
func (a *alarm) passed(t time.Time) bool {
	switch {
	case t.IsZero():
		return false
	case !a.now.Before(t):
		return true
	case a.next.IsZero() || t.Before(a.next):
		a.next = t
	}
	return false
}
