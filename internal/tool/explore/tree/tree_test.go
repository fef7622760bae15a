package tree_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/tool/explore/tree"
	"github.com/quorum/quorum/plugins/engine"
)

func path(tb testing.TB, fen, moves string) *tree.Path {
	tb.Helper()
	at, err := tree.Place{FEN: fen, Moves: strings.Fields(moves)}.Path()
	if err != nil {
		tb.Fatal(err)
	}
	return at
}

// judge stores a search of the position after moves, which found one move with a value, and backs it up to the start.
func judge(tb testing.TB, t *tree.Tree, fen, moves, best string, value tree.Value) {
	tb.Helper()
	next := path(tb, fen, moves+" "+best)
	t.Edit(next.Parent()).HearJudge("judge", []tree.Line{{Value: value, Depth: 10, Effort: time.Second, Moves: []board.Move{next.Move()}}})
	for at := next; at.Parent() != nil; at = at.Parent() {
		t.Edit(at.Parent()).Add(at.Move())
		t.BackUp(at.Parent())
	}
}

func TestValuesKeepScoresAndTheirOrder(t *testing.T) {
	scores := []engine.Score{{Mate: true, Value: -1}, {Mate: true, Value: -7}, {Value: -300}, {}, {Value: 9000}, {Mate: true, Value: 7}, {Mate: true, Value: 1}}
	var values []tree.Value
	for _, score := range scores {
		value := tree.ValueOf(score)
		if values = append(values, value); value.Score() != score || value.Up().Down() != value {
			t.Errorf("%v comes back as %v", score, value.Score())
		}
	}
	if !slices.IsSorted(values) {
		t.Errorf("out of order: %v", values)
	}
	if got := tree.ValueOf(engine.Score{Mate: true, Value: -2}).Up().Score(); got != (engine.Score{Mate: true, Value: 3}) {
		t.Errorf("the move before being mated in 2 has %v", got)
	}
}

func TestATranspositionIsOneNode(t *testing.T) {
	known := tree.New()
	for _, moves := range []string{"", "d4", "d4 d5", "Nf3", "Nf3 d5"} {
		judge(t, known, "", moves, map[string]string{"": "d4", "d4": "d5", "d4 d5": "Nf3", "Nf3": "d5", "Nf3 d5": "d4"}[moves], 0)
	}
	judge(t, known, "", "d4 d5 Nf3", "Nf6", -70)
	root := path(t, "", "")
	for _, branch := range known.Branches(root, root) {
		if branch.Value != 70 || len(branch.Line) != 4 {
			t.Errorf("%v is worth %d by %v", branch.Move, branch.Value, branch.Line)
		}
	}
	if positions := known.Header().Positions; positions != 6 {
		t.Errorf("%d positions", positions)
	}
}

func TestACycleNeverPropsUpAScore(t *testing.T) {
	const fen = "7k/7p/8/8/8/8/8/KQ6 w - - 0 1"
	known, line := tree.New(), strings.Fields("Qb2+ Kg8 Qb1 Kh8")
	for ply, move := range line {
		judge(t, known, fen, strings.Join(line[:ply], " "), move, tree.Value(900-1800*(ply%2)))
	}
	for ply := range line {
		root := path(t, fen, strings.Join(line[:ply], " "))
		if best := known.Branches(root, root)[0]; best.Value != 0 || best.Ending != tree.Repetition {
			t.Errorf("after %d plies: %d by %q", ply, best.Value, best.Ending)
		}
	}
	judge(t, known, fen, "Qb2+ Kg8", "Qb8+", 500)
	root := path(t, fen, "")
	if best := known.Branches(root, root)[0]; best.Value != 500 {
		t.Errorf("with a way out: %d", best.Value)
	}
}

func TestTheFiftyMoveCountIsNotStored(t *testing.T) {
	const position = "7k/7p/8/8/8/8/8/KQ6 w - - "
	known := tree.New()
	judge(t, known, position+"98 70", "", "Qb2+", 900)
	judge(t, known, position+"98 70", "Qb2+", "Kg8", -900)
	for counts, want := range map[string]tree.Value{"98 70": 0, "0 1": 900} {
		root := path(t, position+counts, "")
		if got := known.Branches(root, root)[0].Value; got != want {
			t.Errorf("with counts %s: %d, want %d", counts, got, want)
		}
	}
}

func TestAFarLongerSearchOutweighsTheTreeBeneathIt(t *testing.T) {
	known, root := tree.New(), path(t, "", "")
	judge(t, known, "", "", "e4", 20)
	judge(t, known, "", "e4", "e5", -90)
	before := known.Branches(root, root)[0]
	known.Edit(root).HearJudge("judge", []tree.Line{{Value: 30, Depth: 20, Effort: time.Minute, Moves: []board.Move{before.Move}}})
	if after := known.Branches(root, root)[0]; before.Value != 90 || after.Value != 30 {
		t.Errorf("%d and then %d", before.Value, after.Value)
	}
}

// TestBackedUpValuesArePlainMinimax uses pawn moves alone, which transpose and cannot repeat.
func TestBackedUpValuesArePlainMinimax(t *testing.T) {
	random, known, root := rand.New(rand.NewPCG(1, 2)), tree.New(), path(t, "k7/5ppp/8/8/8/8/5PPP/K7 w - - 0 1", "")
	var grow func(at *tree.Path, plies int) tree.Value
	grow = func(at *tree.Path, plies int) tree.Value {
		var legal board.MoveList
		at.Position().LegalMoves(&legal)
		moves := slices.DeleteFunc(legal.Moves(), func(m board.Move) bool { return at.Position().PieceAt(m.From()).Type() != board.Pawn })
		node := known.Edit(at)
		if !node.Searched() {
			node.HearJudge("judge", []tree.Line{{Value: tree.Value(random.IntN(400) - 200), Moves: moves[:1]}})
		}
		best := node.Opinion("judge").Value
		if plies > 0 {
			best = -tree.TableWin
			for _, move := range moves {
				node.Add(move)
				best = max(best, -grow(at.After(move), plies-1))
			}
		}
		known.BackUp(at)
		return best
	}
	want := grow(root, 3)
	if got := known.Branches(root, root)[0].Value; got != want {
		t.Errorf("%d, want %d", got, want)
	}
}
