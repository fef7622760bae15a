package nnue

import (
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
)

// inPlane is a plane as the manual describes it, one square at a time.
func inPlane(position *board.Position, plane int, square board.Square) bool {
	side, piece := board.Color(plane%sides), position.PieceAt(square)
	if plane < kinds {
		attackers := position.AttackersTo(square, position.Occupied()) & position.Pieces(side, board.Piece(plane).Type())
		return piece.Type() != board.King && attackers != 0
	}
	if piece != board.NewPiece(side, board.Pawn) {
		return false
	}
	for pawns := position.ByType(board.Pawn); pawns != 0; {
		other := pawns.Pop()
		own, files := position.PieceAt(other) == piece, max(other.File()-square.File(), square.File()-other.File())
		ahead := other.Relative(side).Rank() > square.Relative(side).Rank()
		if plane < passedPlanes && own && files == 1 || plane >= passedPlanes && !own && files <= 1 && ahead {
			return false
		}
	}
	return true
}

func TestPlanes(t *testing.T) {
	var in Inputs
	in.Set(&parse(t, "3r2k1/p5p1/5n1p/3P4/8/1B5P/5PP1/3R2K1 w - - 0 1").Placement)
	for _, test := range []struct {
		name  string
		plane int
		want  string
	}{
		{"White's pawns", int(board.NewPiece(board.White, board.Pawn)), "h3"},
		{"White's bishop", int(board.NewPiece(board.White, board.Bishop)), "d1d5"},
		{"White's rook, which guards no king", int(board.NewPiece(board.White, board.Rook)), "d5"},
		{"Black's knight", int(board.NewPiece(board.Black, board.Knight)), "d5"},
		{"Black's king", int(board.NewPiece(board.Black, board.King)), "g7"},
		{"White's isolated pawns", isolatedPlanes, "d5"},
		{"Black's isolated pawns", isolatedPlanes + 1, "a7"},
		{"White's passed pawns", passedPlanes, "d5"},
		{"Black's passed pawns", passedPlanes + 1, "a7"},
	} {
		got := ""
		for set := in.planes[test.plane]; set != 0; {
			got += set.Pop().String()
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
