package totals_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/totals"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// summary sums up White's moves, none of which has lost anything, in a game with White to move first.
func summary(t *testing.T, text string) totals.Game {
	t.Helper()
	record, err := pgn.NewReader(strings.NewReader(text), "test", pgn.Options{}).Read()
	if err != nil {
		t.Fatal(err)
	}
	var moves []marks.Graded
	var plies []int
	for ply := 0; ply < len(record.Moves); ply += 2 {
		moves, plies = append(moves, marks.Graded{Ply: ply}), append(plies, ply)
	}
	return totals.NewGame(record, board.White, make([]float64, len(record.Moves)+1), moves, plies)
}

func movesOf(parts []totals.Part) (moves []int) {
	for _, part := range parts {
		moves = append(moves, part.Moves)
	}
	return moves
}

func TestPhases(t *testing.T) {
	for text, want := range map[string][]int{
		"1. e4 e5 2. Nf3": {2, 0, 0},
		"1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. Nc3 Nf6 5. d3 d6 6. Be3 a6 7. Qd2 h6 8. Qd1 b6 9. h3": {7, 2, 0},
		`[FEN "rnbqk3/8/8/8/8/8/8/RN1QK3 w - - 0 1"] 1. Qxd8+ Kxd8 2. Nc3`:                       {0, 1, 1},
		`[FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 20"] 20. e4 e5 21. Nf3`:    {1, 1, 0},
	} {
		game := summary(t, text)
		if diff := cmp.Diff(want, movesOf(game.Phases[:])); diff != "" {
			t.Errorf("%s: %s", text, diff)
		}
	}
}

func TestAMoveCountsUnderTheTimeThatItsPlayerHadForIt(t *testing.T) {
	game := summary(t, "1. e4 {[%clk 1:00:00]} e5 {[%clk 0:00:01]} 2. Nf3 {Hm [%clk 0:00:59.9]} Nc6 3. Bb5 {[%clk 00:09]} a6 4. Ba4 Nf6 5. O-O")
	if diff := cmp.Diff([]int{2, 0, 0, 1, 0, 1}, movesOf(game.Clock[:])); diff != "" {
		t.Error(diff)
	}
}

func TestMonths(t *testing.T) {
	for tags, want := range map[string]string{
		`[Date "2024.11.03"]`: "2024-11", `[Date "2024-1-3"]`: "2024-01", `[Date "2024.10.??"]`: "2024-10",
		`[Date "2024.??.??"]`: "", `[Date "2024.13.01"]`: "", `[Date "????.??.??"] [UTCDate "2023.02.01"]`: "2023-02",
	} {
		if got := summary(t, tags+" 1. e4").Month; got != want {
			t.Errorf("%s: got %q, want %q", tags, got, want)
		}
	}
}

func TestAnOpeningsNameIsTrueOfAllItsGames(t *testing.T) {
	for want, texts := range map[string][]string{
		"B20 Sicilian Defense 2;": {
			`[ECO "B20"] [Opening "Sicilian Defense: Bowdler Attack"] 1. e4`,
			`[ECO "B20"] [ECOUrl "https://example.com/openings/Sicilian-Defense-2.d3"] 1. e4`,
		},
		"B06 Modern Defense 1;": {`[ECO "B06"] [ECOUrl "https://example.com/openings/Modern-Defense-with-1-e4"] 1. e4`},
		"B01 1.e4 d5 2;":        {`[ECO "B01"] [Opening "Scandinavian: Main Line"] 1. e4 d5 2. exd5`, `[ECO "B01"] 1. e4 d5 2. e5`},
		"C40 1.e4 e5 2.Nf3 2;":  {`[ECO "C40"] [Opening "King's Pawn Game"] 1. e4 e5 2. Nf3 f6`, `[ECO "C40"] [Opening "King's Knight Opening"] 1. e4 e5 2. Nf3 h6`},
		" 1.d4 d5 2; 1.e4 1;":   {`[ECO "?"] 1. e4`, "1. d4 d5 2. c4", "1. d4 d5 2. Bf4"},
		" Chess960 1;":          {`[Variant "Chess960"] 1. e4`},
	} {
		var games []totals.Game
		for _, text := range texts {
			games = append(games, summary(t, text))
		}
		got := ""
		for _, o := range totals.Sum(games).Openings {
			got += fmt.Sprintf("%s %s %d;", o.ECO, o.Name, o.Games)
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestGamesWeighAlikeAndTheirPartsByMoves(t *testing.T) {
	games := []totals.Game{{Number: 4, Whole: totals.Part{Moves: 30, Accuracy: 90}, Points: new(1.0)}, {Number: 7, Whole: totals.Part{Moves: 10, Accuracy: 50}}}
	games[0].Phases[totals.InEndgame], games[1].Phases[totals.InEndgame] = games[0].Whole, games[1].Whole
	sum := totals.Sum(games)
	want := []totals.Figure{
		{Games: 2, Moves: 40, Accuracy: new(70.0), Score: new(1.0), Numbers: []int{4, 7}},
		{Games: 2, Moves: 40, Accuracy: new(80.0), Numbers: []int{4, 7}},
	}
	if diff := cmp.Diff(want, []totals.Figure{sum.Figure, sum.Phases.Endgame}); diff != "" {
		t.Error(diff)
	}
}

func TestAMistakeIsRepeatedOnlyByTheSameMoveInAnotherGame(t *testing.T) {
	slip := func(key uint64, ply int) totals.Mistake {
		return totals.Mistake{Key: key, Ply: ply, Move: totals.Move{UCI: "f2f3"}}
	}
	games := []totals.Game{
		{Number: 1, Mistakes: []totals.Mistake{slip(1, 2), slip(1, 6), slip(1<<63, 8)}},
		{Number: 2, Mistakes: []totals.Mistake{{Key: 1, Move: totals.Move{UCI: "g2g4"}}, slip(1<<63, 10)}},
	}
	text, _ := json.Marshal(games)
	var kept []totals.Game
	if err := json.Unmarshal(text, &kept); err != nil {
		t.Fatal(err)
	}
	want := []totals.Repeated{{Mistake: slip(0, 8), Games: 2, Numbers: []int{1, 2}, Plies: []int{8, 10}}}
	if diff := cmp.Diff(want, totals.Sum(kept).Repeated); diff != "" {
		t.Error(diff)
	}
}
