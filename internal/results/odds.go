package results

import (
	"errors"

	"github.com/quorum/quorum/internal/chess/board"
)

// Odds names the piece that side A plays every game without. It is empty in a level match.
type Odds string

// oddsPieces are those that custom takes off the board: the f-pawn, and the queen's knight and rook.
var oddsPieces = map[Odds]struct {
	piece board.PieceType
	home  board.Square
}{
	"pawn":   {board.Pawn, board.NewSquare(5, 1)},
	"knight": {board.Knight, board.NewSquare(1, 0)},
	"rook":   {board.Rook, board.NewSquare(0, 0)},
	"queen":  {board.Queen, board.NewSquare(3, 0)},
}

// ParseOdds reads the name of a piece.
func ParseOdds(text string) (Odds, error) {
	if _, known := oddsPieces[Odds(text)]; !known {
		return "", errors.New("want pawn, knight, rook or queen")
	}
	return Odds(text), nil
}

// Piece returns the piece that a colour gives, and the square that it starts on.
func (o Odds) Piece(giver board.Color) (board.Piece, board.Square) {
	given := oddsPieces[o]
	return board.NewPiece(giver, given.piece), given.home.Relative(giver)
}
