package proxy

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/book"
	"github.com/quorum/quorum/internal/chess/board"
)

// bookOf writes a book that has one move, after some others.
func bookOf(t *testing.T, move string, after ...string) string {
	t.Helper()
	game, _, _ := board.Replay("", after)
	parsed, _ := game.Position().ParseUCI(move)
	entry := binary.BigEndian.AppendUint64(nil, book.Key(game.Position(), 0))
	entry = binary.BigEndian.AppendUint16(entry, uint16(parsed.From())<<6|uint16(parsed.To()))
	path := filepath.Join(t.TempDir(), "book.bin")
	if err := os.WriteFile(path, append(entry, 0, 1, 0, 0, 0, 0), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBook(t *testing.T) {
	cast, own := []role{plays("e2e4", 0)}, "book = '"+bookOf(t, "b2b3")+"'"
	move := func(commands, want string) step {
		return step{send: commands + "go depth 9", until: "bestmove", shows: "bestmove " + want}
	}
	perform(t, map[string]scene{
		"it plays without asking, unless the GUI has another or none": {
			top: own, cast: cast,
			steps: []step{
				ready,
				{send: "go movetime 1000", until: "bestmove b2b3", shows: `from the book, which gives it 100%\): a not needed`, heard: heard{"a": ""}},
				move("setoption name BookFile value "+bookOf(t, "g2g3")+";", "g2g3"),
				move("setoption name OwnBook value false;", "e2e4"),
				move("setoption name OwnBook value true;setoption name BookFile value <empty>;", "b2b3"),
				move("position startpos moves a2a3 a7a6;", "e2e4"),
			},
		},
		"it keeps to searchmoves, waits for ponderhit, and has no part in analysis": {
			top: own, cast: cast,
			steps: []step{
				ready,
				{send: "go depth 9 searchmoves e2e4 d2d4", until: "bestmove e2e4"},
				{send: "go ponder movetime 100", wait: time.Second, hides: "bestmove"},
				{send: "ponderhit", until: "bestmove b2b3"},
				{send: "go infinite", wait: time.Second},
				{send: "stop", until: "bestmove e2e4"},
			},
		},
		"a proof outranks it": {
			top: "book = '" + bookOf(t, "g2g4", "f2f3", "e7e5") + "'", cast: cast,
			steps: []step{ready, move("position startpos moves f2f3 e7e5;", "e2e4")},
		},
		"a bad file is named, and play goes on": {
			top: own, cast: cast,
			steps: []step{ready, move("setoption name BookFile value book_test.go;", "e2e4"), set("BookFile value book.go", "book.go is not a Polyglot book", nil)},
		},
	})
}
