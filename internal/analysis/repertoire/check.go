package repertoire

import (
	"cmp"
	"context"
	"slices"

	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/chess/board"
)

// mostPasses bounds how often the file is gone through. A pass after the first makes few searches.
const mostPasses = 4

// Checker checks a file.
type Checker struct {
	*File
	Reviewer *review.Reviewer
	// Searches counts those that the members have made, and those that the store has answered.
	Searches func() (made, reused int)
	// Progress, if set, is told how many of the positions are done in a pass, which counts from 1.
	Progress func(pass, done, of int)

	// likely has what the model expects in each of the opponent's positions.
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
		for i, at := range slices.Backward(c.positions) {
			if c.Progress != nil {
				c.Progress(pass, len(c.positions)-1-i, len(c.positions))
			}
			if err := c.searchAt(ctx, at); err != nil {
				return err
			}
		}
		if made, _ := c.Searches(); made == before {
			break
		}
	}
	return nil
}

func (c *Checker) searchAt(ctx context.Context, at *Position) error {
	if !c.usersTurn(at) {
		return c.searchReplies(ctx, at)
	}
	for _, move := range at.Moves {
		if err := c.Reviewer.Move(ctx, at.Path.Position(), move.Move); err != nil {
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
