package analysis_test

import (
	"fmt"
	"testing"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/plugins/engine"
)

func TestAnEngineIsToldTheHistoryThatMatters(t *testing.T) {
	const (
		afterNf3 = "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - "
		start    = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - "
		rook     = "8/8/8/4k3/8/8/8/1R2K3 w - - "
	)
	for _, test := range []struct{ fen, moves, want string }{
		{"", "Nf3", afterNf3 + "0 1"},
		{start + "18 30", "Nf3", afterNf3 + "0 30"},
		{start + "19 30", "Nf3", afterNf3 + "20 30"},
		{rook + "84 120", "", rook + "84 120"},
		{rook + "3 120", "", rook + "3 120"},
		{"", "Nf3 Nf6 Ng1 Ng8", start + "0 3"},
		{"", "Nf3 Nf6 Ng1 Ng8 Nf3", start + "0 1 moves g1f3 g8f6 f3g1 f6g8 g1f3"},
	} {
		at := toy.Path(test.fen, test.moves).Position()
		if got := at.Path().String(); got != test.want || (at.Key() == at.Bare().Key()) != (at.Board.HalfmoveClock() == 0) {
			t.Errorf("%s %s: told %s, want %s", test.fen, test.moves, got, test.want)
		}
	}
}

func TestARootIsReadAsPeopleTypeIt(t *testing.T) {
	for _, moves := range []string{"e4 e5 Nf3", "1.e4 e5 2.Nf3", " 1. e4 1... e5\n2. Nf3!? *", "e2e4 e7e5 g1f3"} {
		toy.Expect(t, toy.Path("", moves).String(), " moves e2e4 e7e5 g1f3")
	}
	for moves, want := range map[string]string{"e4 e4": `"e4" is illegal`, "e4 1-0 d4": "more than one game"} {
		_, err := analysis.ParseFlags("", moves, false)
		toy.Expect(t, fmt.Sprint(err), "--moves: ", want)
	}
}

func TestScoresKeepTheirOrder(t *testing.T) {
	last := -analysis.Mate - 1
	for _, score := range []engine.Score{{Mate: true}, {Mate: true, Value: -1}, {Mate: true, Value: -9}, {Value: -30}, {Value: 900}, {Mate: true, Value: 9}, {Mate: true, Value: 1}} {
		read := analysis.ScoreOf(score)
		if read <= last || read.UCI() != score || read.Up().Down() != read {
			t.Errorf("%v is read as %d", score, read)
		}
		last = read
	}
}
