package open_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/web/page"
)

// The store has storedGames of gamePlies each. To spare hours of searching, they have only differentGames orders of moves.
const storedGames, differentGames, gamePlies = 10_000, 100, 60

func manyGames() string {
	random := rand.New(rand.NewPCG(1, 2))
	var orders []string
	for len(orders) < differentGames {
		at := toy.Path("", "")
		for at.Ply() < gamePlies && at.Board().HasLegalMove() {
			moves := analysis.LegalMoves(at.Board())
			at = at.After(moves[random.IntN(len(moves))])
		}
		start, moves := at.Moves()
		orders = append(orders, render.Moves(start, moves...))
	}
	var text strings.Builder
	for i := range storedGames {
		fmt.Fprintf(&text, "[White \"Ann\"] [Black \"Player %d\"] [Date \"%d.%02d.01\"] [ECO \"B%02d\"] %s 1-0\n\n", i, 2020+i%5, 1+i%12, i%100, orders[i%differentGames])
	}
	return text.String()
}

// BenchmarkManyGames wants the list in under 1 s from the start of the command, and a move in under 100 ms.
func BenchmarkManyGames(b *testing.B) {
	file, member := newFile(b), &toy.Engine{Name: "greedy", Plies: 1}
	first := start(b, file, withGames(b, manyGames()), member)
	for ask[page.AppStatus](first, "status", "{}").Reviews.Text != "" {
		time.Sleep(time.Second)
	}
	first.stop()

	for _, path := range []string{"list", "totals"} {
		b.Run("start and "+path, func(b *testing.B) {
			for b.Loop() {
				a := start(b, file, nil, member)
				if text := a.post(path, "{}"); len(text) < storedGames {
					b.Fatal(text)
				}
				b.StopTimer()
				a.stop()
				b.StartTimer()
			}
		})
	}
	b.Run("move", func(b *testing.B) {
		a, random := start(b, file, nil, member), rand.New(rand.NewPCG(3, 4))
		var slowest time.Duration
		view := ask[page.View](a, "new", "{}")
		for b.Loop() {
			order, details := "enter", `{"text": "`+view.Node.Playable[random.IntN(len(view.Node.Playable))]+`"}`
			if view.Ply == 6 {
				order = "new"
			}
			began := time.Now()
			view = ask[page.View](a, order, details)
			slowest = max(slowest, time.Since(began))
		}
		b.ReportMetric(float64(slowest.Microseconds())/1000, "slowest-ms")
	})
}
