// Package round holds the vote on one move: snapshots of the members' searches go in, and jobs
// and a decision come out. It starts no process.
//
// round.go is the loop, seat.go one member's part in it, and choice.go where the move comes from.
// Beside them, schedule.go says who thinks when, examine.go puts a policy's questions, human.go
// asks the model of people,
// sweep.go makes up for engines that lack "searchmoves" or MultiPV, and stream.go and record.go tell the GUI.
package round

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/scale"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy/internal/position"
	"github.com/quorum/quorum/proxy/internal/proof"
	"github.com/quorum/quorum/proxy/internal/timeplan"
	"github.com/quorum/quorum/voters"
)

// Errors that end a round.
var (
	// ErrMemberFailed ends a strict round that has lost a member.
	ErrMemberFailed = errors.New("a member failed, and the committee is strict")
	errClosed       = errors.New("the committee is closed")
)

// MemberError is the fault of the member that a strict committee has lost. It is [ErrMemberFailed].
type MemberError struct {
	Member string
	Err    error
}

func (e MemberError) Error() string {
	return fmt.Sprintf("%v: %s %v", ErrMemberFailed, e.Member, e.Err)
}

func (e MemberError) Unwrap() []error { return []error{ErrMemberFailed, e.Err} }

// Search is a member's search, as a round sees it.
type Search interface {
	Snapshot() member.Snapshot
	PonderHit()
	Stop()
	Abandon()
}

// Member is a member as it is when the round begins.
type Member struct {
	config.Engine
	Role Role
	// Absence says why it sits out, if that is its role.
	Absence string
	Status  member.Status
	// Due is when a member that is getting ready is no longer waited for.
	Due time.Time
	// Teammate says that it shares one search with the other teammates.
	Teammate bool
	// Lines is how many lines it shows at once, or zero if that is not known yet.
	Lines int
	// OneLine says that it cannot show more.
	OneLine bool
	// Habits are what earlier rounds have learned of it.
	Habits *Habits
	// Run gives it a job.
	Run func(member.Job) Search
}

// Habits are the ways of a member that show only when it searches.
type Habits struct {
	ignoresSearchMoves bool
}

// Role is a member's part in a round.
type Role int

// The roles.
const (
	// Voter searches and votes.
	Voter Role = iota
	// Adviser is heard, but votes only if no voter has a move.
	Adviser
	// Standby is asked only if no voter has a move.
	Standby
	// SitsOut is never asked.
	SitsOut
)

// Setup is all that a round needs.
type Setup struct {
	Request engine.Request
	Began   time.Time
	Root    *position.Root
	Proof   *proof.Proof

	// Book holds the book's moves in this position, if it has any.
	Book []engine.MoveShare

	Members []Member
	// Master is an index of Members.
	Master int
	// Human is the model of people, if there is one. Doubt is why it cannot foresee this opponent, if so.
	Human *Member
	Doubt engine.Rule
	// Before is the position in which the opponent played Last, or nil if that is unknown.
	Before *position.Root
	Last   engine.Move
	// StandIn, if set, runs a job when no member has a move.
	StandIn func(member.Job) Search

	Policy voters.Name
	Voter  voters.Voter
	Chance uint64
	// CheckVoter, if set, is called after each decision. Its error ends the round.
	CheckVoter func() error
	// Parallel is how many members may think at once, or zero for all.
	Parallel int
	// Strict ends the round at a member's fault. HearAll cuts no member short.
	Strict, HearAll bool
	// Limited says that members hold back. Their lines may then be better than the moves that they
	// mean to play, so only an answer counts.
	Limited  bool
	Overhead time.Duration

	// MultiPV, ShowWDL and Scales say how lines are shown.
	MultiPV int
	ShowWDL bool
	Scales  *scale.Map

	// Closed ends the round without a move.
	Closed <-chan struct{}
}

// Outcome is how a round ended.
type Outcome struct {
	engine.Result
	// Pondering says that the opponent never played the move that the round assumed.
	Pondering bool
	// Poll is the vote as the voter last saw it.
	Poll voters.Round
	// Evidence, if set, is how well the model foresaw the opponent's last move.
	Evidence *float64
}

// round is a vote in progress. One goroutine runs it, and looks at every seat whenever a member
// has news, an alarm rings or the GUI speaks.
type round struct {
	Setup
	plan     timeplan.Plan
	schedule schedule
	stream   stream
	wake     chan struct{}
	alarm    alarm

	// bookMove is the move that was drawn from the book, if one was. Then nobody is asked.
	bookMove engine.MoveShare
	// candidates is the number of lines that the voter wants in each first ballot, if that is several.
	candidates int
	human      human
	seats      []*seat
	standIn    *seat        // nil unless it is needed
	poll       voters.Round // the seats as the voter sees them

	clockFrom time.Time // when the time began to run: at "go", or at "ponderhit"
	pondering bool
	stopped   bool
	outOfTime bool // the voter has asked for more than is left
}

// Run holds the vote. The end of ctx is the GUI's "stop".
func Run(ctx context.Context, setup Setup) (Outcome, error) {
	r := newRound(setup)
	defer r.eachSearch(Search.Abandon) // The members wind down in the background.
	stop, hit := ctx.Done(), r.Request.PonderHit
	timer := time.NewTimer(time.Hour)
	defer timer.Stop()
	for {
		r.alarm = alarm{now: time.Now()}
		if err := r.look(); err != nil {
			return Outcome{}, err
		}
		decision := r.decide(r.poll)
		if r.CheckVoter != nil {
			if err := r.CheckVoter(); err != nil {
				return Outcome{}, err
			}
		}
		if decision.Action == voters.Ask && (!r.pondering || r.stopped) {
			r.examine(decision)
			continue
		}
		choice := r.choose(decision)
		if choice.final && (!r.holding() || r.Root.Choices() == 0) {
			return r.announce(choice)
		}
		r.show(choice)

		if !r.alarm.next.IsZero() {
			timer.Reset(time.Until(r.alarm.next))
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
		case <-r.Closed:
			return Outcome{}, errClosed
		}
	}
}

// look brings the seats up to date, starts the searches that are due, and fills in the poll.
func (r *round) look() error {
	for _, s := range r.seats {
		s.update(r)
		if r.Strict && s.fault != nil && !errors.Is(s.fault, position.ErrNo960) {
			return MemberError{s.Name, s.fault}
		}
		if r.Request.Limits.Infinite && !r.stopped {
			s.rejoin(&r.alarm)
		}
	}
	if fault := r.hearHuman(); fault != nil && r.Strict {
		return MemberError{r.Human.Name, fault}
	}
	if r.timed() {
		r.poll.Deadline = r.clockFrom.Add(r.plan.Deadline)
	}
	r.poll.TimeUp = r.outOfTime || r.alarm.passed(r.poll.Deadline)
	r.fillPoll()
	switch {
	case r.poll.TimeUp:
		r.stopMembers()
	case r.startSearches():
		r.fillPoll()
	case r.heardEnough():
		r.stopMembers()
	}
	return nil
}

// timed reports whether the round's time is running.
func (r *round) timed() bool {
	return r.plan.Budget > 0 && !r.pondering
}

// untimed reports whether the round ends by a count, so that nothing is lost by waiting.
func (r *round) untimed() bool {
	return !r.Request.Limits.Infinite && !timeplan.Timed(r.Request.Limits)
}

// timeLeft returns what remains of the budget.
func (r *round) timeLeft() time.Duration {
	return r.plan.Budget - r.spent()
}

func (r *round) spent() time.Duration {
	if r.pondering {
		return 0
	}
	return r.alarm.now.Sub(r.clockFrom)
}

// holding reports whether the GUI has yet to allow an answer.
func (r *round) holding() bool {
	return !r.stopped && (r.pondering || r.Request.Limits.Infinite)
}

func (r *round) anySeat(is func(*seat) bool) bool {
	return slices.ContainsFunc(r.seats, is)
}

// masterFirst returns the seats in the order in which they win ties.
func (r *round) masterFirst() []*seat {
	if r.Master == 0 {
		return r.seats
	}
	return slices.Concat(r.seats[r.Master:r.Master+1], r.seats[:r.Master], r.seats[r.Master+1:])
}

// lookAgain has the loop go round once more at once, since the seats have changed under the poll.
func (r *round) lookAgain() {
	r.alarm.next = r.alarm.now
}

// eachSearch acts on every search in hand, the stand-in's and the model's too.
func (r *round) eachSearch(act func(Search)) {
	for _, s := range append(slices.Clip(r.seats), r.standIn) {
		if s != nil && s.search != nil {
			act(s.search)
		}
	}
	if r.human.search != nil {
		act(r.human.search)
	}
}

func (r *round) ponderHit() {
	r.pondering, r.clockFrom = false, time.Now()
	for _, s := range r.seats {
		s.since = r.clockFrom
	}
	r.eachSearch(Search.PonderHit)
}

// stop obeys the GUI: those who are thinking answer now, and nobody else is asked.
func (r *round) stop() {
	r.stopped = true
	r.stopMembers()
	r.eachSearch(Search.Stop)
}

func (r *round) stopMembers() {
	// While nobody has a move, those who have not been asked are the only hope of one.
	hasMove := r.anySeat(func(s *seat) bool { return s.ballot.Move != engine.NoMove || s.pending })
	for _, s := range r.seats {
		if s.search != nil {
			s.search.Stop()
		}
		if hasMove || r.poll.TimeUp {
			s.queue = nil
		}
	}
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
