package board

// Move is a move in sixteen bits. Castling is held as the king taking its own rook.
type Move uint16

// NoMove is the absence of a move.
const NoMove Move = 0

// The top four bits of a move give its kind. A promotion adds its piece's distance from a knight.
const (
	kindShift          = 12
	kindMask      Move = 15 << kindShift
	kindCastling  Move = 1 << kindShift
	kindEnPassant Move = 2 << kindShift
	kindPromotion Move = 4 << kindShift
	lastKind           = kindPromotion | Move(Queen-Knight)<<kindShift
	squarePairs        = 1 << kindShift
)

func newMove(from, to Square) Move { return Move(from) | Move(to)<<6 }

func (m Move) promotingTo(t PieceType) Move { return m | kindPromotion | Move(t-Knight)<<kindShift }

// From returns the square that the piece leaves.
func (m Move) From() Square { return Square(m & 63) }

// To returns the square that the piece reaches or, for castling, the rook's starting square.
func (m Move) To() Square { return Square(m >> 6 & 63) }

// IsCastling reports whether the move castles.
func (m Move) IsCastling() bool { return m&kindMask == kindCastling }

// IsEnPassant reports whether the move captures en passant.
func (m Move) IsEnPassant() bool { return m&kindMask == kindEnPassant }

// IsPromotion reports whether the move promotes a pawn.
func (m Move) IsPromotion() bool { return m&kindPromotion != 0 }

// Promotion returns what the pawn becomes, or NoPieceType.
func (m Move) Promotion() PieceType {
	if !m.IsPromotion() {
		return NoPieceType
	}
	return Knight + PieceType(m>>kindShift&3)
}

// CastlingTargets returns where a castling move puts the king and the rook.
func (m Move) CastlingTargets() (king, rook Square) {
	rankStart := m.From() & 56
	if m.To() > m.From() {
		return rankStart + fileG, rankStart + fileF
	}
	return rankStart + fileC, rankStart + fileD
}

// EnPassantVictim returns the square of the pawn that an en passant move captures.
func (m Move) EnPassantVictim() Square { return m.To() ^ 8 }

// MaxMoves is more than the number of moves in any position.
const MaxMoves = 288

// MoveList holds a position's moves without allocating. The zero value is empty.
type MoveList struct {
	n     int
	moves [MaxMoves]Move
}

// Len returns the number of moves.
func (l *MoveList) Len() int { return l.n }

// Moves returns the moves. The slice shares the list's memory.
func (l *MoveList) Moves() []Move { return l.moves[:l.n] }

// Clear empties the list.
func (l *MoveList) Clear() { l.n = 0 }

func (l *MoveList) add(m Move) {
	l.moves[l.n] = m
	l.n++
}

// addFrom adds a piece's moves to each of targets.
func (l *MoveList) addFrom(from Square, targets Bitboard) {
	n := l.n
	for ; targets != 0; targets &= targets - 1 {
		l.moves[n] = newMove(from, targets.First())
		n++
	}
	l.n = n
}

// addSteps adds the pawn moves that reach targets by one same step.
func (l *MoveList) addSteps(step int, targets Bitboard) {
	n := l.n
	for ; targets != 0; targets &= targets - 1 {
		to := targets.First()
		l.moves[n] = newMove(to-Square(step), to)
		n++
	}
	l.n = n
}

// addPromotions is addSteps for pawns that reach the last rank.
func (l *MoveList) addPromotions(step int, targets Bitboard) {
	for targets != 0 {
		to := targets.Pop()
		for t := Queen; t >= Knight; t-- {
			l.add(newMove(to-Square(step), to).promotingTo(t))
		}
	}
}
