package votelog

import (
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/textfile"
	"github.com/quorum/quorum/plugins/engine"
)

const (
	spanish  = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6"
	sicilian = "e2e4 c7c5 g1f3 d7d6 d2d4 c5d4 f3d4 g8f6"
	gambit   = "d2d4 d7d5 c2c4 e7e6 b1c3 g8f6 c1g5 f8e7"
	english  = "c2c4 e7e5 b1c3 g8f6 g2g3 d7d5 c4d5 f6d5"
)

// votes returns the records of a game that began in the given second, at the given plies.
func votes(second int64, moves string, plies ...int) (records []Record) {
	played := strings.Fields(moves)
	for _, ply := range plies {
		game, _, err := board.Replay("", played[:ply])
		if err != nil {
			panic(err)
		}
		record := Record{
			Version: Version, Game: time.Unix(second, 0).UTC(), Search: Move,
			Ply: ply, FEN: game.Position().FEN(), Move: engine.Move(played[ply]),
		}
		if ply > 0 {
			record.Last = engine.Move(played[ply-1])
		}
		records = append(records, record)
	}
	return records
}

// interleave takes a record of each game, and then the rest in a random order of games.
func interleave(random *rand.Rand, games ...[]Record) (log []Record) {
	games = slices.Clone(games)
	for turn := 0; slices.ContainsFunc(games, func(game []Record) bool { return len(game) > 0 }); turn++ {
		i := turn
		if i >= len(games) {
			i = random.IntN(len(games))
		}
		if len(games[i]) > 0 {
			log, games[i] = append(log, games[i][0]), games[i][1:]
		}
	}
	return log
}

func encode(records ...Record) string {
	var text strings.Builder
	for _, record := range records {
		if err := json.NewEncoder(&text).Encode(record); err != nil {
			panic(err)
		}
	}
	return text.String()
}

func readGames(log *Games) (games [][]Record, skipped int, err error) {
	for {
		switch game, err := log.Next(); {
		case err == nil:
			games = append(games, game)
		case errors.As(err, new(*textfile.Error)):
			skipped++
		default:
			return games, skipped, err
		}
	}
}

func expectGames(t *testing.T, log []Record, want ...[]Record) {
	t.Helper()
	got, skipped, err := readGames(NewGames(strings.NewReader(encode(log...)), "log"))
	if diff := cmp.Diff(want, got); diff != "" || skipped > 0 || !errors.Is(err, io.EOF) {
		t.Fatalf("skipped %d lines, ended with %v, and the games differ (-want +got):\n%s", skipped, err, diff)
	}
}

func TestSimultaneousGamesComeWhole(t *testing.T) {
	for name, games := range map[string][][]Record{
		"begun apart": {
			votes(4, spanish, 0, 2, 4, 6), votes(3, spanish, 1, 3, 5, 7), votes(2, spanish, 0, 2, 4), votes(1, gambit, 0, 1, 2, 3),
		},
		"begun at one instant": {
			votes(1, spanish, 0, 2, 4, 6), votes(1, gambit, 1, 3, 5, 7), votes(1, english, 0, 2, 4, 6),
		},
		"and out of book": {
			votes(1, spanish, 4, 6), votes(1, sicilian, 2, 4, 6), votes(1, gambit, 3, 4, 5, 6),
		},
	} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 0))
			for range 50 {
				expectGames(t, interleave(random, games...), games...)
			}
		})
	}
}

func TestNamedGamesNeedNoGuess(t *testing.T) {
	a, b := slices.Concat(votes(1, spanish, 0, 2), votes(1, gambit, 1, 3)), votes(1, spanish, 0, 2, 4, 6)
	for i := range a {
		a[i].GameID, b[i].GameID = "a", "b"
	}
	expectGames(t, interleave(rand.New(rand.NewPCG(1, 0)), a, b), a, b)
}

func TestUncheckedGamesOfOneInstant(t *testing.T) {
	at := func(move engine.Move, moves ...engine.Move) Record {
		return Record{Version: Version, Search: Move, Ply: len(moves), Move: move, Position: &Position{Moves: moves}}
	}
	a, b := []Record{at("a"), at("c", "a", "b")}, []Record{at("x"), at("z", "x", "y")}
	expectGames(t, []Record{a[0], b[0], a[1], b[1]}, a, b)
}

func TestABreakInTheMovesIsNoNewGame(t *testing.T) {
	takeback := slices.Concat(votes(1, spanish, 0, 2, 4), votes(1, sicilian, 2, 6))
	expectGames(t, takeback, takeback)

	unannounced := votes(1, gambit, 1, 3)
	expectGames(t, slices.Concat(takeback, unannounced), takeback, unannounced)
}

func TestBadLinesCostNoGame(t *testing.T) {
	game := votes(1, spanish, 0, 2)
	log := encode(game[0], Record{Search: Ponder}, Record{Search: Move, FEN: "nonsense"}) + "{\"torn\n" +
		encode(game[1], Record{Version: Version + 1})
	got, skipped, err := readGames(NewGames(strings.NewReader(log), "log"))
	if !cmp.Equal(got, [][]Record{game}) || skipped != 2 || !strings.Contains(err.Error(), "has version 3") {
		t.Errorf("got %v, skipped %d lines and ended with %v", got, skipped, err)
	}
}

func TestALongLogIsNotHeldWhole(t *testing.T) {
	const pairs = 100
	var log []Record
	random := rand.New(rand.NewPCG(1, 0))
	for second := range int64(pairs) {
		log = append(log, interleave(random, votes(second, spanish, 0, 2, 4), votes(second+pairs, gambit, 1, 3, 5))...)
	}
	games := NewGames(strings.NewReader(encode(log...)), "log")
	games.limit = len(encode(log[:12]...))
	for count := range 2 * pairs {
		game, err := games.Next()
		if ahead := games.records.lines.Number() - 3*count; err != nil || len(game) != 3 || ahead > 18 {
			t.Fatalf("game %d has %d records and the error %v, with %d lines read ahead", count, len(game), err, ahead)
		}
	}
}
