package repertoire

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/chess/board"
)

// mostPasses bounds how often the file is gone through. A pass after the first makes few searches.
const mostPasses = 4

// neighbours is how many positions in a row go to one of a pool's workers.
const neighbours = 12

// Checker checks a file.
type Checker struct {
	*File
	Reviewer *review.Reviewer
	// Searches counts those that the members have made, and those that the store has answered.
	Searches func() (made, reused int)
	// Progress, if set, is told how many of the positions are done in a pass, which counts from 1.
	Progress func(pass, done, of int)

	// mu is held to tell of progress, and to look in likely. That has what the model expects in each of the opponent's positions.
	mu     sync.Mutex
	likely map[*Position]map[board.Move]float64
}

// Report is what a check has found.
type Report struct {
	*File
	// Checked counts the user's moves that the judge has valued.
	Checked int
	// Mistakes has the worst first, and Gaps the most pressing.
	Mistakes []Mistake
	Gaps     []Gap
}

// Mistake is a move of the user's that deserves a mark.
type Mistake struct {
	At   *Position
	Move Move
	*review.Finding
}

// Check reviews the user's moves and looks for gaps. If that fails, the report has what was done.
func (c *Checker) Check(ctx context.Context) (Report, error) {
	c.likely = map[*Position]map[board.Move]float64{}
	err := c.search(ctx)
	report := c.read()
	for _, m := range report.Mistakes {
		if err == nil {
			err = c.Reviewer.AskModel(ctx, m.At.Path, m.Finding)
		}
	}
	return report, cmp.Or(err, c.Reviewer.Store.Err())
}

// search works back from the ends of the lines, so that the members' hash tables know what follows. A longer
// search of one move changes the values of its neighbours, so it goes on until nothing more is in doubt.
func (c *Checker) search(ctx context.Context) error {
	for pass := 1; pass <= mostPasses; pass++ {
		before, _ := c.Searches()
		if err := c.searchAll(ctx, pass); err != nil {
			return err
		}
		if made, _ := c.Searches(); made == before {
			break
		}
	}
	return nil
}

func (c *Checker) searchAll(ctx context.Context, pass int) error {
	backwards, done := slices.Clone(c.positions), 0
	slices.Reverse(backwards)
	r := c.Reviewer
	return analysis.Spread(ctx, r.Pool, r.Runner, slices.Chunk(backwards, neighbours), func(ctx context.Context, runner analysis.Runner, part []*Position) error {
		for _, at := range part {
			c.mu.Lock()
			if c.Progress != nil {
				c.Progress(pass, done, len(c.positions))
			}
			done++
			c.mu.Unlock()
			if err := c.searchAt(ctx, r.With(runner), at); err != nil {
				return err
			}
		}
		return nil
	})
}

func (c *Checker) searchAt(ctx context.Context, r *review.Reviewer, at *Position) error {
	if !c.usersTurn(at) {
		return c.searchReplies(ctx, r, at)
	}
	for _, move := range at.Moves {
		if err := r.Move(ctx, at.Path.Position(), move.Move); err != nil {
			return err
		}
	}
	return nil
}

// read returns what the store shows.
func (c *Checker) read() Report {
	report, tree, members := Report{File: c.File}, c.Reviewer.Tree, c.Reviewer.Runner.Members()
	for _, at := range c.positions {
		if !c.usersTurn(at) {
			report.Gaps = append(report.Gaps, c.gapsAt(at)...)
			continue
		}
		for _, move := range at.Moves {
			node := tree.Node(at.Path.Position(), move.Move)
			mark, known := review.Mark(node, move.Move)
			if !known {
				continue
			}
			if report.Checked++; mark.Judgement != marks.Sound {
				report.Mistakes = append(report.Mistakes, Mistake{at, move, review.Assess(tree, node, move.Move, members...)})
			}
		}
	}
	for i := range report.Gaps {
		c.suggestAnswer(&report.Gaps[i])
	}
	slices.SortStableFunc(report.Mistakes, func(a, b Mistake) int { return cmp.Compare(b.Loss, a.Loss) })
	slices.SortStableFunc(report.Gaps, morePressing)
	return report
}
