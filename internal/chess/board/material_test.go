package board_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
)

func TestReachable(t *testing.T) {
	for placement, want := range map[string]string{
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR": "<nil>",
		"7k/6pp/8/8/8/8/QQQQQ3/QQQQK3":                "<nil>",
		"7k/8/8/8/8/8/PPPPPPP1/QQ2K3":                 "<nil>",
		"7k/6pp/8/8/8/8/QQQQQQ2/QQQQK3":               "White has 0 pawns on the board and 9 promoted",
		"7k/8/8/8/8/8/PPPPPPPP/RRR1K3":                "White has 8 pawns on the board and 1 promoted",
		"nnnn3k/ppppppp1/8/8/8/8/8/4K3":               "Black has 7 pawns on the board and 2 promoted",
		"b1b4k/pppppppp/8/8/8/8/8/4K3":                "Black has 8 pawns on the board and 1 promoted",
	} {
		pos, err := board.ParseFEN(placement + " w - -")
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(pos.Reachable()); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", placement, got, want)
		}
	}
}
