package board

// Position is a legal position. Get one from [Start], [Start960] or [ParseFEN]: the zero value
// is not a position. Positions are comparable, and assigning one copies it.
type Position struct {
	byType  [8]Bitboard // eight long, so that a masked index needs no bounds check
	byColor [2]Bitboard
	squares [64]Piece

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

// PieceAt returns the piece on s, or NoPiece.
func (p *Position) PieceAt(s Square) Piece { return p.squares[s&63] }

// Occupied returns the squares of all pieces.
func (p *Position) Occupied() Bitboard { return p.byColor[White] | p.byColor[Black] }

// ByColor returns the squares of one side's pieces.
func (p *Position) ByColor(c Color) Bitboard { return p.byColor[c&1] }

// ByType returns the squares of both sides' pieces of one type.
func (p *Position) ByType(t PieceType) Bitboard { return p.byType[t&7] }

// Pieces returns the squares of one side's pieces of one type.
func (p *Position) Pieces(c Color, t PieceType) Bitboard { return p.byColor[c&1] & p.byType[t&7] }

// King returns the square of a side's king.
func (p *Position) King(c Color) Square { return p.Pieces(c, King).First() }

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

// Diagonal returns both sides' bishops and queens.
func (p *Position) Diagonal() Bitboard { return p.byType[Bishop] | p.byType[Queen] }

// Straight returns both sides' rooks and queens.
func (p *Position) Straight() Bitboard { return p.byType[Rook] | p.byType[Queen] }

// AttackersTo returns both sides' pieces that would attack s if only occupied blocked them.
func (p *Position) AttackersTo(s Square, occupied Bitboard) Bitboard {
	return PawnAttacks(White, s)&p.Pieces(Black, Pawn) |
		PawnAttacks(Black, s)&p.Pieces(White, Pawn) |
		KnightAttacks(s)&p.byType[Knight] |
		KingAttacks(s)&p.byType[King] |
		BishopAttacks(s, occupied)&p.Diagonal() |
		RookAttacks(s, occupied)&p.Straight()
}

// AttackedByPawns returns the squares that a side's pawns attack.
func (p *Position) AttackedByPawns(c Color) Bitboard {
	ahead := p.Pieces(c, Pawn).shift(forward(c))
	return ahead&^onFileA>>1 | ahead&^onFileH<<1
}

// attacked reports whether the side not to move would attack s if only occupied blocked it.
func (p *Position) attacked(s Square, occupied Bitboard) bool {
	them := p.ByColor(p.side.Other())
	steppers := PawnAttacks(p.side, s)&p.byType[Pawn] | KnightAttacks(s)&p.byType[Knight] | KingAttacks(s)&p.byType[King]
	return them&(steppers|BishopAttacks(s, occupied)&p.Diagonal()|RookAttacks(s, occupied)&p.Straight()) != 0
}
