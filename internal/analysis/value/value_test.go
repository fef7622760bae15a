package value_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/chess/board"
)

// study is a store with the engines "judge" and "other".
type study struct {
	*testing.T
	*session.Session
	engines []analysis.EngineID
}

func open(t *testing.T, path string) *study {
	t.Helper()
	opened, err := session.Members{}.Open(path, store.Write)
	toy.Must(t, err)
	s := &study{T: t, Session: opened}
	for _, name := range []string{"judge", "other"} {
		id, err := s.Store.Engine(name, "", name)
		toy.Must(t, err)
		s.engines = append(s.engines, id)
	}
	toy.Must(t, s.Store.SetJudge(s.engines[0]))
	return s
}

// add stores a search whose depth grows with its nodes.
func (s *study) add(engine int, moves string, nodes int64, answer string) {
	at := toy.Path("", moves).Position()
	search := &analysis.Search{Engine: s.engines[engine], Nodes: nodes, Lines: toy.Lines(&at.Board, answer)}
	for i := range search.Lines {
		search.Lines[i].Depth = len(fmt.Sprint(nodes))
	}
	toy.Must(s, s.Store.AddSearch(at, search))
}

func (s *study) want(moves, want string) {
	s.Helper()
	node := s.Tree.Node(toy.Path("", moves).Position())
	var got []string
	for _, move := range node.Moves {
		score := "?"
		if move.Known {
			score = render.Score(nil, move.Score)
		}
		got = append(got, node.At.Board.SAN(move.Move)+" "+score)
	}
	if text := strings.Join(got, "; "); text != want {
		s.Errorf("after %q: %s, want %s", moves, text, want)
	}
}

func TestABoundOrAMissingSearchIsNeverAValue(t *testing.T) {
	const root = "e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5"
	s := open(t, "")
	defer s.Close()
	s.add(1, root, 100, "Nxf7 200")
	if node := s.Tree.Node(toy.Path("", root).Position()); node.Known {
		t.Errorf("another engine's search gave the value %v", node.Score)
	}
	s.add(0, root, 100, "Ng4 90+; O-O -39; Bxf7+ -40")
	s.want(root, "O-O -0.39; Bxf7+ -0.40; Ng4 ?; Nxf7 ?")
	s.add(0, root+" Nxf7", 100, "Qxg2 500")
	s.want(root, "O-O -0.39; Bxf7+ -0.40; Nxf7 -5.00; Ng4 ?")
}

func TestAFarLongerSearchOutweighsTheTreeBeneathIt(t *testing.T) {
	s := open(t, "")
	defer s.Close()
	s.add(1, "", 10, "c4 0")
	s.add(1, "", 10, "a3 0")
	s.add(0, "e4", 10, "e5 -90")
	s.add(0, "c4", 10, "e5 -80")
	s.add(0, "a3", 10, "e5 20")
	s.add(0, "", 1000, "e4 30")
	s.add(0, "", 10, "h4 70")
	s.want("", "e4 +0.30; a3 -0.20; h4 ?; c4 ?")
	s.add(0, "c4", 900, "e5 -80")
	s.want("", "c4 +0.80; e4 +0.30; a3 -0.20; h4 ?")
}

func TestTodaysJudgeDecides(t *testing.T) {
	s := open(t, "")
	defer s.Close()
	s.add(0, "", 1000, "h4 300")
	s.add(0, "h4", 1000, "e5 -300")
	s.want("", "h4 +3.00")
	toy.Must(t, s.Store.SetJudge(s.engines[1]))
	s.want("", "h4 ?")
	s.add(1, "", 10, "e4 30")
	s.add(1, "h4", 10, "e5 50")
	s.want("", "e4 +0.30; h4 -0.50")
}

func TestACycleNeverPropsUpAScore(t *testing.T) {
	s := open(t, "")
	defer s.Close()
	s.add(0, "", 10, "Nf3 100; e4 -20")
	s.add(0, "Nf3", 10, "Nf6 -100")
	s.add(0, "Nf3 Nf6", 10, "Ng1 100")
	s.want("", "Nf3 +1.00; e4 -0.20")
	s.add(0, "Nf3 Nf6 Ng1", 10, "Ng8 -100")
	s.want("", "Nf3 +0.00; e4 -0.20")
}

// reference is plain minimax over the latest search of each position, with a repetition as a draw.
type reference map[string][]analysis.Line

// name is what an engine is told of a position, less its move number.
func name(engine analysis.EngineID, at analysis.Position) string {
	return fmt.Sprint(engine, strings.Fields(at.Board.FEN())[:5])
}

func (r reference) value(judge analysis.EngineID, at analysis.Position, path []string) analysis.Score {
	if at.Board.HalfmoveClock() >= board.FiftyMoveLimit || slices.Contains(path, name(judge, at)) {
		return 0
	}
	best := -analysis.Mate
	for _, line := range r[name(judge, at)] {
		if next := at.After(line.PV[0]); r[name(judge, next)] != nil || next.Board.HalfmoveClock() >= board.FiftyMoveLimit {
			line.Score = r.value(judge, next, append(slices.Clip(path), name(judge, at))).Up()
		}
		best = max(best, line.Score)
	}
	return best
}

// TestValuesArePlainMinimax grows random trees where only a few moves are allowed, so that they are full of transpositions and cycles.
func TestValuesArePlainMinimax(t *testing.T) {
	allowed := strings.Fields("a1b1 b1a1 b1b2 b2b1 a1b2 b2a1 a8b8 b8a8 h2h3 h7h6")
	for seed := range uint64(24) {
		random, file := rand.New(rand.NewPCG(seed, 1)), filepath.Join(t.TempDir(), "a.tree")
		root := toy.Path(fmt.Sprintf("k7/5ppp/8/8/8/8/5PPP/K7 w - - %d 60", []int{0, 0, 95}[seed%3]), "").Position()
		s, want, reached := open(t, file), reference{}, []analysis.Position{root}
		for range 80 {
			at, judge := reached[random.IntN(len(reached))], s.engines[random.IntN(5)/4]
			search := &analysis.Search{Engine: judge, Nodes: 1}
			for _, move := range analysis.LegalMoves(&at.Board) {
				if slices.Contains(allowed, move.String()) {
					score := []analysis.Score{analysis.Score(random.IntN(200) - 100), analysis.Mate - 9, 10 - analysis.Mate}[max(random.IntN(20)-17, 0)]
					search.Lines = append(search.Lines, analysis.Line{PV: []board.Move{move}, Score: score})
					if next := at.After(move); next.Board.HalfmoveClock() < board.FiftyMoveLimit {
						reached = append(reached, next)
					}
				}
			}
			want[name(judge, at)] = search.Lines
			toy.Must(t, s.Store.AddSearch(at, search))
			switch random.IntN(30) {
			case 0:
				toy.Must(t, s.Store.DropCache())
			case 1:
				toy.Must(t, s.Close())
				s = open(t, file)
			}
			toy.Must(t, s.Store.SetJudge(judge))
			for _, at := range []analysis.Position{root, at, reached[random.IntN(len(reached))]} {
				if node, searched := s.Tree.Node(at), want[name(judge, at)] != nil; node.Known != searched || searched && node.Score != want.value(judge, at, nil) {
					t.Fatalf("seed %d, %s: %+v, want %d", seed, name(judge, at), node, want.value(judge, at, nil))
				}
			}
		}
		toy.Must(t, s.Close())
	}
}
