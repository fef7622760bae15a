package review

import (
	"context"
	"math"
	"slices"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
)

// A level is one look at a move.
type level struct {
	// share is its part of the limit's time and nodes. A depth is no budget to share out, so plies are added to that.
	share float64
	plies int
	// A move gets this look if its loss so far is within these bounds.
	leastLoss, mostLoss float64
}

// levels cost about the limit for each move of an amateurs' game. The second looks at all that might
// be marked, and the third at what is then still close to the least loss for a mark.
var levels = []level{
	{share: 0.15},
	{share: 0.5, plies: 1, leastLoss: 1.5, mostLoss: math.Inf(1)},
	{share: 2, plies: 2, leastLoss: 2.8, mostLoss: 7},
}

func (r *Reviewer) limits(level int) analysis.Limits {
	if r.Fixed {
		return r.Limits
	}
	limits := r.Limits.Times(levels[level].share)
	if limits.Depth > 0 {
		limits.Depth += levels[level].plies
	}
	return limits
}

// plan remembers the searches that it has asked for, and asks for none twice.
type plan struct {
	*Reviewer
	// levels has each position's highest, and widened those that have been searched for a second line.
	levels   map[uint64]int
	widened  map[uint64]bool
	searches int
}

func (r *Reviewer) newPlan() *plan {
	return &plan{Reviewer: r, levels: map[uint64]int{}, widened: map[uint64]bool{}}
}

// move searches a move for longer as long as it is in doubt.
func (p *plan) move(ctx context.Context, at analysis.Position, played board.Move) error {
	next := at.After(played)
	if err := p.raise(ctx, 0, next, at); err != nil {
		return err
	}
	for level := 1; level < len(levels) && p.inDoubt(at, played, level); level++ {
		// The move's own search may clear it, and then there is no need to look for a better one.
		if err := p.raise(ctx, level, next); err != nil || !p.inDoubt(at, played, level) {
			return err
		}
		if err := p.raise(ctx, level, at); err != nil {
			return err
		}
		if err := p.compare(ctx, at, played); err != nil {
			return err
		}
	}
	return nil
}

// compare searches the position after a move, and those after the moves that may be better, with the same effort.
func (p *plan) compare(ctx context.Context, at analysis.Position, played board.Move) error {
	level := max(p.levels[at.Key()], p.levels[at.After(played).Key()])
	for before := -1; before != p.searches; {
		before = p.searches
		node := p.Tree.Node(at, played)
		if Fell(node) && !p.widened[at.Key()] {
			p.widened[at.Key()], p.searches = true, p.searches+1
			if err := p.search(ctx, at, p.limits(level), max(p.Lines, 2)); err != nil {
				return err
			}
			continue
		}
		for _, move := range p.betterMoves(node, played) {
			if err := p.raise(ctx, level, at.After(played), at.After(move)); err != nil {
				return err
			}
		}
	}
	return nil
}

// raise searches positions at a level, unless they have had that.
func (p *plan) raise(ctx context.Context, level int, positions ...analysis.Position) error {
	for _, at := range positions {
		if had, searched := p.levels[at.Key()]; searched && had >= level {
			continue
		}
		p.levels[at.Key()], p.searches = level, p.searches+1
		if err := p.search(ctx, at, p.limits(level), p.Lines); err != nil {
			return err
		}
	}
	return nil
}

// inDoubt reports whether a move deserves a level.
func (p *plan) inDoubt(at analysis.Position, played board.Move, level int) bool {
	node := p.Tree.Node(at, played)
	mark, known := Mark(node, played)
	switch {
	case !known:
		return level == 1 // A search has ended with only a bound.
	case node.Solved() && node.Move(played).Ending != value.Ongoing, len(analysis.LegalMoves(&at.Board)) == 1:
		return false
	case level == 1 && (Fell(node) || len(p.betterMoves(node, played)) > 0):
		return true
	case level == 1 && played != node.Moves[0].Move && mateIsNear(node.Moves[0].Score, node.Move(played).Score):
		return true
	default:
		return levels[level].leastLoss <= mark.Loss && mark.Loss < levels[level].mostLoss
	}
}

// mateIsNear reports whether a longer search may well find a mate that a move loses or allows.
func mateIsNear(best, played analysis.Score) bool {
	const decided = 550
	return played.IsMate() != best.IsMate() || !played.IsMate() && max(played, -played) >= decided
}

// betterMoves lists the judge's best move if it would mark the one played, and the move of each other member that would mark it.
func (p *plan) betterMoves(node *value.Node, played board.Move) (moves []board.Move) {
	if mark, _ := Mark(node, played); mark.Judgement != marks.Sound {
		moves = append(moves, node.Moves[0].Move)
	}
	for _, own := range node.Opinions {
		best, scored := own.Best()
		line, known := p.Tree.Verdict(own.Engine, node.At, played)
		if !scored || !known || best.PV[0] == played || !slices.Contains(p.Runner.Members(), own.Member) {
			continue
		}
		if marks.Judge(p.Tree.OnJudgesScale(best.Score, own.Engine), p.Tree.OnJudgesScale(line.Score, own.Engine)).Judgement != marks.Sound {
			moves = append(moves, best.PV[0])
		}
	}
	return moves
}
