package board

import "slices"

// Placement is where the pieces stand, whether or not a game could have them there.
type Placement struct {
	byType  [8]Bitboard // eight long, so that a masked index needs no bounds check
	byColor [2]Bitboard
	squares [64]Piece
}

var emptyBoard = Placement{squares: [64]Piece(slices.Repeat([]Piece{NoPiece}, 64))}

// EmptyBoard returns the placement with no piece.
func EmptyBoard() Placement { return emptyBoard }

// Place puts a piece on an empty square. It is not for the placement of a [Position].
func (p *Placement) Place(piece Piece, s Square) {
	p.squares[s&63] = piece
	p.byType[piece.Type()&7] |= s.Bitboard()
	p.byColor[piece.Color()&1] |= s.Bitboard()
}

// Differences returns the squares whose piece, or lack of one, is not the same in q.
func (p *Placement) Differences(q *Placement) Bitboard {
	a, b := &p.byType, &q.byType
	return (p.byColor[White] ^ q.byColor[White]) | (p.byColor[Black] ^ q.byColor[Black]) | (a[Pawn] ^ b[Pawn]) |
		(a[Knight] ^ b[Knight]) | (a[Bishop] ^ b[Bishop]) | (a[Rook] ^ b[Rook]) | (a[Queen] ^ b[Queen])
}

// PieceAt returns the piece on s, or NoPiece.
func (p *Placement) PieceAt(s Square) Piece { return p.squares[s&63] }

// Squares returns the piece on each square. The caller must not change them.
func (p *Placement) Squares() *[64]Piece { return &p.squares }

// Occupied returns the squares of all pieces.
func (p *Placement) Occupied() Bitboard { return p.byColor[White] | p.byColor[Black] }

// ByColor returns the squares of one side's pieces.
func (p *Placement) ByColor(c Color) Bitboard { return p.byColor[c&1] }

// ByType returns the squares of both sides' pieces of one type.
func (p *Placement) ByType(t PieceType) Bitboard { return p.byType[t&7] }

// Pieces returns the squares of one side's pieces of one type.
func (p *Placement) Pieces(c Color, t PieceType) Bitboard { return p.byColor[c&1] & p.byType[t&7] }

// King returns the square of a side's king.
func (p *Placement) King(c Color) Square { return p.Pieces(c, King).First() }

// Diagonal returns both sides' bishops and queens.
func (p *Placement) Diagonal() Bitboard { return p.byType[Bishop] | p.byType[Queen] }

// Straight returns both sides' rooks and queens.
func (p *Placement) Straight() Bitboard { return p.byType[Rook] | p.byType[Queen] }

// AttackersTo returns both sides' pieces that would attack s if only occupied blocked them.
func (p *Placement) AttackersTo(s Square, occupied Bitboard) Bitboard {
	return PawnAttacks(White, s)&p.Pieces(Black, Pawn) |
		PawnAttacks(Black, s)&p.Pieces(White, Pawn) |
		KnightAttacks(s)&p.byType[Knight] |
		KingAttacks(s)&p.byType[King] |
		BishopAttacks(s, occupied)&p.Diagonal() |
		RookAttacks(s, occupied)&p.Straight()
}

// AttackedByPawns returns the squares that a side's pawns attack.
func (p *Placement) AttackedByPawns(c Color) Bitboard {
	ahead := p.Pieces(c, Pawn).shift(forward(c))
	return ahead&^onFileA>>1 | ahead&^onFileH<<1
}
