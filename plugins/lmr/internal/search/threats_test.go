package search

import (
	"testing"

	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

func TestThreatsToWinAPiece(t *testing.T) {
	for _, c := range []struct {
		name, fen string
		want      bool
	}{
		{"a pawn attacks a guarded knight", "4k3/8/8/3p4/4N3/5P2/8/4K3 w - -", true},
		{"a rook attacks a loose knight", "k3r3/8/8/8/4N3/8/8/7K w - -", true},
		{"a rook attacks a guarded knight", "k3r3/8/8/8/4N3/5P2/8/7K w - -", false},
		{"a rook attacks a guarded queen", "1k2r3/8/8/8/4Q3/5P2/8/7K w - -", true},
		{"a rook attacks a loose pawn", "k3r3/8/8/8/4P3/8/8/7K w - -", false},
		{"the mover is the one who threatens", "k3r3/8/8/8/4N3/8/8/7K b - -", false},
	} {
		var found threats
		p := replay(t, c.fen, "").Position()
		var inputs nnue.Inputs
		inputs.Set(&p.Placement)
		found.find(&inputs, p.SideToMove().Other())
		if found.winAPiece(p) != c.want {
			t.Errorf("%s: want %v", c.name, c.want)
		}
	}
}
