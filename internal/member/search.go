package member

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

// noticeableDelay is the least delay in starting that is taken off a search's time.
const noticeableDelay = 10 * time.Millisecond

// Faults of a search.
var (
	// ErrHung is in the fault of an engine that was killed because it did not answer.
	ErrHung = errors.New("hung")
	// ErrImpossible is in the fault of an engine that failed on a position that no game can reach.
	ErrImpossible = errors.New("refuses a position that no game can reach")
)

// Job is one search to be run.
type Job struct {
	// Request is what the engine is asked. [Search.PonderHit] takes the place of its channel.
	engine.Request
	Patience
	// MultiPV, if set, is the number of lines for this search, in place of the engine's option.
	MultiPV int
	// Referee, if set, spells the position in place of the request, and judges the engine's moves.
	Referee Referee
	// Earlier are the lines of an earlier search of the position, from which this one goes on.
	Earlier Lines
	// Wake, if set, is sent to when the search has news. It needs room for one value.
	Wake chan<- struct{}
}

// Referee knows the rules in one position. Any goroutine may call it.
type Referee interface {
	// Question spells the position and its searchmoves for an engine, or says why it cannot take part.
	Question(chess960 bool) (engine.Position, []engine.Move, error)
	// Admit respells the first move of a line, and reports whether the line is of use.
	// It returns NoMove for a move that is illegal.
	Admit(engine.Move) (engine.Move, bool)
	// Judge respells the engine's answer, or says what is wrong with it.
	Judge(engine.Move) (engine.Move, error)
	// Choices is the number of moves to choose from.
	Choices() int
	// Possible reports whether a game could reach the position's material.
	Possible() bool
}

// Snapshot is how far a search has come. It never changes.
type Snapshot struct {
	// Each time is zero until it has happened.
	Began, Stopped, Ended time.Time
	// MultiPV is the number of lines that make a whole set for this engine.
	MultiPV int
	Lines   Lines
	Result  engine.Result
	// Fault is why the search ended without a result.
	Fault error
}

// Search is a job on its way through a member. Whoever asked and the member's goroutines meet
// here, and none of them waits for another. So an answer that comes too late can never count
// for the next job.
type Search struct {
	job    Job
	asked  time.Time
	ctx    context.Context
	cancel context.CancelFunc
	hit    chan struct{}
	done   chan struct{}

	mu        sync.Mutex
	state     Snapshot
	abandoned bool
	watch     watch
}

func newSearch(job Job, keepsLimits bool) *Search {
	s := &Search{job: job, asked: time.Now(), hit: make(chan struct{}), done: make(chan struct{})}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.state.Lines = job.Earlier.resumed()
	s.watch = watch{Patience: job.Patience, limits: job.Limits, keepsLimits: keepsLimits, stop: s.Stop}
	if !job.Limits.Ponder {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.watch.startClock()
	}
	return s
}

// Snapshot returns the search's progress.
func (s *Search) Snapshot() Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state
}

// PonderHit makes the limits of a pondering search apply from now.
func (s *Search) PonderHit() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.watch.limits.Ponder && s.state.Ended.IsZero() {
		close(s.hit)
		s.watch.startClock()
	}
}

// Stop asks for the engine's move now.
func (s *Search) Stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.state.Stopped.IsZero() && s.state.Ended.IsZero() {
		s.state.Stopped = time.Now()
		s.cancel()
		s.watch.expectAnswer()
		notify(s.job.Wake)
	}
}

// Abandon stops the search, and spares the member from starting it.
func (s *Search) Abandon() {
	s.mu.Lock()
	s.abandoned = true
	s.mu.Unlock()
	s.Stop()
}

// begin returns what to ask the engine, now that it is free, unless the search is no longer wanted.
func (s *Search) begin(p *instance, say func(format string, args ...any)) (req engine.Request, wanted bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.abandoned {
		s.finish(nil)
		return req, false
	}
	req = engine.Request{Position: s.job.Position, Limits: s.job.Limits, OnInfo: s.observe}
	multiPV := p.linesFor(s.job)
	if referee := s.job.Referee; referee != nil {
		var err error
		if req.Position, req.Limits.SearchMoves, err = referee.Question(p.settings.Value(Chess960) == "true"); err != nil {
			s.finish(err)
			return req, false
		}
		multiPV = min(multiPV, referee.Choices())
	}
	// To ponder is to assume the last move, and without one Lc0 refuses. Its limits then apply at once.
	if req.Limits.Ponder = req.Limits.Ponder && len(req.Position.Moves) > 0; req.Limits.Ponder {
		req.PonderHit = s.hit
	}

	s.state.Began, s.state.MultiPV = time.Now(), multiPV
	if s.watch.begin(p.kill, say); !s.state.Stopped.IsZero() {
		s.watch.expectAnswer()
	}
	if delay := s.state.Began.Sub(s.asked); delay >= noticeableDelay {
		if req.Limits.MoveTime != nil && !req.Limits.Ponder && s.job.StopAfter > 0 {
			req.Limits.MoveTime = new(max((*req.Limits.MoveTime - delay).Round(time.Millisecond), time.Millisecond))
		}
		notify(s.job.Wake)
	}
	return req, true
}

// observe takes in a report from the engine.
func (s *Search) observe(info engine.Info) {
	s.mu.Lock()
	news := s.state.Lines.Add(info, s.job.Referee) >= s.state.MultiPV || s.state.Lines.Strayed
	passed := s.watch.hear(info)
	s.mu.Unlock()
	s.job.Report(info)
	if passed {
		s.Stop()
	}
	if news {
		notify(s.job.Wake)
	}
}

// doubt notes that the engine has reported an error, and so may never move.
func (s *Search) doubt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.state.Ended.IsZero() {
		s.watch.doubt()
	}
}

// end judges how the search ended. If the engine is at fault, it returns why and leaves the
// search open: whoever asked hears of a fault only once the member's status shows it.
func (s *Search) end(result engine.Result, err error) (fault error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if hung := s.watch.end(); hung {
		return fmt.Errorf(`%w: no move within %v of "stop"`, ErrHung, cmp.Or(s.job.Grace, DefaultGrace))
	}
	if err != nil {
		return err
	}
	if result.Declined {
		result, s.state.Lines = engine.Result{Declined: true}, Lines{}
	} else if s.job.Referee != nil {
		// One that was stopped may not have had a move yet.
		if result.Move, err = s.job.Referee.Judge(result.Move); err != nil && s.state.Stopped.IsZero() {
			return err
		}
	}
	s.state.Result = result
	s.finish(nil)
	return nil
}

// fail ends the search with a fault, unless it has ended already.
func (s *Search) fail(fault error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.state.Ended.IsZero() {
		s.finish(fault)
	}
}

func (s *Search) finish(fault error) {
	s.state.Ended, s.state.Fault = time.Now(), fault
	s.watch.end()
	close(s.done)
	notify(s.job.Wake)
}
