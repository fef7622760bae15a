package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/chess/board"
)

// keeping starts the default committee with an analysis file.
func keeping(tb testing.TB, file string) *gui {
	tb.Helper()
	g := launch(tb, quorum)
	g.send("setoption name Analysis File value " + file)
	return g.ready()
}

func TestAGUIAndExploreShareTheAnalysisFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "my analysis.tree")
	g := keeping(t, file)
	g.search("startpos", "wtime 100 btime 100")
	if _, err := os.Stat(file); err == nil {
		t.Error("a game opened the file")
	}
	contains(t, g.ask("position startpos moves e2e4\ngo infinite", "info depth"), "is kept in")
	shown := g.ask("stop", "bestmove")
	game := newReferee(t)
	game.play("e2e4")
	game.play(strings.Fields(shown[strings.LastIndex(shown, "bestmove"):])[1])

	succeed(t, exec.Command(quorum, "explore", file, "--moves", "e4", "--budget", "200ms"))
	if first := g.ask("go infinite", "info"); !strings.Contains(first, " pv ") || strings.Contains(first, "nodes") {
		t.Errorf("the first line is not a stored one: %s", first)
	}
	g.ask("quit", "bestmove")
	g.wantExit(0)
	if left, _ := os.ReadDir(filepath.Dir(file)); len(left) != 1 {
		t.Errorf("the store is %v", left)
	}
}

// BenchmarkFirstStoredLine measures from "go infinite" to the first line, in a process that has not
// opened the file before. The target is 50 ms. The tree starts growing later, once the file has been checked.
func BenchmarkFirstStoredLine(b *testing.B) {
	for _, positions := range []int{100, 30_000} {
		b.Run(fmt.Sprint(positions), func(b *testing.B) {
			file := plant(b, positions)
			var first, growing []time.Duration
			for b.Loop() {
				g := keeping(b, file)
				start := time.Now()
				contains(b, g.ask("go infinite", "info"), "info depth 30 ")
				first = append(first, time.Since(start))
				g.until("info string")
				growing = append(growing, time.Since(start))
				g.ask("quit", "bestmove")
			}
			slices.Sort(first)
			b.ReportMetric(first[len(first)/2].Seconds()*1e3, "ms/first")
			b.ReportMetric(slices.Max(first).Seconds()*1e3, "ms/first-worst")
			b.ReportMetric(slices.Max(growing).Seconds()*1e3, "ms/growing-worst")
		})
	}
}

// plant returns a store in which the default committee's master has given three random moves in each position.
func plant(b *testing.B, positions int) string {
	file := filepath.Join(b.TempDir(), "planted.tree")
	succeed(b, exec.Command(quorum, "explore", file, "--moves", "a3 a6 h3 h6", "--budget", "200ms"))
	s, err := session.Members{}.Open(file, store.Write)
	check(b, err)
	root, random := analysis.NewPath(board.Start()).Position(), rand.New(rand.NewPCG(1, 2))
	for queue := []analysis.Position{root}; s.Store.Positions() < positions; queue = queue[1:] {
		search := &analysis.Search{Engine: s.Store.Judge(), MultiPV: 3, Time: time.Minute}
		legal := analysis.LegalMoves(&queue[0].Board)
		for rank, i := range random.Perm(len(legal))[:min(len(legal), search.MultiPV)] {
			search.Lines = append(search.Lines, analysis.Line{Score: analysis.Score(-rank * 20), Depth: 29, PV: legal[i : i+1]})
			queue = append(queue, queue[0].After(legal[i]))
		}
		if len(legal) > 0 {
			check(b, s.Store.AddSearch(queue[0], search))
		}
	}
	s.Tree.Node(root) // A run leaves its values in the cache.
	check(b, s.Close())
	return file
}
