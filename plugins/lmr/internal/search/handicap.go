package search

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/quorum/quorum/internal/chess/board"
)

// handicapHashMB is room for all that the longest handicapped search finds.
const handicapHashMB = 2

// Handicap makes a searcher a weaker player: one that sees less far and misjudges what it sees,
// and then plays the move that it thinks best. The zero value is full strength.
type Handicap struct {
	// Sight is the number of nodes that it looks at for each line.
	Sight int64
	// Misjudgement is the most by which it is wrong about the worth of a piece on a square.
	Misjudgement Score
}

// searchHandicapped hands a search to a searcher with one thread, no endgame tables and a small,
// empty hash table of its own. So the move depends on the game alone, and teammates neither help
// it nor take on its errors.
func (s *Searcher) searchHandicapped(ctx context.Context, game *board.Game, limits Limits, report func(Progress)) (Result, error) {
	if s.weaker == nil {
		s.weaker = New()
		s.weaker.team.SetHash(handicapHashMB)
	}
	o := &s.weaker.Options
	*o = s.Options
	o.Handicap, o.Threads, o.Tables = Handicap{}, 1, nil
	// The errors last as long as the pawns stand, so that a wrong plan is followed for some moves.
	o.prejudices = newPrejudices(s.Options.Handicap.Misjudgement, game.Position().PawnKey())

	sight := s.Options.Handicap.Sight * int64(min(o.MultiPV, len(rootMoves(game.Position(), limits.Moves))))
	limits.Nodes = min(cmp.Or(limits.Nodes, sight), sight)
	if limits.Clock != nil { // Saving time would make a slow machine play worse than a fast one.
		hard := max(newBudget(*limits.Clock, &o.Tuning).hard, 1)
		limits.MoveTime, limits.Clock = min(cmp.Or(limits.MoveTime, hard), hard), nil
	}
	s.weaker.Clear()
	return s.weaker.Search(ctx, game, limits, report)
}

// prejudices are a player's errors about each side's pieces on each square, in that side's favour.
type prejudices [2][board.King + 1][64]Score

// newPrejudices returns errors of up to a size, either way. They follow from the seed.
func newPrejudices(size Score, seed uint64) *prejudices {
	var all prejudices
	source := rand.NewPCG(seed, seed)
	for side := range all {
		for piece := range all[side] {
			for square := range all[side][piece] {
				all[side][piece][square] = Score(source.Uint64()%uint64(2*size+1)) - size
			}
		}
	}
	return &all
}

// about returns the error about a position, for the side to move.
func (all *prejudices) about(p *board.Position) Score {
	var sums [2]Score
	for pieces := p.Occupied(); pieces != 0; {
		square := pieces.Pop()
		piece := p.PieceAt(square)
		sums[piece.Color()] += all[piece.Color()][piece.Type()][square]
	}
	return sums[p.SideToMove()] - sums[p.SideToMove().Other()]
}
