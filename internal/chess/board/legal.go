package board

// IsLegal reports whether m is a legal move here. It takes any sixteen bits, such as a move
// that a hash table remembers from another position.
func (p *Position) IsLegal(m Move) bool {
	from, to, kind := m.From(), m.To(), m&kindMask
	us, mover, king := p.ByColor(p.side), p.PieceAt(from), p.King(p.side)
	switch {
	case !us.Has(from):
		return false
	case kind == kindCastling:
		return from == king && (p.castlers & us).Has(to) && p.canCastle(m)
	case us.Has(to):
		return false
	case kind == kindEnPassant:
		return mover.Type() == Pawn && to == p.enPassant && PawnAttacks(p.side, from).Has(to) && p.enPassantIsSafe(m)
	case mover.Type() == Pawn:
		return p.pawnReaches(m) && (p.evasions() & p.freedom(king, from)).Has(to)
	case kind != 0:
		return false
	case from == king:
		return KingAttacks(from).Has(to) && !p.attacked(to, p.Occupied()^from.Bitboard())
	default:
		return (Attacks(mover, from, p.Occupied()) & p.evasions() & p.freedom(king, from)).Has(to)
	}
}

// pawnReaches reports whether m is a push or a plain capture that promotes exactly when it must.
func (p *Position) pawnReaches(m Move) bool {
	if kind := m & kindMask; onBackRanks.Has(m.To()) {
		if kind < kindPromotion || kind > lastKind {
			return false
		}
	} else if kind != 0 {
		return false
	}
	step, empty := forward(p.side), ^p.Occupied()
	once := m.From().Bitboard().shift(step) & empty
	twice := (once & relativeRank(p.side, 2)).shift(step) & empty
	return (once | twice | PawnAttacks(p.side, m.From())&p.ByColor(p.side.Other())).Has(m.To())
}

// enPassantIsSafe reports whether the king stands unattacked after the capture m. Two pawns
// leave one rank, so the pins do not tell.
func (p *Position) enPassantIsSafe(m Move) bool {
	victim := m.EnPassantVictim().Bitboard()
	occupied := p.Occupied()&^(m.From().Bitboard()|victim) | m.To().Bitboard()
	return p.AttackersTo(p.King(p.side), occupied)&p.ByColor(p.side.Other())&^victim == 0
}

// canCastle reports whether the way is clear and safe for a king and rook that have the right.
func (p *Position) canCastle(m Move) bool {
	king, rook := m.From(), m.To()
	kingTo, rookTo := m.CastlingTargets()
	others := p.Occupied() &^ (king.Bitboard() | rook.Bitboard())
	kingPath := Between(king, kingTo) | kingTo.Bitboard()
	if p.InCheck() || others&(kingPath|Between(rook, rookTo)|rookTo.Bitboard()) != 0 {
		return false
	}
	for kingPath != 0 {
		if p.attacked(kingPath.Pop(), others) {
			return false
		}
	}
	return true
}
