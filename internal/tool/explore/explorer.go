// Package explore settles which member is right about a position, by growing a tree where they disagree.
// docs/explore.md describes it to users.
//
// explorer.go runs the rounds that budget.go plans, choose.go picks where to look, step.go plays a
// dispute out and walks back, and scout.go keeps idle members looking for new disputes. job.go and
// suite.go are the command.
package explore

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/quorum/quorum/internal/tool/explore/panel"
	"github.com/quorum/quorum/internal/tool/explore/tree"
)

// importedShare is the most of a budget that goes to the user's own moves before anything else.
const importedShare = 0.8

// stage is a part of a round.
type stage struct {
	work  func(s *settling, ctx context.Context, length time.Duration) error
	share float64
}

// stages ends with the judge alone at the root, where its hash table holds what the steps have taught it.
var stages = []stage{
	{(*settling).survey, 0.12},
	{(*settling).steps, 0.13},
	{(*settling).survey, 0.2},
	{(*settling).steps, 0.2},
	{(*settling).verdict, 0.35},
}

// Explorer grows a tree with a panel's searches. It does one thing at a time.
type Explorer struct {
	Tree  *tree.Tree
	Panel *panel.Panel
	// Effort, if set, is that of every search.
	Effort time.Duration
}

// settling is the work on one root.
type settling struct {
	*Explorer
	root *tree.Path
	// effort is that of a step's searches in this round.
	effort time.Duration
	// changed has room for one value, and asks for the tree to be saved.
	changed chan struct{}
	// claimed holds the keys of the positions that steps are working on. The tree's lock guards it.
	claimed map[uint64]bool
}

// Settle explores from a root until the budget is spent, ctx ends, or the answer is exact.
// What it finds is saved as it goes. To be stopped is no error.
func (e *Explorer) Settle(ctx context.Context, root *tree.Path, budget time.Duration) error {
	return e.work(ctx, root, func(ctx context.Context, s *settling) error {
		if budget != Endless {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, budget)
			defer cancel()
		}
		return s.settle(ctx, budget)
	})
}

// Watch has every member search one position, for longer and longer, until ctx ends.
func (e *Explorer) Watch(ctx context.Context, at *tree.Path) error {
	return e.work(ctx, at, func(ctx context.Context, s *settling) error {
		for length := shortestRound / 4; ctx.Err() == nil; length = min(2*length, longestRound) {
			began := time.Now()
			if err := s.survey(ctx, length); err != nil {
				return err
			}
			pause(ctx, length-time.Since(began)) // members answer at once when they see a mate
		}
		return nil
	})
}

// work runs a job on a root, while the tree is saved after each change. No search waits for the disk.
func (e *Explorer) work(ctx context.Context, root *tree.Path, job func(context.Context, *settling) error) error {
	if !root.Position().HasLegalMove() {
		return nil
	}
	e.Panel.Forgive()
	s := &settling{Explorer: e, root: root, changed: make(chan struct{}, 1), claimed: map[uint64]bool{}}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(s.changed)
		return job(ctx, s)
	})
	group.Go(func() error {
		for range s.changed {
			if err := e.Tree.Save(); err != nil {
				return err
			}
		}
		return e.Tree.Save()
	})
	return group.Wait()
}

func (s *settling) settle(ctx context.Context, budget time.Duration) error {
	began := time.Now()
	left := func() time.Duration { return budget - time.Since(began) }
	if s.Effort > 0 {
		s.effort = s.Effort
		if err := s.survey(ctx, s.Effort); err != nil || s.isExact() {
			return err
		}
		return s.steps(ctx, left())
	}
	s.effort = stepEffort(min(budget/growth, time.Minute))
	if err := s.checkImported(ctx, time.Duration(importedShare*float64(budget))); err != nil {
		return err
	}
	for length := range rounds(left) {
		if err := s.round(ctx, length); err != nil || ctx.Err() != nil || s.isExact() {
			return err
		}
	}
	return nil
}

func (s *settling) round(ctx context.Context, length time.Duration) error {
	s.effort = stepEffort(length)
	began, due := time.Now(), 0.0
	for _, stage := range stages {
		due += stage.share
		left := time.Duration(due*float64(length)) - time.Since(began)
		if err := stage.work(s, ctx, max(left, time.Millisecond)); err != nil || s.isExact() {
			return err
		}
	}
	return nil
}

// survey has all members search the root at once.
func (s *settling) survey(ctx context.Context, length time.Duration) error {
	return s.hear(ctx, s.Panel.Seats(), panel.Question{At: s.root, Effort: length, Lines: rootLines})
}

// verdict has the judge search the root.
func (s *settling) verdict(ctx context.Context, length time.Duration) error {
	seats := s.Panel.Seats()
	if len(s.Panel.Judges()) == 1 { // or else it cannot use the cores, and the others may as well
		seats = seats[:1]
	}
	return s.hear(ctx, seats, panel.Question{At: s.root, Effort: length, Lines: verdictLines})
}

// isExact reports whether the root has been searched, and no more searching can change its best move.
func (s *settling) isExact() (exact bool) {
	_ = s.Tree.Do(func() { exact = s.Tree.Node(s.root).Searched() && s.Tree.IsExact(s.root) }) // the next edit reports a fault
	return exact
}

// edit changes the tree, and has it saved.
func (s *settling) edit(change func()) error {
	err := s.Tree.Do(change)
	select {
	case s.changed <- struct{}{}:
	default:
	}
	return err
}

// inParallel runs work for each seat at once, and returns the first error.
func inParallel(seats []*panel.Seat, work func(i int, seat *panel.Seat) error) error {
	var group errgroup.Group
	for i, seat := range seats {
		group.Go(func() error { return work(i, seat) })
	}
	return group.Wait()
}
