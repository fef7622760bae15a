package search

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
)

const middlegame = "r1b2rk1/2q1bppp/p3p3/n1Pn4/PpB1N2P/1Q3N2/3B1PP1/2RR2K1 w - - 4 19"

func newSearcher(tb testing.TB) *Searcher {
	tb.Helper()
	s := New()
	tb.Cleanup(s.Close)
	return s
}

func replay(tb testing.TB, fen, moves string) *board.Game {
	tb.Helper()
	game, _, err := board.Replay(fen, strings.Fields(moves))
	if err != nil {
		tb.Fatal(err)
	}
	return game
}

func run(tb testing.TB, s *Searcher, game *board.Game, limits Limits, report func(Progress)) Result {
	tb.Helper()
	result, err := s.Search(tb.Context(), game, limits, report)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

// minimax is the definition that the search must agree with: every move to a depth, then every
// capture, promotion and escape from check, with no window and no table.
func minimax(w *worker, p board.Position, depth, ply int) Score {
	if p.InsufficientMaterial() {
		return draw
	}
	var list board.MoveList
	best := matedAt(ply)
	if depth > 0 || p.InCheck() {
		if p.LegalMoves(&list); list.Len() == 0 && !p.InCheck() {
			return draw
		}
	} else {
		w.evaluator.Reset(w.network(), &p)
		best = w.rawEval(&p)
		p.AppendNoisy(&list)
	}
	for _, m := range list.Moves() {
		best = max(best, -minimax(w, p.After(m), depth-1, ply+1))
	}
	return best
}

func TestExactSearchScoresEveryMoveAsMinimaxDoes(t *testing.T) {
	const depth = 4 // too shallow for a repetition, which minimax does not know
	for _, fen := range []string{
		"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
		"8/6p1/5k2/7p/1P4r1/2K5/R5P1/8 b - - 0 46",
		"4k3/1P6/8/3pP3/8/2n5/8/4K2R w K d6 0 1",
		"7k/8/5K2/8/8/8/8/R7 w - - 0 1",
		"7k/5K2/8/6P1/8/8/8/8 w - - 0 1",
	} {
		game := replay(t, fen, "")
		want, evaluator := map[board.Move]Score{}, &worker{Options: DefaultOptions()}
		var ranked []Score
		for _, m := range rootMoves(game.Position(), nil) {
			want[m] = -minimax(evaluator, game.Position().After(m), depth-1, 1)
			ranked = append(ranked, want[m])
		}
		slices.Sort(ranked)
		slices.Reverse(ranked)

		for _, c := range []struct {
			pvs, history bool
			lines        int
		}{{true, true, 1}, {false, false, 1}, {true, true, board.MaxMoves}} {
			s := newSearcher(t)
			s.Options.LMR, s.Options.Selectivity = false, Selectivity{}
			s.Options.PVS, s.Options.History, s.Options.MultiPV = c.pvs, c.history, c.lines
			var got []Score
			run(t, s, game, Limits{Depth: depth}, func(p Progress) {
				if p.Depth == depth {
					got = append(got, p.Score)
					if p.Score != want[p.Moves[0]] {
						t.Errorf("%s %+v: %v scores %d, want %d", fen, c, p.Moves[0], p.Score, want[p.Moves[0]])
					}
				}
			})
			if best := ranked[:min(c.lines, len(ranked))]; !slices.Equal(got, best) {
				t.Errorf("%s %+v: scores %v, want %v", fen, c, got, best)
			}
		}
	}
}

func TestReductionsFollowTheRecipe(t *testing.T) {
	w := &worker{Options: DefaultOptions()}
	w.Selectivity = Selectivity{}
	start, quiet := frame{pos: board.Start()}, candidate{quiet: true}
	for depth := 1; depth < 64; depth++ {
		for number := 1; number < 100; number++ {
			n := &node{frame: &start, depth: depth, moveNumber: number}
			late := depth >= 3 && number > 3
			if w.isLate(n, quiet) != late || w.isLate(n, candidate{}) {
				t.Fatalf("depth %d, move %d: want only a quiet move late, and that %v", depth, number, late)
			}
			want := max(depth-1-int(0.75+math.Log(float64(depth))*math.Log(float64(number))/2.25), 1)
			if got := w.reducedDepth(n, quiet, nil); late && got != want {
				t.Errorf("depth %d, move %d: searched to %d, want %d", depth, number, got, want)
			}
		}
	}
	checked := frame{pos: *replay(t, "", "e2e4 f7f6 d1h5").Position()}
	if w.isLate(&node{frame: &checked, depth: 9, moveNumber: 9}, quiet) {
		t.Error("an escape from check is reduced")
	}
}

// benchTotals sums the nodes and depths of the bench positions.
func benchTotals(tb testing.TB, limits Limits, change func(*Options)) (nodes int64, meanDepth float64) {
	tb.Helper()
	s := newSearcher(tb)
	change(&s.Options)
	var depths, positions float64
	err := s.Bench(tb.Context(), limits, func(_ *board.Position, r Result) {
		nodes, depths, positions = nodes+r.Nodes, depths+float64(r.Depth), positions+1
	})
	if err != nil {
		tb.Fatal(err)
	}
	return nodes, depths / positions
}

// These counts change with the search and with the network. A change that should alter neither,
// such as one for speed, must leave them as they are.
const pinnedWithLMR, pinnedWithoutLMR = 256790, 604258

func TestNodeCountsArePinnedAndLMRHalvesThem(t *testing.T) {
	with, _ := benchTotals(t, Limits{Depth: 9}, func(*Options) {})
	without, _ := benchTotals(t, Limits{Depth: 9}, func(o *Options) { o.LMR = false })
	if with != pinnedWithLMR || without != pinnedWithoutLMR {
		t.Errorf("nodes with and without LMR = %d, %d; pinned %d, %d", with, without, pinnedWithLMR, pinnedWithoutLMR)
	}
	if 2*with > without {
		t.Errorf("LMR keeps %d nodes of %d, more than half", with, without)
	}
}

func TestFindsMatesAndDraws(t *testing.T) {
	for _, c := range []struct {
		name, fen, moves string
		limits           Limits
		move             string
		score            Score
	}{
		{"Morphy's mate in two", "kbK5/pp6/1P6/8/8/8/8/R7 w - -", "", Limits{Mate: 2}, "a1a6", mate - 3},
		{"smothered mate", "r6k/6pp/8/6N1/2Q5/8/8/6K1 w - -", "", Limits{Mate: 4}, "g5f7", mate - 7},
		{"mate on the hundredth ply", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "", Limits{Depth: 4}, "a1a8", mate - 1},
		{"the fifty-move rule", "8/8/3k4/8/8/8/8/R3K3 w - - 99 80", "", Limits{Depth: 6}, "", draw},
		{"a third repetition saves the game", "qr5k/8/8/8/8/8/5PPP/6K1 b - -", "h8g8 g1f1 g8h8 f1g1 h8g8 g1f1 g8h8", Limits{Depth: 6}, "f1g1", draw},
		{"perpetual check", "6k1/6p1/8/7Q/8/8/qr6/r5NK w - -", "", Limits{Depth: 10}, "h5e8", draw},
	} {
		got := run(t, newSearcher(t), replay(t, c.fen, c.moves), c.limits, nil)
		if got.Score != c.score || c.move != "" && got.Moves[0].String() != c.move {
			t.Errorf("%s: %v scores %d, want %s and %d", c.name, got.Moves, got.Score, c.move, c.score)
		}
	}
}

func TestMatesABareKing(t *testing.T) {
	for _, pieces := range []string{"R3K3", "1NB1K3"} {
		s, game := newSearcher(t), replay(t, "8/8/8/3k4/8/8/8/"+pieces+" w - -", "")
		for game.Outcome() == board.Ongoing {
			game.Push(run(t, s, game, Limits{Nodes: 20000}, nil).Moves[0])
		}
		if game.Outcome() != board.Checkmate {
			t.Errorf("%s: drawn by %v", pieces, game.Outcome())
		}
	}
}

func TestNodeLimitIsExactAndRepeatsAfterClear(t *testing.T) {
	const nodes = 12345
	s, game := newSearcher(t), replay(t, middlegame, "")
	first := run(t, s, game, Limits{Nodes: nodes}, nil)
	pv := slices.Clone(first.Moves)
	run(t, s, replay(t, middlegame, "c4d5"), Limits{Nodes: nodes}, nil)
	s.Clear()
	again := run(t, s, game, Limits{Nodes: nodes}, nil)
	if first.Nodes != nodes || again.Nodes != nodes || again.Score != first.Score || !slices.Equal(again.Moves, pv) {
		t.Errorf("first %d nodes, %d %v; again %d nodes, %d %v", first.Nodes, first.Score, pv, again.Nodes, again.Score, again.Moves)
	}
}

func TestEveryReportedLineIsLegal(t *testing.T) {
	for _, c := range []struct{ threads, lines int }{{1, 1}, {1, 3}, {4, 1}, {3, 2}} {
		s, game := newSearcher(t), replay(t, middlegame, "")
		s.Options.Threads, s.Options.MultiPV = c.threads, c.lines
		s.team.SetHash(1)
		for range 6 {
			var lastBest board.Move
			result := run(t, s, game, Limits{Nodes: 10000}, func(progress Progress) {
				if progress.Rank == 1 {
					lastBest = progress.Moves[0]
				}
				p := *game.Position()
				for _, m := range progress.Moves {
					if !p.IsLegal(m) {
						t.Fatalf("%+v: %v is illegal in the line %v", c, m, progress.Moves)
					}
					p.Play(m)
				}
			})
			if result.Moves[0] != lastBest {
				t.Fatalf("%+v: plays %v after reporting %v", c, result.Moves[0], lastBest)
			}
			game.Push(result.Moves[0])
		}
	}
}

func TestAStoppedSearchStillFinishesOnePly(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	got, err := newSearcher(t).Search(ctx, replay(t, "", "e2e4 e7e5 g1f3 d8h4"), Limits{}, nil)
	if err != nil || got.Moves[0].String() != "f3h4" || got.Nodes > firstIterationNodes {
		t.Errorf("got %v after %d nodes, %v", got.Moves, got.Nodes, err)
	}
}

func TestAllocationsDoNotGrowWithNodes(t *testing.T) {
	s, game := newSearcher(t), replay(t, middlegame, "")
	allocations := func(nodes int64) float64 {
		return testing.AllocsPerRun(3, func() { run(t, s, game, Limits{Nodes: nodes}, nil) })
	}
	if few, many := allocations(100), allocations(30000); many > few {
		t.Errorf("%v allocations for a short search, and %v for a long one", few, many)
	}
}
