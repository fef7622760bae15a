package board

import (
	"strings"
	"testing"
)

func TestOutcome(t *testing.T) {
	const shuffle = "g1f3 g8f6 f3g1 f6g8 "
	for _, c := range []struct {
		name, fen, moves string
		want             Outcome
	}{
		{"fool's mate", "", "f2f3 e7e5 g2g4 d8h4", Checkmate},
		{"stalemate", "7k/8/6K1/5Q2/8/8/8/8 w - -", "f5f7", Stalemate},
		{"twice", "", shuffle, Ongoing},
		{"three times", "", shuffle + shuffle, Threefold},
		{"an empty right to capture en passant changes nothing", "", "e2e4 e7e5 " + shuffle + shuffle, Threefold},
		{"a lost right to castle does", "4k3/8/8/8/8/8/8/4K2R w K -", strings.Repeat("h1h2 e8e7 h2h1 e7e8 ", 2), Ongoing},
		{"fifty moves", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a2", FiftyMoves},
		{"mate on the fiftieth", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a8", Checkmate},
		{"one knight", "7k/8/8/8/8/8/8/KN6 w - -", "", InsufficientMaterial},
		{"two knights", "7k/8/8/8/8/8/8/KNN5 w - -", "", Ongoing},
		{"bishops of one colour", "6bk/8/8/8/8/8/8/KB6 w - -", "", InsufficientMaterial},
		{"opposite bishops", "5b1k/8/8/8/8/8/8/KB6 w - -", "", Ongoing},
	} {
		game, _, err := Replay(c.fen, strings.Fields(c.moves))
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		if got := game.Outcome(); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestReplayNamesTheIllegalMove(t *testing.T) {
	_, _, err := Replay("", []string{"e2e4", "e2e4"})
	if err == nil || !strings.HasPrefix(err.Error(), `ply 2: move "e2e4" is illegal`) {
		t.Errorf("got %v", err)
	}
}

func TestWhiteCanMate(t *testing.T) {
	for placement, want := range map[string]bool{
		"6qk/8/8/8/8/8/8/K7":   false,
		"7k/8/8/8/8/8/P7/K7":   true,
		"7k/p7/8/8/8/8/8/KN6":  true,
		"6qk/8/8/8/8/8/8/KN6":  false,
		"6rk/8/8/8/8/8/8/KB6":  false,
		"6nk/8/8/8/8/8/8/KB6":  true,
		"7k/8/8/8/8/8/8/KBB5":  true,
		"5b1k/8/8/8/8/8/8/KB6": true,
	} {
		if p := mustParse(t, placement+" w - -"); p.CanMate(White) != want {
			t.Errorf("%s: want %v", placement, want)
		}
	}
}
