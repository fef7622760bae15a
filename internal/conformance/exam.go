package conformance

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins/engine"
)

const (
	// warmUp is how long a search that reports no line is left to run before it is disturbed.
	warmUp = 100 * time.Millisecond
	// overtime is when a quick search is stopped, in the clauses that are not about its limit.
	overtime = 250 * time.Millisecond
)

// exam makes one clause's calls to an engine, and holds each to what all calls must do.
type exam struct {
	Subject
	ctx context.Context

	lateReport, rivalReport atomic.Bool
}

// call makes a call that should return by itself.
func (s Subject) call(name string, do func() error) error {
	done := make(chan error, 1)
	go func() { done <- do() }()
	select {
	case err := <-done:
		if err != nil {
			return fmt.Errorf("%s failed: %w", name, err)
		}
		return nil
	case <-time.After(s.Patience):
		return fmt.Errorf("%s did not return within %v", name, s.Patience)
	}
}

func (x *exam) strayReport() error {
	switch {
	case x.lateReport.Load():
		return errors.New("it reported after Search had returned")
	case x.rivalReport.Load():
		return errors.New("it reported from two goroutines at once")
	}
	return nil
}

// search is one call of Search.
type search struct {
	*exam
	request engine.Request
	stop    context.CancelFunc
	hit     chan struct{}
	signal  string // what it has been told since its start

	hasLine  chan struct{} // closed by the first report of a line
	returned chan struct{} // closed once result and err are set
	result   engine.Result
	err      error

	mu      sync.Mutex // held during a report
	reports []engine.Info
}

// begin starts a search, which the end of ctx stops.
func (x *exam) begin(ctx context.Context, position engine.Position, limits engine.Limits) *search {
	s := &search{exam: x, hit: make(chan struct{}), hasLine: make(chan struct{}), returned: make(chan struct{})}
	s.request = engine.Request{Position: position, Limits: limits, OnInfo: s.hear}
	if limits.Ponder {
		s.request.PonderHit = s.hit
	}
	if ctx.Err() != nil {
		s.signal = "stop"
	}
	ctx, s.stop = context.WithCancel(ctx)
	go func() {
		s.result, s.err = x.Engine.Search(ctx, s.request)
		close(s.returned)
	}()
	return s
}

// play gets a legal move from a quick search, whether or not the engine heeds its limits.
func (x *exam) play(position engine.Position, limits engine.Limits) (*search, error) {
	s := x.begin(x.ctx, position, limits).hurry()
	return s, s.finish()
}

func (s *search) hear(info engine.Info) {
	select {
	case <-s.returned:
		s.lateReport.Store(true)
		return
	default:
	}
	if !s.mu.TryLock() {
		s.rivalReport.Store(true)
		return
	}
	defer s.mu.Unlock()
	if hasLine(info) && !slices.ContainsFunc(s.reports, hasLine) {
		close(s.hasLine)
	}
	s.reports = append(s.reports, info)
}

func hasLine(info engine.Info) bool {
	return len(info.PV) > 0
}

// heard returns the reports of a search that has returned.
func (s *search) heard() []engine.Info {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.reports)
}

// underWay waits until the search has had a moment to think.
func (s *search) underWay() *search {
	select {
	case <-s.hasLine:
	case <-s.returned:
	case <-time.After(warmUp):
	}
	return s
}

// hurry stops the search if it overruns, as a committee would.
func (s *search) hurry() *search {
	select {
	case <-s.returned:
		return s
	case <-time.After(overtime):
		return s.sendStop()
	}
}

func (s *search) sendStop() *search {
	s.signal = "stop"
	s.stop()
	return s
}

func (s *search) sendPonderHit() *search {
	s.signal = "ponderhit"
	close(s.hit)
	return s
}

// await waits for a search that is due to end.
func (s *search) await() error {
	defer s.stop()
	select {
	case <-s.returned:
	case <-s.ctx.Done():
		return context.Cause(s.ctx)
	case <-time.After(s.Patience):
		return s.breach("no answer within %v", s.Patience)
	}
	if s.err != nil {
		return s.breach("%w", s.err)
	}
	return nil
}

// finish waits for a search that is due to end with a legal move.
func (s *search) finish() error {
	if err := s.await(); err != nil {
		return err
	}
	switch move := s.result.Move; {
	case s.result.Declined:
	case move == engine.NoMove:
		return s.breach("it gave no move")
	case !s.legal(move):
		return s.breach("it played %q, which is illegal", move)
	}
	return nil
}

// legal reports whether a line can be played from the search's position.
func (s *search) legal(line ...engine.Move) bool {
	if s.OtherGame {
		return true
	}
	_, _, err := board.Replay(s.request.Position.FEN, slices.Concat(s.request.Position.Moves, line))
	return err == nil
}

// breach is an error that says how to repeat the search by hand.
func (s *search) breach(format string, args ...any) error {
	commands := uci.AppendGo(uci.AppendPosition(nil, s.request.Position), s.request.Limits)
	lines := strings.Split(strings.TrimSpace(string(commands)+s.signal), "\n")
	return fmt.Errorf("%w (%s)", fmt.Errorf(format, args...), strings.Join(lines, "; "))
}
