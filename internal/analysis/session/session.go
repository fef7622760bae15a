// Package session opens what every analysis needs, and closes it again: a store, its values, and the members.
package session

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/explore"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/runner"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/internal/scale"
)

// reviewPatience is how long a review waits for a judge that is out of reach. An exploration waits out its budget.
const reviewPatience = 2 * time.Minute

// Members says who analyses.
type Members struct {
	Config config.Config
	Start  roster.Starter
	// Notify shows the user a message. Any goroutine calls it.
	Notify func(message string)
	// Pool, if set, has its workers search for the plans.
	Pool *pool.Pool
}

// Session is an open store with its tree of values.
type Session struct {
	Members
	Store *store.Store
	Tree  *value.Tree
	// Runner is nil until the members have been started.
	Runner *runner.Runner

	model  *runner.Model
	tables *syzygy.Tables
	scales *scale.Map
}

// Open opens a store, which is in memory if the path is empty. It starts no member.
func (m Members) Open(path string, mode store.Mode) (*Session, error) {
	opened, err := store.Open(path, mode)
	if err != nil {
		return nil, err
	}
	return m.On(opened), nil
}

// On returns the session of a store that is open, which it takes over. It starts no member.
func (m Members) On(opened *store.Store) *Session {
	tables, faults := syzygy.Open(m.Config.Syzygy)
	for _, fault := range faults {
		m.Notify(fault.Error())
	}
	scales := scale.NewMap(roster.Calibrations(m.Config))
	opened.RecentChances(scales.Observe)
	return &Session{Members: m, Store: opened, Tree: value.New(opened, tables, scales), tables: tables, scales: scales}
}

// Reviewer starts the members, and waits for them. Those that search at once share the config's threads.
func (s *Session) Reviewer(ctx context.Context, limits analysis.Limits) (*review.Reviewer, error) {
	resources := runner.Resources{Parallel: s.Config.Parallel, Patience: reviewPatience}
	if s.Config.Threads > 0 {
		threads := max(s.Config.Threads/min(cmp.Or(s.Config.Parallel, len(s.Config.Engines)), len(s.Config.Engines)), 1)
		resources.JudgeThreads, resources.OtherThreads = threads, threads
	}
	if err := s.StartMembers(ctx, resources); err != nil {
		return nil, err
	}
	model, err := s.Model(ctx)
	return &review.Reviewer{Runner: s.Runner, Pool: s.workers(), Store: s.Store, Tree: s.Tree, Committee: s.Committee(), Model: model, Limits: limits}, err
}

// workers returns the pool as the plans see it, or nil if there is none.
func (s *Session) workers() analysis.Pool {
	if s.Pool == nil {
		return nil
	}
	return s.Runner
}

// BorrowReviewer waits until one of the pool's workers is free, and returns a reviewer like another, whose members begin
// a new game there. Apart gives it an empty store of its own. GiveBack frees the worker, and that store.
func (s *Session) BorrowReviewer(ctx context.Context, like *review.Reviewer, apart bool) (_ *review.Reviewer, giveBack func(), err error) {
	borrowed, closeStore := *s, func() {}
	if apart {
		if borrowed.Store, err = store.Open("", store.Write); err != nil {
			return nil, nil, err
		}
		borrowed.Tree = value.New(borrowed.Store, s.tables, s.scales)
		closeStore = func() { _ = borrowed.Store.Close() } // A review ends with its store's fault.
	}
	if borrowed.Runner, err = s.Runner.BorrowFor(ctx, borrowed.Store); err != nil {
		closeStore()
		return nil, nil, err
	}
	borrowed.Runner.NewGame()
	r := like.With(borrowed.Runner)
	r.Store, r.Tree, r.Committee, r.Engines = borrowed.Store, borrowed.Tree, borrowed.Committee(), borrowed.Runner.Engines()
	return r, func() {
		borrowed.Runner.Close()
		closeStore()
	}, nil
}

// Model returns the human member, which it starts the first time, or nil if the config has none.
func (s *Session) Model(ctx context.Context) (_ review.Model, err error) {
	if s.model == nil && s.Config.Human != nil {
		s.model, err = runner.OpenModel(ctx, s.Config, s.Start, s.Notify)
	}
	if s.model == nil {
		return nil, err
	}
	return s.model, nil
}

// Explorer returns an explorer that can only read, until [Session.StartExploring].
func (s *Session) Explorer() *explore.Explorer {
	return &explore.Explorer{Store: s.Store, Tree: s.Tree}
}

// StartExploring starts the members for an explorer, and waits for them. The judge is offered every core.
// On a pool it also waits for a worker, so that the wait takes nothing from a budget.
func (s *Session) StartExploring(ctx context.Context, e *explore.Explorer) error {
	if s.Config.Rules == config.Unchecked {
		return errors.New("a tree needs the rules of chess, and the config leaves them unchecked")
	}
	err := s.StartMembers(ctx, runner.ForExploring(cmp.Or(s.Config.Threads, runtime.GOMAXPROCS(0)), len(s.Config.Engines)))
	if err != nil {
		return err
	}
	if e.Runner, e.Pool = s.Runner, s.workers(); e.Pool == nil {
		return nil
	}
	_, giveBack, err := e.Pool.Borrow(ctx)
	if err == nil {
		giveBack()
	}
	return err
}

// StartMembers starts the members, and waits for them.
func (s *Session) StartMembers(ctx context.Context, resources runner.Resources) (err error) {
	s.Runner, err = runner.Open(ctx, runner.Setup{
		Config: s.Config, Start: s.Start, Notify: s.Notify, Store: s.Store, Scales: s.scales, Pool: s.Pool, Resources: resources,
	})
	return err
}

// Committee returns the config's vote on stored searches.
func (s *Session) Committee() *review.Committee {
	return review.NewCommittee(s.Config, s.Tree, func(member string) error {
		if s.Runner == nil {
			return nil
		}
		return s.Runner.Fault(member)
	}, s.Notify)
}

// Forget empties the store, and has the members begin a new game.
func (s *Session) Forget() error {
	s.Runner.NewGame()
	return s.Store.Clear()
}

// Close ends the members, and returns the store's fault if it has had one.
func (s *Session) Close() error {
	if s.Runner != nil {
		s.Runner.Close()
	}
	if s.model != nil {
		s.model.Close()
	}
	defer s.tables.Close()
	return s.Store.Close()
}
