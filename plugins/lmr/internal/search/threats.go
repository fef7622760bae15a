package search

import "github.com/quorum/quorum/internal/chess/board"

// threats are the squares that the side not to move attacks.
type threats struct {
	all board.Bitboard
	// byLesser holds, for each type of piece, the squares that a cheaper piece attacks.
	byLesser [8]board.Bitboard
}

func (t *threats) find(p *board.Position) {
	them, occupied := p.SideToMove().Other(), p.Occupied()

	attacked := p.AttackedByPawns(them)
	t.byLesser[board.Knight], t.byLesser[board.Bishop] = attacked, attacked

	for knights := p.Pieces(them, board.Knight); knights != 0; knights &= knights - 1 {
		attacked |= board.KnightAttacks(knights.First())
	}
	for bishops := p.Pieces(them, board.Bishop); bishops != 0; bishops &= bishops - 1 {
		attacked |= board.BishopAttacks(bishops.First(), occupied)
	}
	t.byLesser[board.Rook] = attacked

	for rooks := p.Pieces(them, board.Rook); rooks != 0; rooks &= rooks - 1 {
		attacked |= board.RookAttacks(rooks.First(), occupied)
	}
	t.byLesser[board.Queen] = attacked

	for queens := p.Pieces(them, board.Queen); queens != 0; queens &= queens - 1 {
		attacked |= board.BishopAttacks(queens.First(), occupied) | board.RookAttacks(queens.First(), occupied)
	}
	t.all = attacked | board.KingAttacks(p.King(them))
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
