package round

import (
	"cmp"
	"errors"
	"time"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy/internal/position"
	"github.com/quorum/quorum/proxy/internal/timeplan"
	"github.com/quorum/quorum/voters"
)

const (
	// stopPatience is how long the round waits for a member that it has stopped.
	stopPatience = 100 * time.Millisecond
	// rejoinInterval is how often a failed member is asked again during infinite analysis.
	rejoinInterval = time.Second
)

// seat is one member's part in a round.
type seat struct {
	Member
	// startBy is when the round stops waiting for a member that has not begun; zero for never.
	startBy time.Time

	// queue holds the searches still to come. One without a move is for a ballot.
	queue     []voters.Question
	allowance timeplan.Allowance // of each
	straggles bool               // it did not answer the last in time, so it gets no more
	unscored  bool               // a sweep has found no scores

	// search is the one in hand, for a ballot or about subject. It is nil if there is none.
	search  Search
	subject voters.Question
	// allowed is the search's time, which runs from since; zero for no limit.
	allowed time.Duration
	since   time.Time

	// What update last found.
	own      member.Snapshot // of the latest search for a ballot
	ballot   engine.Ballot
	spent    time.Duration               // on earlier searches
	examined int64                       // nodes searched for verdicts
	answers  map[engine.Move]engine.Move // its own to the moves that it has examined
	replies  []voters.Reply
	fault    error
	failedAt time.Time
	thinking bool // the round still waits for the search's answer
	pending  bool // that answer may still come, though perhaps too late
}

// waiting reports whether the seat has a search still to come.
func (s *seat) waiting() bool {
	return len(s.queue) > 0
}

// queueBallot makes the seat's next search one of the position itself.
func (s *seat) queueBallot() {
	s.queue = []voters.Question{{}}
}

// start gives the member its next job.
func (s *seat) start(r *round) {
	s.rest()
	s.subject, s.queue = s.queue[0], s.queue[1:]
	job := member.Job{Referee: r.Root, Wake: r.wake}
	if job.Limits, s.allowed = r.plan.Limits(s.Engine, s.allowance); s.allowed > 0 {
		job.StopAfter = s.allowed + timeplan.Grace(s.allowed)/2
	}
	// Engines of other games often search without reading their input.
	job.Limits.Ponder, job.MayIgnoreStop = r.pondering, r.Root.Mover() == nil
	switch {
	case s.subject.Reply != engine.NoMove:
		job.Referee, job.Limits, job.MultiPV = after(r.Root, s.subject), timeplan.AfterMove(timeplan.AfterMove(job.Limits)), 1
	case s.subject.Move != engine.NoMove:
		job.Referee, job.Limits, job.MultiPV = after(r.Root, s.subject), timeplan.AfterMove(job.Limits), 1
	case r.wantsCandidates():
		job.MultiPV = max(r.candidates, r.MultiPV)
	}
	if s.subject.Move == engine.NoMove && s.fault == nil {
		job.Earlier = s.own.Lines
	}
	if s.subject.Move == engine.NoMove && r.sweeps(s) {
		s.search = newSweep(s.Run, job, r.Root, max(job.MultiPV, r.MultiPV))
	} else {
		s.search = s.Run(job)
	}
	if s.since = r.alarm.now; r.stopped {
		s.search.Stop()
	}
	s.update(r)
}

// rest ends the search in hand, so that the ballot stands as it is. A member that has not answered
// yet would hold up the others, so it is asked about no more moves.
func (s *seat) rest() {
	if s.straggles = s.pending; s.search != nil {
		s.search.Abandon()
	}
	s.spent, s.search = s.ballot.Time, nil
}

// update reads a snapshot of the member's search into its ballot.
func (s *seat) update(r *round) {
	if s.search == nil {
		s.thinking, s.pending = false, false
		return
	}
	now := s.search.Snapshot()
	s.fault, s.failedAt, s.pending = now.Fault, now.Ended, now.Ended.IsZero()
	s.thinking = s.pending && !s.givenUp(now, r)
	if s.subject.Move == engine.NoMove {
		s.own = now
		s.castBallot(r)
	}
	if s.ballot.Time = s.spent; !now.Began.IsZero() {
		s.ballot.Time += max(0, cmp.Or(now.Ended, r.alarm.now).Sub(now.Began))
	}
	if s.subject.Move != engine.NoMove && !s.thinking {
		s.endExamination(now, r)
	} else if s.subject.Move == engine.NoMove && s.needsOtherSearch(r) {
		s.startAgain(r)
	}
}

// givenUp reports whether the round has waited long enough for the member's answer.
func (s *seat) givenUp(now member.Snapshot, r *round) bool {
	switch {
	case now.Began.IsZero() && r.alarm.passed(s.startBy):
		return true
	case now.Stopped.IsZero():
		return false
	case s.allowed > 0 && !r.pondering && !now.Stopped.Before(s.since.Add(s.allowed)):
		return r.alarm.passed(now.Stopped.Add(timeplan.Grace(s.allowed) / 2))
	default:
		return r.alarm.passed(now.Stopped.Add(stopPatience))
	}
}

// castBallot enters the member's answer or, failing that, its latest line.
func (s *seat) castBallot(r *round) {
	earlier := s.ballot
	s.ballot = engine.Ballot{Member: s.Name, State: engine.Abstained, Verdicts: earlier.Verdicts}
	b := &s.ballot
	switch answer := s.own.Result.Move; {
	case s.own.Result.Declined:
		b.Cause, b.Fault = engine.Declined, "declines the position"
	case s.own.Fault != nil:
		b.Cause, b.Fault = causeOf(s.own.Fault), s.own.Fault.Error()
	case answer != engine.NoMove && r.Root.Allows(answer):
		b.State, b.Move = engine.Final, answer
	case s.own.Lines.Best != engine.NoMove:
		b.State, b.Move = engine.Provisional, s.own.Lines.Best
	case answer != engine.NoMove:
		b.Cause, b.Fault = engine.Failed, "ignored searchmoves"
	case s.own.Began.IsZero():
		b.Cause, b.Fault = engine.Late, "was not ready"
	case s.own.Ended.IsZero():
		b.Cause, b.Fault = engine.Late, "was too late"
	case r.Root.Game() == nil:
		b.Cause, b.Fault = engine.Declined, "has no move"
	default:
		b.Cause, b.Fault = engine.Failed, "has no move"
	}
	if b.Move == engine.NoMove {
		return
	}
	line := s.own.Lines.About(b.Move)
	if b.Score, b.WDL, b.Depth, b.PV = line.Score, line.WDL, line.Depth, line.PV; b.Score == earlier.Score {
		b.Expected = earlier.Expected
	} else if b.Score != nil {
		b.Expected = s.Scale.Expected(*b.Score, b.WDL)
		r.Scales.Observe(s.Name, b.Score, b.WDL)
	}
}

// candidates returns the member's latest set of lines that may be played, the ballot's first. It
// is empty if the ballot has no score.
func (s *seat) candidates(r *round, allowed func(engine.Move) bool) []voters.Candidate {
	if s.ballot.Score == nil {
		return nil
	}
	candidates := []voters.Candidate{{Verdict: engine.Verdict{Move: s.ballot.Move, Evaluation: s.ballot.Evaluation}, PV: s.ballot.PV}}
	lines := s.own.Lines.Ranked()
	for _, line := range lines[:min(len(lines), s.own.MultiPV)] {
		if line.Move != s.ballot.Move && len(candidates) < r.candidates && allowed(line.Move) {
			value := engine.Evaluation{Score: line.Score, WDL: line.WDL, Depth: line.Depth, Expected: s.Scale.Expected(*line.Score, line.WDL)}
			candidates = append(candidates, voters.Candidate{Verdict: engine.Verdict{Move: line.Move, Evaluation: value}, PV: line.PV})
		}
	}
	// The voter compares the reply in each line with the model's, so both must be spelled alike.
	for i := range candidates {
		candidates[i].PV = r.Root.Line(candidates[i].PV)
	}
	return candidates
}

func causeOf(fault error) engine.Cause {
	if errors.Is(fault, position.ErrNo960) {
		return engine.SatOut
	}
	return engine.Failed
}

// rejoin asks a member that has failed again, once it has had time to restart.
func (s *seat) rejoin(alarm *alarm) {
	hopeless := errors.Is(s.fault, position.ErrNo960) || errors.Is(s.fault, member.ErrImpossible)
	if s.fault != nil && !hopeless && alarm.passed(s.failedAt.Add(rejoinInterval)) {
		s.queueBallot()
		s.startBy = alarm.now
	}
}
