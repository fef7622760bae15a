package proxy

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/quorum/quorum/plugins/host"
)

// How long an engine may take before it is killed.
const (
	handshakeLimit = 10 * time.Second
	loadLimit      = 5 * time.Minute
	newGameLimit   = 15 * time.Second
)

// The first restart is at once. While failures follow each other, the pause doubles.
const (
	firstBackOff   = 250 * time.Millisecond
	longestBackOff = 30 * time.Second
)

// supervisor is the goroutine that owns a member's process.
type supervisor struct {
	*member
	introduce func()
	backOff   time.Duration
	told      map[string]bool // complaints that the user has heard since the last good search
}

// supervise keeps the engine running until ctx ends. A strict committee gives it one life.
func (m *member) supervise(ctx context.Context) {
	s := &supervisor{member: m, introduce: sync.OnceFunc(func() { close(m.introduced) }), told: map[string]bool{}}
	for {
		fault := s.live(ctx)
		s.introduce()
		if fault == nil || m.config.Strict {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(s.backOff):
		}
		s.backOff = min(max(2*s.backOff, firstBackOff), longestBackOff)
		m.mu.Lock()
		m.down, m.chores = false, chores{options: true}
		m.mu.Unlock()
	}
}

// live runs one process, from its start to its fault. It returns nil if ctx ended first.
func (s *supervisor) live(ctx context.Context) (fault error) {
	if ctx.Err() != nil {
		return nil
	}
	startCtx, cancel := context.WithTimeoutCause(ctx, handshakeLimit, fmt.Errorf("gave up after %v", handshakeLimit))
	process, err := s.env.Start(startCtx, s.config, s.spec)
	cancel()
	if err != nil {
		return s.fail(ctx, fmt.Errorf("failed to start: %w", err))
	}
	s.mu.Lock()
	s.process, s.identity = process, new(process.Identity())
	s.mu.Unlock()
	s.introduce()

	kill := func() { _ = process.Close() }
	defer context.AfterFunc(ctx, kill)()
	fault = s.fail(ctx, s.serve(ctx, process, kill))
	kill()
	spent := process.CPU()
	s.mu.Lock()
	s.process, s.spentCPU = nil, s.spentCPU+spent
	s.mu.Unlock()
	return fault
}

// serve does chores and tasks until the engine fails.
func (s *supervisor) serve(ctx context.Context, process host.Member, kill func()) error {
	applied := settings{}
	for {
		s.mu.Lock()
		todo, wishes, next := s.chores, s.wishes, s.next
		hasChores := todo.options || todo.newGame || len(todo.buttons) > 0
		if s.chores = (chores{}); !hasChores {
			s.fault, s.next, s.current = nil, nil, next
			s.settle()
		}
		s.mu.Unlock()

		var err error
		switch {
		case hasChores:
			err = s.prepare(ctx, process, kill, todo, wishes, &applied)
		case next != nil:
			err = s.search(process, kill, next, applied)
		default:
			select {
			case <-s.wake:
			case <-process.Exited():
				err = process.Err()
			}
		}
		if err != nil {
			return err
		}
	}
}

// prepare does the chores, and waits until the engine is ready.
func (s *supervisor) prepare(ctx context.Context, process host.Member, kill func(), todo chores, w wishes, applied *settings) error {
	limit := loadLimit
	if !todo.options && len(todo.buttons) == 0 {
		limit = newGameLimit
	}
	watchdog := time.AfterFunc(limit, kill)

	wanted := w.resolve(process.Identity(), s.spec, s.complain)
	changes := wanted.since(*applied, process.Identity())
	*applied = wanted
	for _, button := range todo.buttons {
		changes = append(changes, setting{name: button})
	}
	for _, change := range changes {
		if err := process.SetOption(ctx, change.name, change.value); err != nil && process.Err() == nil {
			s.complain(fmt.Sprintf("refused an option: %v", err))
		}
	}
	var err error
	if todo.newGame {
		err = process.NewGame(ctx)
	}
	if err == nil {
		err = process.Ready(ctx)
	}
	if !watchdog.Stop() {
		return fmt.Errorf("hung: not ready within %v", limit)
	}
	return err
}

var errNo960 = errors.New("does not play Chess960")

func (s *supervisor) search(process host.Member, kill func(), t *task, applied settings) error {
	chess960 := applied.value(optionChess960) == "true"
	if t.root.needs960 && !chess960 {
		t.fail(errNo960)
		return nil
	}
	req, wanted := t.begin(chess960, applied.multiPV(), kill)
	if !wanted {
		return nil
	}
	fault := t.answer(process.Search(t.ctx, req))
	if fault == nil && s.backOff > 0 {
		s.backOff = 0
		clear(s.told)
	}
	return fault
}

// fail takes the member out of the vote, and returns fault, or nil if ctx has ended.
func (s *supervisor) fail(ctx context.Context, fault error) error {
	if ctx.Err() != nil {
		return nil
	}
	if !s.config.Strict {
		s.complain(fmt.Sprintf("%v; it abstains until it has restarted", fault))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, t := range []*task{s.current, s.next} {
		if t != nil {
			t.fail(fault)
		}
	}
	s.fault, s.current, s.next = fault, nil, nil
	s.settle()
	if s.down = s.backOff > 0 || s.config.Strict; !s.down {
		s.settled, s.due = make(chan struct{}), time.Now().Add(restartPatience)
	}
	return fault
}

// settle releases whoever waits for the member to be ready. The caller holds the lock.
func (s *supervisor) settle() {
	if s.settled != nil {
		close(s.settled)
		s.settled = nil
	}
}

func (s *supervisor) complain(complaint string) {
	if !s.told[complaint] {
		s.told[complaint] = true
		s.env.say("%s %s", s.spec.Name, complaint)
	}
}
