//go:build unix

package analyse_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/analyse"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
	"github.com/quorum/quorum/proxy"
)

var (
	trialPGN    = flag.String("trial.pgn", "", "the games of BenchmarkMarks, which have the standard start")
	trialFirst  = flag.Int("trial.first", 1, "the first of them")
	trialLast   = flag.Int("trial.last", 10, "the last of them")
	trialEngine = flag.String("trial.engine", "/usr/games/stockfish", "the engine")
	trialNodes  = flag.Int64("trial.nodes", 100_000, "the review's limit")
	trialTruth  = flag.Int64("trial.truth", 1_000_000, "the nodes of the pass that is taken for the truth")
	trialCache  = flag.String("trial.cache", "", "a folder in which that pass is kept between runs")
)

// BenchmarkMarks measures how many of a review's marks are wrong, beside those of one pass by the same engine on the same CPU time.
func BenchmarkMarks(b *testing.B) {
	if *trialPGN == "" {
		b.Skip("it runs only with -trial.pgn")
	}
	var games [][]engine.Move
	var reviewed, passed []bool
	reviewCPU := cpuOf(func() { games, reviewed = trialReview(b) })
	// The pass is run again with more nodes or fewer until it takes as long as the review did.
	const tolerance, tries = 1.05, 3
	nodes, ratio := *trialNodes, 1.0
	for try := 0; try == 0 || try < tries && max(ratio, 1/ratio) > tolerance; try++ {
		nodes = int64(float64(nodes) * ratio)
		ratio = float64(reviewCPU) / float64(cpuOf(func() { passed = onePass(b, games, nodes, "") }))
	}
	truth := onePass(b, games, *trialTruth, *trialCache)
	b.Logf("%d moves; the review took %v of CPU, which is %.2f of the pass at %d nodes", len(truth), reviewCPU, ratio, nodes)
	b.Logf("review: %s; one pass: %s", wrong(reviewed, truth), wrong(passed, truth))
	low, middle, high := fewerWrong(reviewed, passed, truth)
	b.Logf("%.0f%% fewer wrong marks (95%%: %.0f%% to %.0f%%)", 100*middle, 100*low, 100*high)
}

// cpuOf returns the CPU time that work takes in this process and the engines that it ends.
func cpuOf(work func()) time.Duration {
	total := func() (sum time.Duration) {
		for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
			var used syscall.Rusage
			_ = syscall.Getrusage(who, &used) // It fails only for a bad argument.
			sum += time.Duration(used.Utime.Nano() + used.Stime.Nano())
		}
		return sum
	}
	before := total()
	work()
	return (total() - before).Round(time.Millisecond)
}

// trialReview returns each game's moves, and whether each move is marked.
func trialReview(b *testing.B) (games [][]engine.Move, marked []bool) {
	var out bytes.Buffer
	job := analyse.Job{
		Files: []string{*trialPGN}, Limits: results.Limits{Nodes: *trialNodes}, JSON: true, Stdout: &out, Stderr: os.Stderr, Start: proxy.Environment{}.Start,
		LoadConfig: func() (config.Config, error) {
			return config.Parse(fmt.Appendf(nil, "[[engine]]\ncommand = '%s'", *trialEngine), "")
		},
	}
	toy.Must(b, job.Selection.Games.Add(fmt.Sprint(*trialFirst, "-", *trialLast)))
	toy.Must(b, job.Run(b.Context()))
	var review struct {
		Positions []struct {
			Game   int
			Played struct{ Move, Judgement string }
		}
	}
	toy.Must(b, json.Unmarshal(out.Bytes(), &review))
	games = make([][]engine.Move, *trialLast-*trialFirst+1)
	for _, p := range review.Positions {
		if p.Played.Move != "" {
			games[p.Game-1], marked = append(games[p.Game-1], engine.Move(p.Played.Move)), append(marked, p.Played.Judgement != "")
		}
	}
	return games, marked
}

// opinion is the engine's move and score in a position.
type opinion struct {
	Move  engine.Move
	Score engine.Score
}

// onePass marks moves in the usual way: the engine searches each position once, and a move other
// than its own loses the difference between one score and the next.
func onePass(b *testing.B, games [][]engine.Move, nodes int64, cache string) (marked []bool) {
	e, err := host.StartUCI(b.Context(), host.Command{Path: *trialEngine})
	toy.Must(b, err)
	defer e.Close()
	for i, moves := range games {
		var opinions []opinion
		path := filepath.Join(cache, fmt.Sprintf("%d-%d.json", *trialFirst+i, nodes))
		if kept, err := os.ReadFile(path); err != nil || json.Unmarshal(kept, &opinions) != nil {
			opinions = searchEach(b, e, moves, nodes)
		}
		if text, _ := json.Marshal(opinions); cache != "" {
			toy.Write(b, path, string(text))
		}
		for ply, move := range moves {
			mark := marks.Judge(analysis.ScoreOf(opinions[ply].Score), analysis.ScoreOf(opinions[ply+1].Score).Up())
			marked = append(marked, move != opinions[ply].Move && mark.Judgement != marks.Sound)
		}
	}
	return marked
}

func searchEach(b *testing.B, e engine.Engine, moves []engine.Move, nodes int64) []opinion {
	toy.Must(b, e.NewGame(b.Context()))
	opinions := make([]opinion, len(moves)+1)
	for ply := range opinions {
		result, err := e.Search(b.Context(), engine.Request{
			Position: engine.Position{Moves: moves[:ply]}, Limits: engine.Limits{Nodes: &nodes},
			OnInfo: func(info engine.Info) {
				if info.Score != nil && info.Score.Bound == engine.Exact {
					opinions[ply].Score = *info.Score
				}
			},
		})
		toy.Must(b, err)
		opinions[ply].Move = result.Move
	}
	return opinions
}

func wrong(found, truth []bool) string {
	counts := map[[2]bool]int{}
	for i := range truth {
		counts[[2]bool{found[i], truth[i]}]++
	}
	return fmt.Sprintf("%d false and %d missed", counts[[2]bool{true, false}], counts[[2]bool{false, true}])
}

// fewerWrong returns the share of the pass's wrong marks that the review saves, with a 95% interval
// from a bootstrap over the moves.
func fewerWrong(reviewed, passed, truth []bool) (low, middle, high float64) {
	share := func(pick func(int) int) float64 {
		var ours, theirs float64
		for i := range truth {
			move := pick(i)
			if reviewed[move] != truth[move] {
				ours++
			}
			if passed[move] != truth[move] {
				theirs++
			}
		}
		return 1 - ours/theirs
	}
	const samples, tail = 2000, 50
	random, shares := rand.New(rand.NewPCG(1, 2)), make([]float64, samples)
	for i := range shares {
		shares[i] = share(func(int) int { return random.IntN(len(truth)) })
	}
	slices.Sort(shares)
	return shares[tail], share(func(i int) int { return i }), shares[samples-tail-1]
}

// BenchmarkReview measures a review's own cost, with a member that answers at once: for inputs of several sizes, and for stored games.
func BenchmarkReview(b *testing.B) {
	const shuffle = "Nf3 Nf6 Ng1 Ng8 "
	var hundred strings.Builder
	for seed := range uint64(100) {
		hundred.WriteString(randomGame(b, seed, 80))
	}
	short := func(games int) string { // Games that differ in nothing would be reviewed once.
		var text strings.Builder
		for game := range games {
			fmt.Fprintf(&text, "[White \"%d\"]\n\n1. e4 e5 *\n\n", game)
		}
		return text.String()
	}
	for _, input := range []struct{ name, text, store string }{
		{"games/1000", short(1000), ""},
		{"games/10000", short(10_000), ""},
		{"plies/300", strings.Repeat(shuffle, 75), ""},
		{"plies/3000", strings.Repeat(shuffle, 750), ""},
		{"stored/100", hundred.String(), filepath.Join(b.TempDir(), "a.tree")},
	} {
		review := func() {
			job := newJob(&toy.Engine{Name: "a"})
			job.Files, job.Stdin, job.Store, job.Stdout = []string{"-"}, strings.NewReader(input.text), input.store, io.Discard
			toy.Must(b, job.Run(b.Context()))
		}
		b.Run(input.name, func(b *testing.B) {
			if input.store != "" {
				review()
			}
			for b.Loop() {
				review()
			}
		})
	}
}
