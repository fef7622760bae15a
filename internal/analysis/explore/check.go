package explore

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
)

const (
	// checkShare is the most of a budget that goes to the user's own moves, before anything else.
	checkShare = 0.8
	// A move's check takes from leastCheck to mostCheck on average, and no more than a part in fewestChecks of the time.
	leastCheck, mostCheck = 50 * time.Millisecond, time.Minute
	fewestChecks          = 20
	// endlessChecks is the time for checks within an endless budget.
	endlessChecks = 20 * time.Second
	worstFew      = 20
)

// Audit is how the user's moves have fared, in the whole store.
type Audit struct {
	// Moves counts them, and Checked those that the judge has valued.
	Moves, Checked int
	// Mistakes are the marked ones, the worst first.
	Mistakes []Mistake

	unchecked map[store.MoveID]bool
}

// Mistake is a move of the user's that deserves a mark.
type Mistake struct {
	store.UserMove
	*review.Finding
	// Line is the user's line that ends with the move. Only the worst few mistakes have one.
	Line *analysis.Path
}

// Check marks a move of the user's, and reports whether enough is known to do so.
func Check(node *value.Node, move board.Move) (marks.Mark, bool) {
	mark, known := review.Mark(node, move)
	// The judge may have chosen the move itself, found it bad, and not yet looked for another.
	unanswered := known && mark.Judgement == marks.Sound && review.Fell(node) && node.Widest.MultiPV == 1 && len(analysis.LegalMoves(&node.At.Board)) > 1
	return mark, known && !unanswered
}

// Audit reads what is known of the user's moves. It searches nothing.
func (e *Explorer) Audit() Audit {
	audit := Audit{Moves: e.Store.CountUserMoves(), unchecked: map[store.MoveID]bool{}}
	for batch := range e.Store.UserMoves() {
		for _, move := range batch {
			node := e.Tree.Node(move.At.Position())
			mark, checked := Check(node, move.Move)
			if !checked {
				audit.unchecked[move.ID] = true
				continue
			}
			if audit.Checked++; mark.Judgement != marks.Sound {
				audit.Mistakes = append(audit.Mistakes, Mistake{UserMove: move, Finding: review.Assess(e.Tree, node, move.Move)})
			}
		}
	}
	slices.SortStableFunc(audit.Mistakes, func(a, b Mistake) int { return cmp.Compare(b.Loss, a.Loss) })
	for i, m := range audit.Mistakes[:min(len(audit.Mistakes), worstFew)] {
		audit.Mistakes[i].Line = e.Store.LineTo(m.UserMove)
	}
	return audit
}

// checks are the reviews that the user's moves get within one budget.
type checks struct {
	review.Reviewer
	unchecked map[store.MoveID]bool
	length    time.Duration
}

func (e *Explorer) planChecks(budget time.Duration) *checks {
	audit := e.Audit()
	c := &checks{unchecked: audit.unchecked, length: time.Duration(checkShare * float64(budget))}
	if budget == Endless {
		c.length = endlessChecks
	}
	c.Reviewer = review.Reviewer{Runner: e.Runner, Pool: e.Pool, Store: e.Store, Tree: e.Tree, Limits: e.Limits, Fixed: e.Limits != analysis.Limits{}}
	if !c.Fixed {
		c.Limits.MoveTime = min(max(c.length/time.Duration(max(2*audit.Moves, fewestChecks)), leastCheck), mostCheck)
	}
	return c
}

// run reviews the moves that have no value yet, and then those whose searches may have been shorter than today's.
func (c *checks) run(ctx context.Context) error {
	began := time.Now()
	inTime := func() bool { return time.Since(began) < c.length }
	for _, unchecked := range []bool{true, false} {
		batches := func(yield func([]store.UserMove) bool) {
			for batch := range c.Store.UserMoves() {
				batch = slices.DeleteFunc(batch, func(move store.UserMove) bool { return c.unchecked[move.ID] != unchecked })
				if !inTime() || len(batch) > 0 && !yield(batch) {
					return
				}
			}
		}
		err := analysis.Spread(ctx, c.Pool, c.Runner, batches, func(ctx context.Context, runner analysis.Runner, batch []store.UserMove) (err error) {
			for _, move := range slices.Backward(batch) { // so that the hash table knows what follows
				if err == nil && inTime() {
					err = c.With(runner).Move(ctx, move.At.Position(), move.Move)
				}
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
