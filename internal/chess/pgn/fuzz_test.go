package pgn_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/textfile"
)

// entries reads all of text, and holds that each error can be read past and names one of its lines, in order.
func entries[Entry any](t *testing.T, text string, read func() (Entry, error)) (good []Entry) {
	t.Helper()
	line, lines := 1, 1+strings.Count(text, "\n")+strings.Count(text, "\r")
	for range len(text) + 1 {
		entry, err := read()
		switch bad, skipped := errors.AsType[*textfile.Error](err); {
		case err == nil:
			good = append(good, entry)
		case errors.Is(err, io.EOF):
			return good
		case !skipped || bad.Line < line || bad.Line > lines || strings.Contains(err.Error(), "\n"):
			t.Fatalf("after line %d of %d: %v", line, lines, err)
		default:
			line = bad.Line
		}
	}
	t.Fatal("the reader does not advance")
	return nil
}

// FuzzPGN holds that what is read, even in part, can be written, and is then read as the same.
func FuzzPGN(f *testing.F) {
	f.Add(fixture(f))
	f.Add("1. e4!? {a} (1. d4 ({b})) () ; c\n-- 1-0 {d}")
	f.Add("e4 {\x00} a6") // a comment with nothing to print
	f.Add("[Result \"0-0\"]\n" + italian + "0-0")
	f.Add("1. e4 {a {b} c} a6?± 2. e5 (⌓2.♘f3) f5 3. exf6(e.p.) ½ - ½")
	f.Add(`[Variant “FRC”] [FEN "8/4P3/k7/8/8/8/8/3RK3 w D - 0 1"] e8(Q)+= $14`)
	f.Fuzz(func(t *testing.T, text string) {
		var games []*pgn.Game
		reader := pgn.NewReader(strings.NewReader(text), "x.pgn", pgn.Options{})
		entries(t, text, func() (*pgn.Game, error) {
			game, err := reader.Read()
			if game != nil {
				games = append(games, game)
			}
			return game, err
		})
		once := write(t, games...)
		again, err := readAll(once)
		if err != nil || len(again) != len(games) {
			t.Fatalf("%d games came back as %d, %v:\n%s", len(games), len(again), err, once)
		}
		if twice := write(t, again...); twice != once {
			t.Fatalf("%s\ncame back as\n%s", once, twice)
		}
	})
}

// FuzzEPD holds that answers are legal and solve their tests, and that a record in the standard's spelling is the same.
func FuzzEPD(f *testing.F) {
	f.Add(backRank + ` - bm Ra8 + , 0-0-0; am c8 = Q; id "a; \"b\""; hmvc 3;`)
	f.Add("# suite\n1. " + ending + "; bm #-3; c0 “x”\r\n" + ending + " 0 1 moves e2e4 bm Kd8 dm 2")
	f.Fuzz(func(t *testing.T, text string) {
		for _, record := range entries(t, text, pgn.NewEPDReader(strings.NewReader(text), "x.epd", pgn.Options{}).Read) {
			for _, move := range record.Best {
				if record.Solved(move, 0) == slices.Contains(record.Avoid, move) {
					t.Fatalf("%v is a best move, and is judged wrongly", move)
				}
			}
			list := func(moves []board.Move) (text string) {
				for _, move := range moves {
					text += " " + record.Position.SAN(move)
				}
				return text
			}
			standard := func(r pgn.Record) string {
				return fmt.Sprintf("%s bm%s; am%s; dm %d;", r.Position.FEN(), list(r.Best), list(r.Avoid), r.MateIn)
			}
			if again, err := readRecord(standard(record)); err != nil || standard(again) != standard(record) {
				t.Fatalf("%s is read back as %v, %v", standard(record), again, err)
			}
		}
	})
}
