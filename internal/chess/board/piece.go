// Package board holds the rules of chess and Chess960: positions, legal moves, their
// notations (FEN, UCI, SAN) and the ways that a game ends.
//
// A [Position] is a small value that is copied to make a move. Generating, checking and
// making moves allocates nothing.
package board

// Color is one of the two sides.
type Color uint8

// The sides.
const (
	White Color = iota
	Black
)

// Other returns the opponent.
func (c Color) Other() Color { return c ^ 1 }

// String returns "White" or "Black".
func (c Color) String() string {
	if c == White {
		return "White"
	}
	return "Black"
}

// PieceType is a piece without its colour.
type PieceType uint8

// The types of piece.
const (
	Pawn PieceType = iota
	Knight
	Bishop
	Rook
	Queen
	King
	NoPieceType
)

// Piece is a coloured piece: twice its type, plus its colour.
type Piece uint8

// NoPiece stands on an empty square. Its type is NoPieceType, and every real piece is less.
const NoPiece = Piece(NoPieceType) << 1

// pieceLetters holds each piece's FEN letter at the piece's own index.
const pieceLetters = "PpNnBbRrQqKk."

// NewPiece returns the piece of a colour and type.
func NewPiece(c Color, t PieceType) Piece { return Piece(t)<<1 | Piece(c) }

// Color returns the piece's side.
func (p Piece) Color() Color { return Color(p & 1) }

// Type returns the piece's type.
func (p Piece) Type() PieceType { return PieceType(p >> 1) }

// String returns the piece's FEN letter, or "." for NoPiece.
func (p Piece) String() string { return pieceLetters[p : p+1] }
