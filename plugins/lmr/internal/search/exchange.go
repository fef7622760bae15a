package search

import "github.com/quorum/quorum/internal/chess/board"

// pieceValue is the textbook scale, by type. Kings and empty squares are worth nothing.
var pieceValue = [8]Score{board.Pawn: 100, board.Knight: 300, board.Bishop: 300, board.Rook: 500, board.Queen: 900}

// materialGain is what a move wins before any recapture.
func materialGain(p *board.Position, m board.Move) Score {
	gain := pieceValue[p.Captured(m)&7]
	if m.IsPromotion() {
		gain += pieceValue[m.Promotion()&7] - pieceValue[board.Pawn]
	}
	return gain
}

// seeIsAtLeast is static exchange evaluation: whether m wins at least threshold once both sides have made every
// capture on its square that pays, cheapest piece first. Pins are ignored.
func seeIsAtLeast(p *board.Position, m board.Move, threshold Score) bool {
	if m.IsCastling() {
		return threshold <= 0
	}
	to, exposed := m.To(), p.PieceAt(m.From()).Type()
	if m.IsPromotion() {
		exposed = m.Promotion()
	}
	// surplus is how far the side that has just captured stands beyond what it needs.
	surplus := materialGain(p, m) - threshold
	if surplus < 0 || surplus >= pieceValue[exposed&7] {
		return surplus >= 0
	}

	occupied := p.Occupied() &^ m.From().Bitboard()
	if m.IsEnPassant() {
		occupied &^= m.EnPassantVictim().Bitboard()
	}
	attackers := p.AttackersTo(to, occupied) & occupied
	leader := p.SideToMove()
	for {
		takers := attackers & p.ByColor(leader.Other())
		if takers == 0 {
			break
		}
		taker := board.Pawn
		for takers&p.ByType(taker) == 0 {
			taker++
		}
		if taker == board.King && attackers&p.ByColor(leader) != 0 {
			break
		}
		// The mover needs to reach the threshold and the other side to pass it: hence the 1.
		leader, surplus, exposed = leader.Other(), pieceValue[exposed&7]-surplus-1, taker
		if surplus >= pieceValue[exposed&7] {
			break
		}
		occupied &^= (takers & p.ByType(taker)).First().Bitboard()
		attackers |= board.BishopAttacks(to, occupied)&p.Diagonal() | board.RookAttacks(to, occupied)&p.Straight()
		attackers &= occupied
	}
	return leader == p.SideToMove()
}
