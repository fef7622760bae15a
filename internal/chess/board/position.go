package board

// Position is a legal position. Get one from [Start], [Start960] or [ParseFEN]: the zero value
// is not a position. Positions are comparable, and assigning one copies it.
type Position struct {
	Placement

	castlers Bitboard // the rooks that may still castle
	checkers Bitboard
	pinned   Bitboard // the mover's pieces that shield its king

	key       uint64
	pawnKey   uint64
	pieceKeys [2]uint64

	fullmove  int32
	halfmove  uint16
	enPassant Square // set only if the capture is legal
	side      Color
}

// SideToMove returns whose turn it is.
func (p *Position) SideToMove() Color { return p.side & 1 }

// InCheck reports whether the side to move is in check.
func (p *Position) InCheck() bool { return p.checkers != 0 }

// HalfmoveClock counts the plies since the last capture or pawn move.
func (p *Position) HalfmoveClock() int { return int(p.halfmove) }

// WithoutClock returns the position with a halfmove clock of zero.
func (p *Position) WithoutClock() Position {
	bare := *p
	bare.halfmove = 0
	return bare
}

// FullmoveNumber is the number of the move to be played, from 1.
func (p *Position) FullmoveNumber() int { return int(p.fullmove) }

// Key is a Zobrist hash of all that makes positions the same under the repetition rule.
// It is the same in every run.
func (p *Position) Key() uint64 { return p.key }

// PawnKey is a hash of the pawns alone.
func (p *Position) PawnKey() uint64 { return p.pawnKey }

// NonPawnKey is a hash of one side's pieces other than pawns.
func (p *Position) NonPawnKey(c Color) uint64 { return p.pieceKeys[c&1] }

// HasCastlingRights reports whether either side may still castle.
func (p *Position) HasCastlingRights() bool { return p.castlers != 0 }

// IsChess960 reports whether a castling right belongs to a king or rook off its usual square,
// so that only an engine in Chess960 mode can play the position.
func (p *Position) IsChess960() bool {
	for rooks := p.castlers; rooks != 0; {
		rook := rooks.Pop()
		if !(onFileA | onFileH).Has(rook) || p.King(p.PieceAt(rook).Color()).File() != fileE {
			return true
		}
	}
	return false
}

// Captured returns the type of the piece that m takes, or NoPieceType.
func (p *Position) Captured(m Move) PieceType {
	switch m & kindMask {
	case kindEnPassant:
		return Pawn
	case kindCastling:
		return NoPieceType
	default:
		return p.PieceAt(m.To()).Type()
	}
}

// IsCapture reports whether m takes a piece.
func (p *Position) IsCapture(m Move) bool { return p.Captured(m) != NoPieceType }

// IsNoisy reports whether m captures or promotes. Every other move is quiet.
func (p *Position) IsNoisy(m Move) bool {
	return m&(kindPromotion|kindEnPassant) != 0 || p.ByColor(p.side.Other()).Has(m.To())
}

// attacked reports whether the side not to move would attack s if only occupied blocked it.
func (p *Position) attacked(s Square, occupied Bitboard) bool {
	them := p.ByColor(p.side.Other())
	steppers := PawnAttacks(p.side, s)&p.byType[Pawn] | KnightAttacks(s)&p.byType[Knight] | KingAttacks(s)&p.byType[King]
	return them&(steppers|BishopAttacks(s, occupied)&p.Diagonal()|RookAttacks(s, occupied)&p.Straight()) != 0
}
