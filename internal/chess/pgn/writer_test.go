package pgn_test

import (
	"io"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/testenv"
)

const awkward = "x\"]\n[Event \"y\\\n} 1-0 {\n% ; \\"

// randomGame plays up to 100 random plies, with a comment on each.
func randomGame(random *rand.Rand, start board.Position, comment string) *pgn.Game {
	game := &pgn.Game{Tags: []pgn.Tag{{Name: "White", Value: awkward}}, Start: start}
	var legal board.MoveList
	for pos := start; len(game.Moves) < 100; {
		pos.LegalMoves(&legal)
		move := legal.Moves()[random.IntN(legal.Len())]
		if pos.Play(move); !pos.HasLegalMove() {
			break
		}
		game.Moves = append(game.Moves, pgn.Move{Move: move, Comments: []string{comment}})
	}
	return game
}

func TestTextStaysText(t *testing.T) {
	game := randomGame(rand.New(rand.NewPCG(1, 1)), board.Start(), awkward)
	text := write(t, game)
	games, err := readAll(text)
	if err != nil || len(games) != 1 || len(games[0].Moves) != len(game.Moves) || games[0].Result != pgn.Unfinished {
		t.Fatalf("got %d games and %v from\n%s", len(games), err, text)
	}
	if got, want := games[0].Tag("White"), strings.ReplaceAll(awkward, "\n", " "); got != want {
		t.Errorf("White is %q, want %q", got, want)
	}
	_, moves, _ := strings.Cut(text, "\n\n")
	for line := range strings.Lines(moves) {
		if len(line) > 80 || line[0] == '%' || line[0] == '[' {
			t.Errorf("other readers could trip on the line %q", line)
		}
	}
}

func TestACommandIsNotWrapped(t *testing.T) {
	const command = "[%eval -0.63]"
	game := randomGame(rand.New(rand.NewPCG(1, 1)), board.Start(), "so "+command)
	if text := write(t, game); strings.Count(text, command) != len(game.Moves) {
		t.Errorf("want %d whole commands in\n%s", len(game.Moves), text)
	}
}

func TestWriteRefuses(t *testing.T) {
	start := board.Start()
	e4, _ := start.ParseUCI("e2e4")
	for want, game := range map[string]*pgn.Game{
		"e2e4 is illegal":   {Start: start, Moves: []pgn.Move{{Move: e4}, {Move: e4}}},
		"name of a PGN tag": {Start: start, Tags: []pgn.Tag{{Name: "A] [B"}}},
	} {
		if err := pgn.Write(io.Discard, game); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestPGNExtractHasNoComplaint(t *testing.T) {
	const games = 40
	random := rand.New(rand.NewPCG(2, 2))
	var text strings.Builder
	for i := range games {
		start := board.Start()
		if i%2 == 1 {
			start, _ = board.Start960(random.IntN(board.Starts960))
		}
		text.WriteString(write(t, randomGame(random, start, awkward)))
	}

	var complaints strings.Builder
	extract := exec.CommandContext(t.Context(), testenv.Program(t, "pgn-extract"), "-s", "--quiet", "-C")
	extract.Stdin, extract.Stderr = strings.NewReader(text.String()), &complaints
	out, err := extract.Output()
	if got := strings.Count(string(out), "[Site "); err != nil || complaints.Len() > 0 || got != games {
		t.Errorf("pgn-extract read %d of %d games: %v\n%s", got, games, err, &complaints)
	}
}
