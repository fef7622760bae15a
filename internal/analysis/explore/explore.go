// Package explore is the plan that settles which member is right about a position, by growing a tree
// where they disagree. docs/explore.md describes it to users.
//
// explore.go runs the rounds that budget.go plans, choose.go picks where to look, and step.go plays a
// dispute out and walks back. check.go checks the user's own moves, and answer.go reads the result.
// grow.go explores for a GUI, which wants several lines, or only some moves. crew.go settles on a pool.
package explore

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/runner"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
)

// The judge shows this many lines at the root, in a survey and at the end of a round.
const (
	surveyLines = 4
	finalLines  = 3
)

// stages are the parts of a round. The judge's long search of the root comes late, when its hash table
// holds what the steps have taught it.
var stages = []struct {
	work  func(s *settling, ctx context.Context, length time.Duration) error
	share float64
}{
	{(*settling).survey, 0.12},
	{(*settling).steps, 0.13},
	{(*settling).survey, 0.15},
	{(*settling).steps, 0.12},
	{(*settling).conclude, 0.3},
	{(*settling).compare, 0.18},
}

// Explorer grows a tree. It does one thing at a time.
type Explorer struct {
	Runner analysis.Runner
	// Pool, if set, settles in place of the runner.
	Pool  analysis.Pool
	Store *store.Store
	Tree  *value.Tree
	// Limits, if set, are those of every search. Otherwise the effort grows with the budget.
	Limits analysis.Limits
}

// settling is the work on one root.
type settling struct {
	*Explorer
	root analysis.Position
	// lines is the least that the judge shows at the root.
	lines int
	// effort is that of a step's searches in this round.
	effort analysis.Limits
	// visits counts the steps that have taken each move, and turn those that no member has disputed.
	visits map[edge]int
	turn   int
}

// Settle explores from a root until the budget is spent, ctx ends, or the answer is exact. To be stopped is no error.
func (e *Explorer) Settle(ctx context.Context, root analysis.Position, budget time.Duration) error {
	checks := e.planChecks(budget)
	if budget != Endless {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, budget)
		defer cancel()
	}
	began := time.Now()
	err := checks.run(ctx)
	if err == nil && root.Board.HasLegalMove() {
		s := &settling{Explorer: e, root: root, effort: e.Limits, visits: map[edge]int{}}
		settle := s.settle
		if e.Pool != nil {
			settle = s.settleOnPool
		}
		err = settle(ctx, func() time.Duration { return budget - time.Since(began) })
	}
	return unlessStopped(ctx, err)
}

// Watch has every member search one position, for longer and longer, until ctx ends.
func (e *Explorer) Watch(ctx context.Context, at analysis.Position) (err error) {
	s := &settling{Explorer: e, root: at}
	for length := shortestRound / 4; err == nil && at.Board.HasLegalMove(); length = min(2*length, longestRound) {
		began := time.Now()
		err = s.searchRoot(ctx, s.Runner.Members(), analysis.Limits{MoveTime: length}, surveyLines)
		runner.Pause(ctx, min(length, shortestRound/10)-time.Since(began)) // Members answer at once when they see a mate.
	}
	return unlessStopped(ctx, err)
}

func unlessStopped(ctx context.Context, err error) error {
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return nil
	}
	return err
}

func (s *settling) settle(ctx context.Context, left func() time.Duration) error {
	if s.Limits != (analysis.Limits{}) {
		if err := s.searchRoot(ctx, s.Runner.Members(), s.Limits, surveyLines); err != nil {
			return err
		}
		return s.steps(ctx, left())
	}
	for length := range rounds(left) {
		s.effort = analysis.Limits{MoveTime: stepEffort(length)}
		began, due := time.Now(), 0.0
		for _, stage := range stages {
			due += stage.share
			stageLength := max(time.Duration(due*float64(length))-time.Since(began), time.Millisecond)
			if err := stage.work(s, ctx, stageLength); err != nil || s.Tree.Node(s.root).Solved() {
				return err
			}
		}
	}
	return nil
}

// survey has all members search the root at once.
func (s *settling) survey(ctx context.Context, length time.Duration) error {
	return s.searchRoot(ctx, s.Runner.Members(), analysis.Limits{MoveTime: length}, surveyLines)
}

// conclude has the judge alone search the root.
func (s *settling) conclude(ctx context.Context, length time.Duration) error {
	return s.searchRoot(ctx, s.Runner.Members()[:1], analysis.Limits{MoveTime: length}, finalLines)
}

func (s *settling) searchRoot(ctx context.Context, members []string, limits analysis.Limits, lines int) error {
	if err := s.Runner.Run(ctx, analysis.Jobs(members, analysis.Job{At: s.root, Limits: limits, Lines: max(lines, s.lines)})...); err != nil {
		return err
	}
	if node, judge := s.Tree.Node(s.root), s.Runner.Members()[0]; node.Opinion(judge) == nil && !node.Solved() {
		return fmt.Errorf("%s cannot search this position: it %w", judge, s.Runner.Fault(judge))
	}
	return nil
}

// compare has the judge search the positions after the root's most doubtful moves, for long enough
// that those searches count beside its long one of the root.
func (s *settling) compare(ctx context.Context, length time.Duration) error {
	const searches = 3
	began, tried := time.Now(), map[board.Move]bool{}
	for left := length; left > length/(2*searches); left = length - time.Since(began) {
		node := s.Tree.Node(s.root)
		var next value.Move
		for _, move := range node.Moves {
			if move.Ending == value.Ongoing && !tried[move.Move] && s.doubt(node, move) > s.doubt(node, next) {
				next = move
			}
		}
		if s.doubt(node, next) == 0 {
			return s.steps(ctx, left)
		}
		tried[next.Move] = true
		job := analysis.Job{At: s.root.After(next.Move), Member: s.Runner.Members()[0], Limits: analysis.Limits{MoveTime: min(length/searches, left)}}
		if err := s.Runner.Run(ctx, job); err != nil {
			return err
		}
	}
	return nil
}

// doubt ranks the root's moves by their need of a long search: first those without a value, then those that a member stands up for.
func (s *settling) doubt(node *value.Node, move value.Move) int {
	switch {
	case move.Move == board.NoMove || move.BackedUp:
		return 0
	case !move.Known:
		return 3
	case s.defender(node, move) != "":
		return 2
	default:
		return 0
	}
}

// disagreement is the least lead, in Win%, at which two scores count as different opinions.
const disagreement = 3

func exceeds(score, other analysis.Score) bool { return marks.Lead(score, other) > disagreement }
