//go:build unix

package analysis_test

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/internal/tool/analysis"
	"github.com/quorum/quorum/internal/tool/analysis/review"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
	"github.com/quorum/quorum/proxy"
)

var (
	trialPGN    = flag.String("trial.pgn", "", "run the trial of marks on the games in this file")
	trialGames  = flag.String("trial.games", "1-", "which of them")
	trialConfig = flag.String("trial.config", "", "the committee, if not Stockfish alone")
	trialNodes  = flag.Int64("trial.nodes", 3000, "the review's limit")
	trialJudge  = flag.Int64("trial.judge", 300_000, "the judge's nodes for each position")
	trialCache  = flag.String("trial.cache", "", "a folder in which the judge's answers are kept between runs")
)

// TestTrialOfMarks measures how many of a review's marks are wrong, beside those of one pass by
// Stockfish on the same CPU time. The judge is a far longer pass. The games must have the standard start.
func TestTrialOfMarks(t *testing.T) {
	if *trialPGN == "" {
		t.Skip("it runs only with -trial.pgn")
	}
	games, reviewed, reviewCPU := trialReview(t)

	// The pass is run again with more nodes or fewer until it takes as long as the review did.
	const tolerance, tries = 0.05, 4
	nodes, ratio := *trialNodes, 1.0
	var passed []review.Judgement
	var passCPU time.Duration
	for try := 0; try == 0 || try < tries && max(ratio, 1/ratio) > 1+tolerance; try++ {
		nodes = int64(float64(nodes) * ratio)
		passed, passCPU = onePass(t, games, nodes, "")
		ratio = float64(reviewCPU) / float64(passCPU)
	}
	truth, _ := onePass(t, games, *trialJudge, *trialCache)

	t.Logf("%d moves of %d games; the judge searched %.0f times the nodes of the pass", len(truth), len(games), float64(*trialJudge)/float64(nodes))
	t.Logf("review:   %v, in %v", countErrors(reviewed, truth), reviewCPU)
	t.Logf("one pass: %v, in %v at %d nodes", countErrors(passed, truth), passCPU, nodes)
	low, middle, high := fewerWrong(reviewed, passed, truth)
	t.Logf("%.0f%% fewer wrong marks (95%%: %.0f%% to %.0f%%)", 100*middle, 100*low, 100*high)
}

// marks is a writer that keeps each game's moves, and every move's judgement.
type marks struct {
	games      [][]engine.Move
	judgements []review.Judgement
}

func (*marks) Position(*analysis.Game, *analysis.Position) error { return nil }
func (*marks) End(analysis.Summary) error                        { return nil }

func (m *marks) Game(game *analysis.Game) error {
	var moves []engine.Move
	for _, position := range game.Positions[:len(game.Positions)-1] {
		judgement := review.Sound
		if position.Finding != nil {
			judgement = position.Finding.Judgement()
		}
		moves, m.judgements = append(moves, position.Played), append(m.judgements, judgement)
	}
	m.games = append(m.games, moves)
	return nil
}

// trialReview reviews the games. Its CPU time is the members' and Quorum's own, once they have started.
func trialReview(t *testing.T) ([][]engine.Move, []review.Judgement, time.Duration) {
	t.Helper()
	cfg, err := config.Parse(fmt.Appendf(nil, "[[engine]]\nname = 'stockfish'\ncommand = '%s'", testenv.Program(t, "stockfish")), "")
	if *trialConfig != "" {
		cfg, err = config.Load(*trialConfig)
	}
	source, openErr := analysis.Open(strings.NewReader(read(t, *trialPGN)), *trialPGN, pgn.Options{})
	var selection analysis.Selection
	if err := errors.Join(err, openErr, selection.Games.Add(*trialGames)); err != nil {
		t.Fatal(err)
	}
	committee := proxy.New(cfg, proxy.Environment{HearAll: true})
	defer committee.Close()
	spent := stopwatch(t, committee, func() (cpu time.Duration) {
		for _, member := range committee.CPU() {
			cpu += member.CPU
		}
		return cpu
	})
	var found marks
	if _, err := analysis.Run(t.Context(), analysis.Plan{
		Source: source, Selection: selection, Committee: committee, Limits: results.Limits{Nodes: *trialNodes},
		Writers: []analysis.Writer{&found}, OnSkip: func(err error) { t.Error(err) },
	}); err != nil {
		t.Fatal(err)
	}
	return found.games, found.judgements, spent()
}

// stopwatch waits until an engine is ready, and then counts its CPU time and this process's.
func stopwatch(t *testing.T, e engine.Engine, cpu func() time.Duration) func() time.Duration {
	t.Helper()
	total := func() time.Duration {
		var own syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &own); err != nil {
			t.Fatal(err)
		}
		return cpu() + time.Duration(own.Utime.Nano()+own.Stime.Nano())
	}
	if err := e.Ready(t.Context()); err != nil {
		t.Fatal(err)
	}
	start := total()
	return func() time.Duration { return (total() - start).Round(time.Millisecond) }
}

// opinion is Stockfish's move and score in a position.
type opinion struct {
	Move  engine.Move
	Score engine.Score
}

// onePass marks moves in the usual way: Stockfish searches each position once, and a move other
// than its own loses the difference between one score and the next.
func onePass(t *testing.T, games [][]engine.Move, nodes int64, cache string) (judgements []review.Judgement, cpu time.Duration) {
	t.Helper()
	stockfish, err := host.StartUCI(t.Context(), host.Command{Path: testenv.Program(t, "stockfish")})
	if err != nil {
		t.Fatal(err)
	}
	defer stockfish.Close()
	spent := stopwatch(t, stockfish, stockfish.CPU)
	for _, moves := range games {
		var opinions []opinion
		path := filepath.Join(cache, fmt.Sprintf("%x-%d.json", sha256.Sum256(fmt.Append(nil, moves)), nodes))
		if kept, err := os.ReadFile(path); err != nil || json.Unmarshal(kept, &opinions) != nil {
			opinions = searchEach(t, stockfish, moves, nodes)
		}
		if text, _ := json.Marshal(opinions); cache != "" && os.WriteFile(path, text, 0o600) != nil {
			t.Errorf("cannot write %s", path)
		}
		for ply, move := range moves {
			loss := review.WinPercent(opinions[ply].Score) + review.WinPercent(opinions[ply+1].Score) - 100
			if move == opinions[ply].Move {
				loss = 0
			}
			judgements = append(judgements, review.Judge(loss))
		}
	}
	return judgements, spent()
}

func searchEach(t *testing.T, e engine.Engine, moves []engine.Move, nodes int64) []opinion {
	t.Helper()
	err := e.NewGame(t.Context())
	opinions := make([]opinion, len(moves)+1)
	for ply := range opinions {
		result, searchErr := e.Search(t.Context(), engine.Request{
			Position: engine.Position{Moves: moves[:ply]}, Limits: engine.Limits{Nodes: &nodes},
			OnInfo: func(info engine.Info) {
				if info.Score != nil && info.Score.Bound == engine.Exact {
					opinions[ply].Score = *info.Score
				}
			},
		})
		opinions[ply].Move, err = result.Move, errors.Join(err, searchErr)
	}
	if err != nil {
		t.Fatal(err)
	}
	return opinions
}

// markErrors counts marks where the judge has none, the reverse, and marks of another grade.
type markErrors struct{ spurious, missed, misgraded int }

func (e markErrors) String() string {
	return fmt.Sprintf("%d wrong (%d false, %d missed), and %d of another grade", e.spurious+e.missed, e.spurious, e.missed, e.misgraded)
}

func countErrors(found, truth []review.Judgement) (e markErrors) {
	for i := range truth {
		switch {
		case found[i] == truth[i]:
		case truth[i] == review.Sound:
			e.spurious++
		case found[i] == review.Sound:
			e.missed++
		default:
			e.misgraded++
		}
	}
	return e
}

// fewerWrong returns the share of the pass's wrong marks that the review saves, with a 95% interval
// from a bootstrap over the moves.
func fewerWrong(reviewed, passed, truth []review.Judgement) (low, middle, high float64) {
	share := func(pick func(int) int) float64 {
		var ours, theirs float64
		for i := range truth {
			move := pick(i)
			if sound := truth[move] == review.Sound; sound != (reviewed[move] == review.Sound) {
				ours++
			}
			if sound := truth[move] == review.Sound; sound != (passed[move] == review.Sound) {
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
