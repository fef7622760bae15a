package proxy

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// round is the vote on one move. One goroutine runs it, and looks at every seat whenever a
// member has news, an alarm rings or the GUI speaks.
type round struct {
	committee *Committee
	request   engine.Request
	root      *root
	policy    voters.Name
	voter     voters.Voter
	overhead  time.Duration
	timing    timing
	turns     turns
	stream    stream
	wake      chan struct{}

	seats []*seat
	poll  voters.Round // the seats as the voter sees them

	began     time.Time
	clockFrom time.Time // when the time began to run: at "go", or at "ponderhit"
	pondering bool
	stopped   bool
	outOfTime bool // the voter has asked for more than is left
}

func (c *Committee) newRound(req engine.Request, root *root, now time.Time) *round {
	sitting := c.sitting(root, now)
	r := &round{
		committee: c,
		request:   req,
		root:      root,
		policy:    sitting.policy,
		voter:     sitting.voter,
		overhead:  c.options.overhead(),
		stream:    stream{multiPV: min(c.options.multiPV(), root.choices), showWDL: c.options.showWDL()},
		wake:      make(chan struct{}, 1),
		poll:      voters.Round{Master: sitting.master, Seats: make([]voters.Seat, len(sitting.members))},
		began:     now,
		clockFrom: now,
		pondering: req.Limits.Ponder,
	}
	r.seatMembers(sitting.members)
	return r
}

// seatMembers finds out who can take part, and divides the time among them.
func (r *round) seatMembers(members []*member) {
	standings := make([]standing, len(members))
	present := 0
	for i, m := range members {
		standings[i] = m.standing(r.began)
		s := &seat{member: m, fault: standings[i].down, failedAt: r.began}
		s.ballot = engine.Ballot{Member: m.spec.Name, State: engine.Unneeded}
		if s.fault == nil {
			s.awaitBallot()
			present++
		} else {
			s.ballot.State, s.ballot.Fault = engine.Abstained, s.fault.Error()
		}
		r.seats = append(r.seats, s)
		r.poll.Seats[i].Weight = r.committee.weight(m)
	}
	pace := r.voter.Pace()
	if present <= 1 {
		pace = voters.Pace{First: 1, Typical: 1} // There is nobody to differ with.
	}
	r.timing = allot(r.request.Limits, r.root, r.overhead, len(members) == 1 && present == 1, pace.Typical)
	r.turns = newTurns(r, present, pace)
	r.turns.begin(r, pace.First, r.began)

	// A member that is behind joins in if it can, but is waited for only if all are behind.
	// Without a clock, waiting for one that is merely slow to stop keeps results repeatable.
	behind := func(s standing) bool { return s.down != nil || s.unready || s.busy && r.timing.budget > 0 }
	startBy := r.began
	if !slices.ContainsFunc(standings, func(s standing) bool { return !behind(s) }) {
		wait := hangLimit
		if r.timing.budget > 0 {
			wait = min(wait, r.timing.budget/4)
		}
		startBy = startBy.Add(wait)
	}
	for i, s := range r.seats {
		if behind(standings[i]) {
			s.startBy = startBy
		}
	}
}

// run holds the vote.
func (r *round) run(ctx context.Context) (engine.Result, error) {
	stop, hit := ctx.Done(), r.request.PonderHit
	timer := time.NewTimer(time.Hour)
	defer timer.Stop()
	for {
		alarm := alarm{now: time.Now()}
		r.look(&alarm)
		if err := r.strictError(); err != nil {
			return engine.Result{}, err
		}

		decision := r.voter.Decide(r.poll)
		switch decided := decision.Action == voters.Play; {
		case decision.Action == voters.Ask && (!r.pondering || r.stopped):
			r.examine(decision, alarm.now)
			continue
		case decided && decision.Leader >= 0 && !r.holding():
			return r.announce(decision), nil
		case decided && decision.Leader < 0 && r.committee.mayFallBack():
			return r.fallBack(ctx)
		case decided && decision.Leader < 0 && !r.anySeat(func(s *seat) bool { return s.pending || s.waiting() }):
			return r.concede()
		}
		r.stream.show(r, decision.Leader, &alarm)

		if !alarm.next.IsZero() {
			timer.Reset(time.Until(alarm.next))
		}
		select {
		case <-r.wake:
		case <-timer.C:
		case <-hit:
			hit = nil
			r.ponderHit()
		case <-stop:
			stop, hit = nil, nil
			r.stop()
		case <-r.committee.closed.Done():
			return engine.Result{}, errClosed
		}
	}
}

// look brings the seats up to date, gives out turns, and shows the voter the result.
func (r *round) look(alarm *alarm) {
	for _, s := range r.seats {
		s.update(r, alarm)
		if r.request.Limits.Infinite && !r.stopped && !r.committee.config.Strict {
			s.rejoin(alarm)
		}
	}
	r.poll.TimeUp = r.outOfTime || r.timed() && alarm.passed(r.clockFrom.Add(r.timing.deadline))
	r.showVoter()
	if r.poll.TimeUp {
		r.stopMembers()
		return
	}
	if r.turns.give(r, alarm) {
		r.showVoter()
	}
	// Members that all agree halfway through seldom part again, so the rest is saved for later moves.
	saves := r.timed() && r.timing.saves && !r.timing.ownClock && r.turns.first == 1 && !r.committee.env.HearAll
	if saves && alarm.passed(r.clockFrom.Add(r.timing.budget/2)) && r.unanimous() {
		r.stopMembers()
	}
}

func (r *round) showVoter() {
	for i, s := range r.seats {
		r.poll.Seats[i].Ballot, r.poll.Seats[i].Thinking = s.ballot, s.thinking || s.waiting()
	}
}

// timed reports whether the round's time is running.
func (r *round) timed() bool {
	return r.timing.budget > 0 && !r.pondering
}

// timeLeft returns what remains of the budget.
func (r *round) timeLeft(now time.Time) time.Duration {
	return r.clockFrom.Add(r.timing.budget).Sub(now)
}

// holding reports whether the GUI has yet to allow an answer.
func (r *round) holding() bool {
	return !r.stopped && (r.pondering || r.request.Limits.Infinite)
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

func (r *round) anySeat(is func(*seat) bool) bool {
	return slices.ContainsFunc(r.seats, is)
}

func (r *round) ponderHit() {
	r.pondering, r.clockFrom = false, time.Now()
	for _, s := range r.seats {
		s.since = r.clockFrom
	}
}

// stop obeys the GUI: those who are thinking answer now, and nobody else is asked.
func (r *round) stop() {
	r.stopped = true
	r.stopMembers()
}

func (r *round) stopMembers() {
	// While nobody has a move, those who have not had a turn are the only hope of one.
	hasMove := r.anySeat(func(s *seat) bool { return s.ballot.Move != engine.NoMove || s.pending })
	for _, s := range r.seats {
		if s.turn != nil {
			s.turn.stop()
		}
		if hasMove || r.poll.TimeUp {
			s.questions = nil
		}
	}
}

// dismiss ends every search that is still running. The members wind down in the background.
func (r *round) dismiss() {
	for _, s := range r.seats {
		if s.turn != nil {
			s.turn.abandon()
		}
	}
}

func (r *round) strictError() error {
	if r.committee.config.Strict {
		for _, s := range r.seats {
			if s.fault != nil && !errors.Is(s.fault, errNo960) {
				return s.member.strictError(s.fault)
			}
		}
	}
	return nil
}

// concede ends a round in which nobody has a move, and no fallback can give one.
func (r *round) concede() (engine.Result, error) {
	if len(r.root.searchMoves) > 0 {
		line := engine.Info{PV: r.root.searchMoves[:1]}
		return r.announceUnvoted("nobody chose among the searchmoves, so the first is played", line, engine.NoMove), nil
	}
	vote := r.vote(unvoted("nobody has a move"))
	r.request.Report(engine.Info{Text: voteLine(finalVote, engine.NoMove, vote)})
	if r.root.game == nil && r.anySeat(func(s *seat) bool { return s.fault == nil }) {
		return engine.Result{Vote: vote}, nil // The game is over, as far as anyone here knows.
	}
	err := errors.New("no member has a move")
	if r.committee.config.Strict {
		err = fmt.Errorf("%w: %w", ErrMemberFailed, err)
	}
	return engine.Result{}, err
}
