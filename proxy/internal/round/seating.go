package round

import (
	"slices"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy/internal/timeplan"
	"github.com/quorum/quorum/voters"
)

// absent returns the ballot of a member that has not been asked.
func (m Member) absent() engine.Ballot {
	ballot := engine.Ballot{Member: m.Name, State: engine.Abstained}
	switch m.Role {
	case Standby:
		ballot.Cause, ballot.Fault = engine.OnStandby, "on standby"
	case SitsOut:
		ballot.Cause, ballot.Fault = engine.SatOut, "sits out: "+m.Absence
	}
	return ballot
}

// newRound finds out who can take part, and divides the time among them.
func newRound(setup Setup) *round {
	r := &round{
		Setup:     setup,
		wake:      make(chan struct{}, 1),
		alarm:     alarm{now: setup.Began},
		poll:      voters.Round{Master: setup.Master, Chance: setup.Chance, Seats: make([]voters.Seat, len(setup.Members))},
		human:     human{replies: map[engine.Move][]engine.MoveShare{}},
		clockFrom: setup.Began,
		pondering: setup.Request.Limits.Ponder,
	}
	r.MultiPV = min(r.MultiPV, r.Root.Choices())
	r.bookMove = r.drawFromBook()
	var invited []*seat
	for _, m := range r.Members {
		s := &seat{Member: m, ballot: m.absent(), answers: map[engine.Move]engine.Move{}}
		if r.seats = append(r.seats, s); (m.Role == Voter || m.Role == Adviser) && r.Root.Choices() > 0 {
			invited = append(invited, s)
		}
	}
	if r.bookMove.Move != engine.NoMove {
		for _, s := range invited {
			s.ballot.State = engine.Unneeded
		}
		invited = nil
	}
	present := r.invite(invited)

	pace := r.Voter.Pace()
	if len(invited) > 0 && (pace.Likely || pace.Predicts) {
		r.inviteHuman(pace)
	}
	// A lone member has nobody to differ with.
	if alone := present <= 1 && pace.Candidates <= 1 && !pace.Likely; alone || pace.Predicts && r.Doubt != "" {
		pace = voters.Pace{First: 1, Typical: 1}
	}
	r.candidates = min(pace.Candidates, r.Root.Choices())
	r.plan = timeplan.New(timeplan.Move{
		Limits: r.Request.Limits, Overhead: r.Overhead, Mover: r.Root.Mover(), Typical: pace.Typical,
		Forced:    r.Root.Choices() == 1 || len(r.Proof.Moves) == 1,
		OneSearch: present > 0 && pace.First == 1 && r.oneSearch(invited) && !slices.ContainsFunc(invited, r.sweeps),
	})
	r.schedule = newSchedule(r, present, pace)
	r.divideTime(pace.First)
	r.setPatience(invited)
	return r
}

// invite queues a ballot from each of some seats that is not down, and returns how many those are.
func (r *round) invite(seats []*seat) (present int) {
	for _, s := range seats {
		if s.Status.Down {
			s.fault, s.failedAt = s.Status.Fault, r.alarm.now
			s.ballot.Cause, s.ballot.Fault = engine.Failed, s.fault.Error()
			continue
		}
		s.ballot = engine.Ballot{Member: s.Name, State: engine.Unneeded}
		s.queueBallot()
		present++
	}
	return present
}

// oneSearch reports whether the seats are one engine, or threads of one search that begin and end together.
func (r *round) oneSearch(seats []*seat) bool {
	apart := func(s *seat) bool { return !s.Teammate || s.Time != 1 || s.Limit != config.Limit{} }
	return len(seats) == 1 || !slices.ContainsFunc(seats, apart) && (r.Parallel == 0 || r.Parallel >= len(seats))
}

// behind reports whether a member is down, restarting, or later than anyone will wait for.
// Without a clock, waiting for one that is merely slow to stop keeps results repeatable.
func (r *round) behind(s *seat) bool {
	status, now := s.Status, r.alarm.now
	late := !status.Preparing.IsZero() && !now.Before(s.Due)
	busy := !status.Stopping.IsZero() && now.Sub(status.Stopping) > stopPatience && r.plan.Budget > 0
	return status.Fault != nil || late || busy
}

// setPatience says how long each seat may take to begin. A member that is behind joins in if it
// can, but is waited for only if there is nobody else.
func (r *round) setPatience(seats []*seat) {
	alone := !r.anySeat(func(s *seat) bool { return s.Role != SitsOut && !r.behind(s) })
	for _, s := range seats {
		switch {
		case r.untimed() && s.Status.Fault == nil && (alone || len(seats) == 1):
			// Nothing is lost by waiting for it to load.
		case !r.behind(s):
			s.startBy = s.Due
		case !alone:
			s.startBy = r.alarm.now
		case r.plan.Budget > 0:
			s.startBy = r.alarm.now.Add(min(member.DefaultGrace, r.plan.Budget/4))
		default:
			s.startBy = r.alarm.now.Add(member.DefaultGrace)
		}
	}
}

// callStandby gives the vote to the members that had none, and reports whether there were any.
func (r *round) callStandby() (called bool) {
	var asked []*seat
	for _, s := range r.seats {
		if s.Role == Standby && !r.poll.TimeUp {
			asked = append(asked, s)
		} else if s.Role != Adviser {
			continue
		}
		s.Role, called = Voter, true
	}
	if len(asked) > 0 {
		r.invite(asked)
		r.plan = r.plan.Rest(r.spent())
		r.divideTime(r.schedule.first)
		r.setPatience(asked)
	}
	if called {
		r.lookAgain()
	}
	return called
}
