package member

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

const (
	// defaultStartLimit is how long an engine may take to answer "uci".
	defaultStartLimit = 10 * time.Second

	// The first restart is at once. While failures follow each other, the pause doubles.
	firstBackOff   = 250 * time.Millisecond
	longestBackOff = 30 * time.Second

	// maxMessages is how many different things the user is told about one engine between two failures.
	maxMessages = 64
)

// ErrClosed is the fault of a member that has been closed.
var ErrClosed = errors.New("was closed")

// supervisor is the goroutine that owns a member's process.
type supervisor struct {
	*Member
	introduce  func()
	startLimit time.Duration
	backOff    time.Duration
	withheld   Settings // those that have killed it

	// The process's reader uses the rest too.
	messageMu sync.Mutex
	told      map[string]bool
	lastError string // the engine's latest "error" line, until it is asked something else
}

func newSupervisor(m *Member) *supervisor {
	return &supervisor{
		Member:     m,
		introduce:  sync.OnceFunc(func() { close(m.introduced) }),
		startLimit: cmp.Or(m.spec.StartLimit, defaultStartLimit),
		told:       map[string]bool{},
	}
}

// run keeps the engine running until ctx ends.
func (s *supervisor) run(ctx context.Context) {
	defer close(s.closed)
	defer s.introduce()
	for {
		fault := s.live(ctx, s.serve)
		if crash, ok := errors.AsType[*loadCrash](fault); ok && ctx.Err() == nil {
			if fault = s.withholdCause(ctx, crash); fault == nil {
				continue
			}
		}
		if ctx.Err() != nil || s.spec.Strict {
			s.fail(cmp.Or(closedError(ctx), fault), true)
			return
		}
		s.say("%v; it abstains until it has restarted", fault)
		if errors.Is(fault, ErrImpossible) {
			s.fail(fault, false)
			continue
		}
		s.fail(fault, s.backOff > 0)
		s.introduce()
		select {
		case <-ctx.Done():
		case <-time.After(s.backOff):
		}
		s.backOff = min(max(2*s.backOff, firstBackOff), longestBackOff)
	}
}

func closedError(ctx context.Context) error {
	if ctx.Err() != nil {
		return ErrClosed
	}
	return nil
}

// live starts a process, has work use it, and ends it. It returns the fault that ended the work.
func (s *supervisor) live(ctx context.Context, work func(context.Context, *instance) error) error {
	if ctx.Err() != nil {
		return ErrClosed
	}
	s.mu.Lock()
	s.status.Down, s.todo = false, preparation{options: true, newGame: true}
	s.beginPreparing()
	s.mu.Unlock()

	startCtx, cancel := context.WithTimeoutCause(ctx, s.startLimit, fmt.Errorf("gave up after %v", s.startLimit))
	defer cancel()
	process, err := s.spec.Start(startCtx)
	if err != nil {
		if startCtx.Err() != nil {
			s.startLimit = min(2*s.startLimit, loadLimit) // It may load before it answers.
		}
		return fmt.Errorf("failed to start: %w", err)
	}
	if binary, ok := process.(uciBinary); ok {
		binary.OnError(s.hearError)
	}
	p := &instance{Process: process, identity: process.Identity()}
	s.mu.Lock()
	s.process, s.identity = process, &p.identity
	s.mu.Unlock()
	s.introduce()

	defer s.bury(p)
	defer context.AfterFunc(ctx, p.kill)()
	return work(ctx, p)
}

func (s *supervisor) bury(p *instance) {
	p.kill()
	spent := cpu(p.Process)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.process, s.spentCPU = nil, s.spentCPU+spent
}

// serve prepares the engine and runs its jobs, until it fails.
func (s *supervisor) serve(ctx context.Context, p *instance) (fault error) {
	for fault == nil {
		s.mu.Lock()
		todo, options, next := s.todo, s.options, s.next
		ready := !todo.options && !todo.newGame && len(todo.buttons) == 0
		if s.todo = (preparation{}); ready {
			s.status.Fault, s.next, s.current = nil, nil, next
			s.endPreparing()
		}
		s.mu.Unlock()

		switch {
		case !ready:
			fault = s.load(ctx, p, todo, options)
		case next != nil:
			fault = s.search(ctx, p, next)
		default:
			select {
			case <-s.wake:
			case <-exited(p.Process):
				fault = exitError(p.Process)
			case <-ctx.Done():
				fault = ErrClosed
			}
		}
	}
	return fault
}

// search runs a job, and returns the engine's fault if it has one.
func (s *supervisor) search(ctx context.Context, p *instance, search *Search) error {
	req, wanted := search.begin(p, s.say)
	if !wanted {
		return nil
	}
	defer context.AfterFunc(ctx, search.Stop)()
	s.takeError()
	p.suit(ctx, req.Limits, p.linesFor(search.job))
	if fault := search.end(p.Search(search.ctx, req)); fault != nil {
		if referee := search.job.Referee; referee != nil && !referee.Possible() && !errors.Is(fault, ErrHung) {
			return fmt.Errorf("%w: %w", ErrImpossible, fault)
		}
		return s.quoteError(fault)
	}
	if s.backOff > 0 {
		s.backOff = 0
		s.messageMu.Lock()
		clear(s.told)
		s.messageMu.Unlock()
	}
	return nil
}

// fail ends the member's searches with a fault. Unless it is to stay down, it counts as loading again.
func (s *supervisor) fail(fault error, down bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	searches := []*Search{s.current}
	// A member that has only refused a position is as sound as one that starts for the first time.
	if !errors.Is(fault, ErrImpossible) || down {
		searches = append(searches, s.next)
		s.status.Fault, s.next = fault, nil
	}
	s.status.Down, s.current = down, nil
	if s.endPreparing(); !down {
		s.beginPreparing()
	}
	for _, search := range searches {
		if search != nil {
			search.fail(fault)
		}
	}
}

// say tells the user something, once.
func (s *supervisor) say(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	s.messageMu.Lock()
	defer s.messageMu.Unlock()
	if s.spec.Notify != nil && !s.told[message] && len(s.told) < maxMessages {
		s.told[message] = true
		s.spec.Notify(message)
	}
}

// hearError takes a line by which the engine reports a failure that it survives.
func (s *supervisor) hearError(line string) {
	s.say("says %q", line)
	s.messageMu.Lock()
	s.lastError = line
	s.messageMu.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current != nil {
		s.current.doubt()
	}
}

func (s *supervisor) takeError() (line string) {
	s.messageMu.Lock()
	defer s.messageMu.Unlock()
	line, s.lastError = s.lastError, ""
	return line
}

// quoteError adds the engine's own account to a hang. An exit has it already.
func (s *supervisor) quoteError(fault error) error {
	if line := s.takeError(); line != "" && errors.Is(fault, ErrHung) {
		return fmt.Errorf("%w, after saying %q", fault, line)
	}
	return fault
}
