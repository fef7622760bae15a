package openings

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

func play(t *testing.T, sans string) Opening {
	t.Helper()
	opening := Opening{Start: board.Start()}
	for san := range strings.FieldsSeq(sans) {
		pos := opening.End()
		move, err := pos.ParseSAN(san)
		if err != nil {
			t.Fatal(err)
		}
		opening.Moves = append(opening.Moves, move)
	}
	return opening
}

func TestLoad(t *testing.T) {
	const (
		ending   = "4k3/8/8/8/8/8/4P3/4K3 w - -"
		shuffled = "1r3kr1/8/8/8/8/8/8/1R3KR1 w GBgb - 0 1"
	)
	t.Chdir(t.TempDir())
	for text, want := range map[string]string{
		"# two\n" + ending + " bm e4;\n" + shuffled: ending + " 0 1 [] false; " + shuffled + " [] true; ",
		"1. e4 (1. d4) e5 {main}\n1. c4":            board.StartFEN + " [e2e4 e7e5] false; " + board.StartFEN + " [c2c4] false; ",
		"[FEN \"" + ending + "\"]\n\n1. e4 *":       ending + " 0 1 [e2e4] false; ",
		"[Variant \"Chess 960\"]\n*":                board.StartFEN + " [] true; ",
		"\n":                                        "book holds no openings",
		"1. e4 *\n1. e4 -- *":                       "book:2: an opening cannot hold a null move, since UCI has none",
		"1. f3 e5 2. g4 Qh4#":                       "book:1: the game is already over at the end of this opening: checkmate",
		ending + "\n8/8 w - -":                      `book:2: FEN "8/8 w - - 0 1": the board needs 8 ranks, not 2`,
	} {
		if err := os.WriteFile("book", []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		suite, err := Load("book", pgn.Options{})
		var got strings.Builder
		if err != nil {
			got.WriteString(err.Error())
		}
		for _, opening := range suite {
			fmt.Fprintf(&got, "%s %v %t; ", opening.Start.FEN(), opening.Moves, opening.Chess960)
		}
		if got.String() != want {
			t.Errorf("%q:\n got %s\nwant %s", text, &got, want)
		}
	}
}

func TestSuitesAreLargeDistinctAndPlayable(t *testing.T) {
	for least, suite := range map[int][]Opening{1000: Builtin(), board.Starts960: Chess960()} {
		ends := map[uint64]bool{}
		for _, opening := range suite {
			end := opening.End()
			ends[end.Key()] = true
			if err := opening.check(); err != nil {
				t.Errorf("%s: %v", end.FEN(), err)
			}
		}
		if len(ends) != len(suite) || len(suite) < least {
			t.Errorf("%d openings with %d distinct ends, want at least %d", len(suite), len(ends), least)
		}
	}
}

// A match that resumes, or is shared among machines, relies on the order of the suite.
func TestBuiltinHasAFixedOrder(t *testing.T) {
	var digest uint64
	suite := Builtin()
	for _, opening := range suite {
		for _, char := range fmt.Sprint(opening.Moves) {
			digest = digest*31 + uint64(char)
		}
	}
	if got, want := fmt.Sprintf("%d openings, digest %x", len(suite), digest), "2896 openings, digest 4c1ec193c8bf2bc4"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestIsLevel(t *testing.T) {
	for sans, want := range map[string]bool{
		"e4 c5 Nf3 d6":          true,
		"d4 d5 c4 e6 Nc3 c6 e3": true,
		"e4 e5 f4 exf4":         false,
		"e4 e5 Nf3 Qh4":         false,
	} {
		if got := isLevel(play(t, sans).End()); got != want {
			t.Errorf("%s: got %t", sans, got)
		}
	}
}

func TestClassify(t *testing.T) {
	for sans, want := range map[string]ECO{
		"e4 e5 Nf3 Nc6 Bb5 Nf6 a3 a6 h3": {"C65", "Ruy Lopez: Berlin Defense"},
		"Nf3 Nf6 e4 Nc6 Bb5 e5":          {"C65", "Ruy Lopez: Berlin Defense"},
		"":                               {},
	} {
		game := play(t, sans)
		if got, ok := Classify(game.Start, game.Moves); got != want || ok != (want != ECO{}) {
			t.Errorf("%s: got %v, %t; want %v", sans, got, ok, want)
		}
	}
}

func TestLoadCompressed(t *testing.T) {
	t.Chdir(t.TempDir())
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write([]byte("1. e4 *\n1. d4 *\n")); err != nil || w.Close() != nil {
		t.Fatal("cannot compress", err)
	}
	for size, want := range map[int]string{packed.Len(): "2 <nil>", packed.Len() - 4: "0 book:3: the gzip archive is cut off"} {
		if err := os.WriteFile("book", packed.Bytes()[:size], 0o600); err != nil {
			t.Fatal(err)
		}
		suite, err := Load("book", pgn.Options{})
		if got := fmt.Sprint(len(suite), " ", err); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
