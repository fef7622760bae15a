package explore_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/testenv"
)

// BenchmarkTree runs the command on trees of two sizes: to read the answer, and to explore at 100 ms
// a search. Its memory and CPU time are those of the command's own process, without the members.
func BenchmarkTree(b *testing.B) {
	quorum := testenv.Quorum(b)
	for _, size := range []int{1_000, 1_000_000} {
		file := filepath.Join(b.TempDir(), "large.tree")
		plant(b, file, size)
		b.Run(fmt.Sprint("open/", size), func(b *testing.B) {
			for b.Loop() {
				if output, err := exec.CommandContext(b.Context(), quorum, "explore", file, "--budget", "0").CombinedOutput(); err != nil {
					b.Fatalf("%v: %s", err, output)
				}
			}
		})
		b.Run(fmt.Sprint("explore/", size), func(b *testing.B) {
			const length = 10 * time.Second
			for b.Loop() {
				cpu, peakKB := useAfter(b, length, exec.CommandContext(b.Context(), quorum, "explore", file, "--movetime", "100"))
				b.ReportMetric(100*cpu.Seconds()/length.Seconds(), "%-of-a-core")
				b.ReportMetric(float64(peakKB)/1024, "MB")
			}
		})
	}
}

// useAfter lets a command run for a time, and returns what its own process has used.
func useAfter(b *testing.B, length time.Duration, cmd *exec.Cmd) (cpu time.Duration, peakKB int) {
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	time.Sleep(length)
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", cmd.Process.Pid))
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
	_ = cmd.Process.Signal(syscall.SIGINT)
	_ = cmd.Wait() // it was interrupted
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	if _, err := fmt.Sscan(peak, &peakKB); err != nil {
		b.Fatal("the command ended early: ", err)
	}
	for _, field := range strings.Fields(string(stat))[13:15] { // user and system time
		ticks, _ := strconv.Atoi(field)
		cpu += time.Duration(ticks) * 10 * time.Millisecond
	}
	return cpu, peakKB
}

// plant writes a store in which each position has three random moves, with random values.
func plant(b *testing.B, file string, size int) {
	// The default committee's master must be the judge, or the tree would only propose moves.
	toy.Must(b, exec.CommandContext(b.Context(), testenv.Quorum(b), "explore", file, "--budget", "100ms", "--moves", "a3 a6 h3 h6").Run())
	s, err := session.Members{}.Open(file, store.Write)
	toy.Must(b, err)
	root, random := analysis.NewPath(board.Start()), rand.New(rand.NewPCG(1, 2))
	var grow func(at analysis.Position, share int)
	grow = func(at analysis.Position, share int) {
		legal := analysis.LegalMoves(&at.Board)
		if share < 1 || len(legal) < 3 || s.Tree.Node(at).Search != nil {
			return
		}
		search := &analysis.Search{Engine: s.Store.Judge(), MultiPV: 3, Time: 100 * time.Millisecond}
		for rank, i := range random.Perm(len(legal))[:3] {
			search.Lines = append(search.Lines, analysis.Line{Score: analysis.Score(-rank*20 - random.IntN(20)), Depth: 12, PV: legal[i : i+1]})
		}
		toy.Must(b, s.Store.AddSearch(at, search))
		goal := s.Store.Positions() + share - 1
		for i, line := range search.Lines {
			grow(at.After(line.PV[0]), (goal-s.Store.Positions())/(len(search.Lines)-i))
		}
		s.Tree.Node(at) // as a run would have
	}
	grow(root.Position(), size)
	b.Logf("%d positions", s.Store.Positions())
	toy.Must(b, errors.Join(s.Store.SetPlaces(store.Places{Root: root}), s.Close()))
}
