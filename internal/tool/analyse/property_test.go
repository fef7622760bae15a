package analyse_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/plugins/engine"
)

func randomMove(random *rand.Rand, at *board.Position) board.Move {
	moves := analysis.LegalMoves(at)
	return moves[random.IntN(len(moves))]
}

// erratic says anything legal, with or without a score, but the same when asked the same.
func erratic(name string, seed uint64) *toy.Engine {
	e := &toy.Engine{Name: name}
	e.OnSearch = func(at *board.Position, req engine.Request) error {
		random := rand.New(rand.NewPCG(at.Key()+seed, uint64(*req.Limits.Nodes)))
		score := []string{fmt.Sprint(random.IntN(200) - 100), fmt.Sprint("#", 2*random.IntN(6)-5), "30+", ""}[max(random.IntN(40)-36, 0)]
		e.From, e.Says = at.FEN(), map[string]string{"": at.SAN(randomMove(random, at)) + " " + score}
		return nil
	}
	return e
}

// withSlow returns the same toys, but one of them takes a moment over each search.
func withSlow(toys []*toy.Engine, index int) []*toy.Engine {
	quick, slow := toys[index], *toys[index]
	slow.OnSearch = func(at *board.Position, req engine.Request) error {
		time.Sleep(100 * time.Microsecond)
		err := quick.OnSearch(at, req)
		slow.From, slow.Says = quick.From, quick.Says
		return err
	}
	toys = slices.Clone(toys)
	toys[index] = &slow
	return toys
}

func randomGame(tb testing.TB, seed uint64, plies int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	at, err := board.Start960(random.IntN(board.Starts960))
	toy.Must(tb, err)
	game := pgn.Game{Start: at}
	for len(game.Moves) < plies && at.HasLegalMove() {
		move := randomMove(random, &at)
		game.Moves = append(game.Moves, pgn.Move{Move: move})
		at.Play(move)
	}
	var text strings.Builder
	toy.Must(tb, pgn.Write(&text, &game))
	return text.String()
}

func TestAnyAnswersMakeASoundReview(t *testing.T) {
	toys := []*toy.Engine{erratic("b]", 1), erratic("a", 2), erratic("{c}", 3)}
	for seed := range uint64(6) {
		// Which member ends its search last must not matter.
		first := try(t.Context(), t, withSlow(toys, 1), randomGame(t, seed, 100))
		if again := try(t.Context(), t, withSlow(toys, 2), first.pgn); again.pgn != first.pgn || first.pgn == "" {
			t.Errorf("game %d changed when it was analysed again:\n%s\n%s\n%v", seed, first.pgn, again.pgn, first.err)
		}
		var review struct {
			Positions []struct {
				Played struct {
					Move, Judgement      string
					Better, Continuation render.Line
				}
			}
		}
		toy.Must(t, json.Unmarshal([]byte(first.out), &review))
		for _, p := range review.Positions {
			if m := p.Played; m.Judgement != "" && (m.Better.Score == "" || string(m.Better.Move) == m.Move || string(m.Continuation.Move) != m.Move) {
				t.Errorf("game %d has the mark %+v", seed, m)
			}
		}
	}
}
