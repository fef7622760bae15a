package book

import (
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/testenv"
)

const startKey = 0x463b96181691fc9c

func write(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "book.bin")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func encode(entries ...entry) (data []byte) {
	for _, e := range entries {
		order := binary.BigEndian
		data = order.AppendUint32(order.AppendUint16(order.AppendUint16(order.AppendUint64(data, e.key), e.move), e.weight), 0)
	}
	return data
}

func open(t *testing.T, path string) *Book {
	t.Helper()
	b, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = b.Close() })
	return b
}

func start() *board.Position {
	at, _ := board.ParseFEN(board.StartFEN)
	return &at
}

// The games castle on both sides, capture en passant, pass that by, have it pinned, and promote to each piece.
func TestABookThatPolyglotMade(t *testing.T) {
	games := []string{
		"e2e4 d7d5 g1f3 b8c6 f1b5 c8g4 e1g1 d8d7 f1e1 e8c8",
		"d2d4 g8f6 b1c3 g7g6 c1f4 f8g7 d1d2 e8g8 e1c1 a7a6",
		"a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3 h7h6 h4h5 g7g5 h5g6 a7a6",
		"e2e4 e7e6 e4e5 d7d5 d2d4 f7f5 c2c4",
		"e2e4 e7e5 f2f4 e5f4 e4e5 d8e7 a2a3 d7d5 b2b3",
	}
	for _, piece := range promotions {
		games = append(games, fmt.Sprintf("h2h4 g7g5 h4g5 h7h6 g5h6 a7a6 h6h7 a6a5 h7g8%c a5a4", piece))
	}
	each := func(game string, visit func(at *board.Position, last, next board.Move)) {
		at, last := *start(), board.Move(0)
		for text := range strings.FieldsSeq(game) {
			next, err := at.ParseUCI(text)
			if err != nil {
				t.Fatal(err)
			}
			visit(&at, last, next)
			at, last = at.After(next), next
		}
	}
	var pgn strings.Builder
	for _, game := range games {
		pgn.WriteString("[Result \"1/2-1/2\"]\n\n")
		each(game, func(at *board.Position, _, next board.Move) { pgn.WriteString(at.SAN(next) + " ") })
		pgn.WriteString("1/2-1/2\n\n")
	}
	path := filepath.Join(t.TempDir(), "made.bin")
	polyglot := exec.CommandContext(t.Context(), testenv.Program(t, "polyglot"), "make-book", "-pgn", write(t, []byte(pgn.String())), "-bin", path, "-min-game", "1")
	if out, err := polyglot.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	b := open(t, path)
	for _, game := range games {
		each(game, func(at *board.Position, last, next board.Move) {
			choices, err := b.Choices(at, last)
			for _, choice := range choices {
				if choice.Move == next {
					return
				}
			}
			t.Errorf("in %s the book has %v, %v; want %s", at.FEN(), choices, err, next.UCI(false))
		})
	}
}

func TestWeightsAreSharesOfTheLegalMoves(t *testing.T) {
	const e2e4, d2d4, g1f3, e2e5 = 12<<6 | 28, 11<<6 | 27, 6<<6 | 21, 12<<6 | 36
	b := open(t, write(t, encode(
		entry{0, 0xffff, 0}, entry{startKey - 1, g1f3, 9},
		entry{startKey, e2e5, 90}, entry{startKey, e2e4, 2}, entry{startKey, d2d4, 1}, entry{startKey, e2e4, 1}, entry{startKey, g1f3, 0},
	)))
	choices, err := b.Choices(start(), 0)
	if err != nil || len(choices) != 2 || choices[0].Move.UCI(false) != "e2e4" || choices[0].Share != 0.75 || choices[1].Share != 0.25 {
		t.Errorf("got %v, %v", choices, err)
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for want, path := range map[string]string{
		"cut short":        write(t, encode(entry{1, 1, 1}, entry{2, 1, 1})[:25]),
		"not sorted moves": write(t, []byte(strings.Repeat("[Event \"?\"]\n\n1. e4 e5 2. Nf3 *\n", 16))),
		"empty":            write(t, nil),
		"not a file":       t.TempDir(),
		"cannot read":      filepath.Join(t.TempDir(), "missing.bin"),
	} {
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAGigabyteIsNotRead(t *testing.T) {
	path := write(t, nil)
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err := file.WriteAt(encode(entry{startKey, 12<<6 | 28, 1}), 1<<30); err != nil {
		t.Fatal(err)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	choices, err := open(t, path).Choices(start(), 0)
	if runtime.ReadMemStats(&after); err != nil || len(choices) != 1 || after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("got %v, %v, with %d bytes", choices, err, after.TotalAlloc-before.TotalAlloc)
	}
}
