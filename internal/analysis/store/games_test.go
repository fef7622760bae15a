package store_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

func gamesOf(t *testing.T, text string) (games []*pgn.Game) {
	t.Helper()
	for reader := pgn.NewReader(strings.NewReader(text), "", pgn.Options{}); ; {
		game, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return games
		}
		toy.Must(t, err)
		games = append(games, game)
	}
}

func inMemory(t *testing.T) *store.Store {
	t.Helper()
	s, err := store.Open("", store.Write)
	toy.Must(t, err)
	t.Cleanup(func() { toy.Must(t, s.Close()) })
	return s
}

func TestAGameIsKeptOnce(t *testing.T) {
	const (
		players  = `[White "Ann"] [Black "Bo"] `
		lichess  = players + `[Site "https://lichess.org/abcdEFGH"] `
		chessCom = players + `[Event "Live Chess"] [Site "Chess.com"] [Date "2020.07.21"] `
	)
	for name, c := range map[string]struct {
		first, second string
		same          bool
	}{
		"with clocks":        {lichess + `[Event "Rated Blitz game"]`, lichess + `[Event "Rated blitz game"] [UTCTime "10:00:00"] {[%clk 0:03:00]}`, true},
		"from Black's side":  {lichess, `[Site "https://lichess.org/abcdEFGH/black"]`, true},
		"a rematch":          {lichess, players + `[Site "https://lichess.org/abcdefgh"]`, false},
		"in another zone":    {chessCom + `[Round "-"] [EndTime "14:28:22"] [Link "https://www.chess.com/game/live/1"]`, chessCom + `[Round "?"] [EndTime "7:28:22 PDT"]`, true},
		"a minute later":     {chessCom + `[EndTime "14:28:22"]`, chessCom + `[EndTime "14:29:22"]`, false},
		"another link":       {chessCom + `[Link "https://www.chess.com/game/live/1"]`, chessCom + `[Link "https://www.chess.com/game/live/2"]`, false},
		"annotated":          {players, players + `[Event "?"] [Date "????.??.??"] [Annotator "Quorum"] {A note.}`, true},
		"another round":      {players + `[Round "1"]`, players + `[Round "2"]`, false},
		"another day":        {players + `[Date "2020.01.01"]`, players + `[Date "2020.01.02"]`, false},
		"with sides changed": {players, `[White "Bo"] [Black "Ann"]`, false},
		"other moves":        {lichess, lichess + "1. Nf3 Nf6 2. Ng1 Ng8", false},
	} {
		s, games := inMemory(t), gamesOf(t, c.first+" e4 e5 1-0\n\n"+c.second+" e4 e5 1-0\n")
		added, err := s.AddGames(games...)
		if toy.Must(t, err); added == 1 != c.same {
			t.Errorf("%s: %d games were added", name, added)
		}
		if again, _ := s.AddGames(s.Game(1), games[1]); again != 0 {
			t.Errorf("%s: %d games were added again", name, again)
		}
	}

	s := inMemory(t)
	const exports = `1. e4 {Mine.} (1. d4 d5 2. c4) e5 *

[ECO "C20"] 1. e4 {[%clk 0:01:00]} e5 {[%clk 0:00:59]} *

1. e4! (1. d4 d5 2. Nf3 {Quiet.}) e5 *`
	_, err := s.AddGames(gamesOf(t, exports+"\n\n"+exports)...)
	var text strings.Builder
	toy.Must(t, errors.Join(err, pgn.Write(&text, s.Game(1))))
	toy.Expect(t, text.String(), `[ECO "C20"]`, "1. e4 $1 {Mine. [%clk 0:01:00]} (1. d4 d5 2. c4 (2. Nf3 {Quiet.})) 1... e5 {[%clk 0:00:59]} *")
}

// userLines spells the line to each of the user's moves.
func userLines(s *store.Store) string {
	var lines []string
	for batch := range s.UserMoves() {
		for _, move := range batch {
			start, moves := s.LineTo(move).Moves()
			lines = append(lines, strings.Join(render.SAN(start, moves...), " "))
		}
	}
	return strings.Join(lines, ", ")
}

func preparedMoves(s *store.Store) (moves []string) {
	for _, move := range s.Prepared() {
		moves = append(moves, move.At.Board().SAN(move.Move))
	}
	return moves
}

func TestARepertoiresFileReplacesOnlyItself(t *testing.T) {
	s := inMemory(t)
	for _, step := range []struct {
		file        string
		side        board.Color
		lines, want string
	}{
		{"a.pgn", board.White, "1. e4 e5 2. Qh5 Nc6 3. Bc4 *", "+3 -0 [e4 Qh5 Bc4]"},
		{"b.pgn", board.White, "1. e4 c5 2. c3 *", "+2 -0 [e4 Qh5 Bc4 c3]"},
		{"a.pgn", board.White, "1. e4 e5 2. Nf3 *", "+1 -2 [e4 c3 Nf3]"},
		{"b.pgn", board.White, "1. d4 *", "+1 -2 [e4 Nf3 d4]"},
		{"a.pgn", board.Black, "1. e4 e6 *", "+1 -0 [e4 Nf3 d4 e6]"},
		{"", board.White, "1. c4 *", "+1 -0 [e4 Nf3 d4 e6 c4]"},
		{"", board.White, "1. g3 *", "+1 -0 [e4 Nf3 d4 e6 c4 g3]"},
	} {
		added, dropped, err := s.ImportRepertoire(store.Repertoire{File: step.file, Side: step.side}, gamesOf(t, step.lines)...)
		toy.Must(t, err)
		if got := fmt.Sprintf("+%d -%d %v", added, dropped, preparedMoves(s)); got != step.want {
			t.Errorf("%s in %q gives %s, want %s", step.lines, step.file, got, step.want)
		}
	}
}

func TestRemovingALine(t *testing.T) {
	for name, c := range map[string]struct{ lines, cut, left string }{
		"a branch":        {"1. e4 c5 2. b4 (2. Nf3) cxb4 *", "e4 c5 b4", "e4, e4 c5, e4 c5 Nf3"},
		"a transposition": {"1. c4 e6 2. d4 d5 *\n\n1. d4 e6 2. c4 *", "c4", "d4 e6 c4 d5, d4, d4 e6, d4 e6 c4"},
		"a circle":        {"1. Nf3 Nf6 2. Ng1 Ng8 3. e4 *", "Nf3", "e4"},
		"everything":      {"1. e4 e5 *", "e4", ""},
	} {
		s := inMemory(t)
		_, _, err := s.ImportRepertoire(store.Repertoire{File: "a.pgn"}, gamesOf(t, c.lines)...)
		toy.Must(t, err)
		moves, prepared, positions := s.CountUserMoves(), len(s.Prepared()), s.Positions()
		removed, err := s.Remove(toy.Path("", c.cut))
		if toy.Must(t, err); userLines(s) != c.left || s.Positions() >= positions || len(removed) != moves-s.CountUserMoves() {
			t.Errorf("%s leaves %q in %d positions of %d", name, userLines(s), s.Positions(), positions)
		}
		if _, err := s.Remove(toy.Path("", c.cut)); !errors.Is(err, store.ErrNotYours) {
			t.Errorf("%s, removed again: %v", name, err)
		}
		if toy.Must(t, s.Restore(removed)); s.CountUserMoves() != moves || len(s.Prepared()) != prepared || s.Positions() != positions {
			t.Errorf("%s is restored as %q", name, userLines(s))
		}
	}
}

func TestRemovingReachesPastAnEnginesMoveAndSparesPlayedOnes(t *testing.T) {
	s, line := inMemory(t), toy.Path("", "b4 e5 a3")
	toy.Must(t, errors.Join(s.ImportMove(line.UpTo(0), line.UpTo(1).Move()), s.ImportMove(line.Parent(), line.Move()), s.AddPlayed(line.UpTo(1))))
	_, err := s.Remove(line.UpTo(1))
	toy.Must(t, err)
	if evidence := s.Evidence(line.UpTo(0).Position()); userLines(s) != "" || len(evidence.Played) != 1 || evidence.Imported != nil {
		t.Errorf("%q is left, and %+v", userLines(s), evidence)
	}
}
