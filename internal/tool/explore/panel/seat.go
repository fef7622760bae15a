package panel

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/tool/explore/tree"
	"github.com/quorum/quorum/plugins/engine"
)

// overrun is how long after its time a search is told to stop.
const overrun = 100 * time.Millisecond

// Seat is one member of a panel. It takes one question at a time, from any goroutine.
type Seat struct {
	Name string

	panel   *Panel
	entry   config.Engine
	member  *member.Member
	options member.Options
	faults  atomic.Int32

	turn sync.Mutex
	// waiting counts the questions that want the turn, and current is the one that has it.
	waiting atomic.Int32
	current atomic.Pointer[inquiry]
	// ignoresSearchMoves is learned from its answers, and guarded by turn.
	ignoresSearchMoves bool
}

// inquiry is a question that is being searched.
type inquiry struct {
	Question
	search *member.Search
}

// Out reports whether the member has failed too often to be asked again.
func (s *Seat) Out() bool { return s.faults.Load() >= faultLimit }

// Ask returns the member's lines, best first. It has none if it failed or was stopped at once.
// The end of ctx stops it. Only a fault under strict is an error.
func (s *Seat) Ask(ctx context.Context, q Question) ([]tree.Line, error) {
	s.waiting.Add(1)
	if current := s.current.Load(); current != nil && current.Yields {
		current.search.Stop()
	}
	s.turn.Lock()
	defer s.turn.Unlock()
	if others := s.waiting.Add(-1); q.Yields && others > 0 || s.Out() || ctx.Err() != nil {
		return nil, nil
	}
	lines, fault := s.search(ctx, q)
	if fault == nil && len(lines) == 0 && len(q.Except) > 0 && !s.ignoresSearchMoves && ctx.Err() == nil {
		s.ignoresSearchMoves = true
		lines, fault = s.search(ctx, q)
	}
	if fault == nil && len(lines) == 0 && len(q.Except) == 0 && !q.Yields {
		fault = errNoScore
	}
	switch {
	case ctx.Err() != nil:
	case fault == nil:
		s.faults.Store(0)
	case s.panel.setup.Config.Strict && !errors.Is(fault, errNoScore):
		return nil, fmt.Errorf("%s %w", s.Name, fault)
	case s.faults.Add(1) == faultLimit:
		s.panel.setup.Notify(fmt.Sprintf("%s sits out: it %v", s.Name, fault))
	}
	return lines, nil
}

// Thinking returns the position that the member searches now, and its best line so far, if it has one.
func (s *Seat) Thinking() (at *tree.Path, line tree.Line, ok bool) {
	current := s.current.Load()
	if current == nil || len(current.Except) > 0 {
		return nil, line, false
	}
	snapshot := current.search.Snapshot()
	lines := s.read(current.Question, snapshot.Lines, snapshot.Lines.Best, time.Since(snapshot.Began))
	if len(lines) == 0 {
		return nil, line, false
	}
	return current.At, lines[0], true
}

func (s *Seat) search(ctx context.Context, q Question) ([]tree.Line, error) {
	lineCount := max(q.Lines, 1)
	if s.ignoresSearchMoves {
		lineCount += len(q.Except)
	}
	s.configure(lineCount, q.At.Position().IsChess960())
	wake := make(chan struct{}, 1)
	job := member.Job{Referee: referee{q, !s.ignoresSearchMoves}, Wake: wake}
	job.Limits, job.StopAfter = s.limits(q.Effort)
	search := s.member.Run(job)
	s.current.Store(&inquiry{q, search})
	defer s.current.Store(nil)
	defer context.AfterFunc(ctx, search.Abandon)()

	snapshot := search.Snapshot()
	for ; snapshot.Ended.IsZero(); snapshot = search.Snapshot() {
		<-wake
	}
	if snapshot.Fault != nil {
		return nil, snapshot.Fault
	}
	effort := q.Effort
	if !snapshot.Stopped.IsZero() {
		effort = max(min(effort, snapshot.Stopped.Sub(snapshot.Began)), 0)
	}
	for _, line := range snapshot.Lines.Ranked() {
		s.panel.scales.Observe(s.Name, line.Score, line.WDL)
	}
	return s.read(q, snapshot.Lines, snapshot.Result.Move, effort), nil
}

func (s *Seat) configure(lineCount int, chess960 bool) {
	options := s.options
	options.Offered = options.Offered.With(member.MultiPV, strconv.Itoa(lineCount)).With(member.Chess960, strconv.FormatBool(chess960))
	s.member.Configure(options)
}

func (s *Seat) declares(option string) bool {
	identity, _ := s.member.Identity()
	_, declared := identity.Option(option)
	return declared
}

// limits gives a search its effort, within what the config allows this member.
func (s *Seat) limits(effort time.Duration) (limits engine.Limits, stopAfter time.Duration) {
	effort = time.Duration(float64(effort) * s.entry.Time)
	limits = engine.Limits{Depth: s.entry.Limit.Depth, Nodes: s.entry.Limit.Nodes, MoveTime: s.entry.Limit.MoveTime}
	if s.panel.setup.CountNodes {
		limits.Nodes = atMost(max(effort.Microseconds(), 1), limits.Nodes)
	} else {
		limits.MoveTime = atMost(max(effort.Round(time.Millisecond), time.Millisecond), limits.MoveTime)
	}
	if limits.MoveTime != nil {
		stopAfter = *limits.MoveTime + overrun
	}
	return limits, stopAfter
}

func atMost[T int64 | time.Duration](value T, limit *T) *T {
	if limit != nil {
		value = min(value, *limit)
	}
	return &value
}
