package search

import (
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

// threats are the squares that the side not to move attacks.
type threats struct {
	all board.Bitboard
	// byLesser holds, for each type of piece, the squares that a cheaper piece attacks.
	byLesser [8]board.Bitboard
}

// find takes them from the network's inputs.
func (t *threats) find(in *nnue.Inputs, them board.Color) {
	attacked := in.Attacks(them, board.Pawn)
	t.byLesser[board.Knight], t.byLesser[board.Bishop] = attacked, attacked
	attacked |= in.Attacks(them, board.Knight) | in.Attacks(them, board.Bishop)
	t.byLesser[board.Rook] = attacked
	attacked |= in.Attacks(them, board.Rook)
	t.byLesser[board.Queen] = attacked
	t.all = attacked | in.Attacks(them, board.Queen) | in.Attacks(them, board.King)
}

// winAPiece reports whether one of the mover's pieces, pawns aside, is attacked by a cheaper one,
// or attacked and unguarded.
func (t *threats) winAPiece(p *board.Position) bool {
	own := p.ByColor(p.SideToMove())
	for pieces := t.all & own &^ (p.ByType(board.Pawn) | p.ByType(board.King)); pieces != 0; pieces &= pieces - 1 {
		square := pieces.First()
		if t.byLesser[p.PieceAt(square).Type()&7].Has(square) || p.AttackersTo(square, p.Occupied())&own == 0 {
			return true
		}
	}
	return false
}

// checkingSquares returns, for each type of piece, the squares from which it would give check.
func checkingSquares(p *board.Position) [8]board.Bitboard {
	them := p.SideToMove().Other()
	king := p.King(them)
	diagonal, straight := board.BishopAttacks(king, p.Occupied()), board.RookAttacks(king, p.Occupied())
	return [8]board.Bitboard{
		board.Pawn:   board.PawnAttacks(them, king),
		board.Knight: board.KnightAttacks(king),
		board.Bishop: diagonal,
		board.Rook:   straight,
		board.Queen:  diagonal | straight,
	}
}
