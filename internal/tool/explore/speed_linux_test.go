package explore_test

import (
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

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/internal/tool/explore/tree"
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

// plant writes a tree in which each position has three random moves, with random values.
func plant(b *testing.B, file string, size int) {
	t, err := tree.Open(file, true)
	if err != nil {
		b.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	var grow func(at *tree.Path, share int)
	grow = func(at *tree.Path, share int) {
		var legal board.MoveList
		at.Position().LegalMoves(&legal)
		if share < 1 || legal.Len() < 3 || t.Node(at).Searched() {
			return
		}
		var lines []tree.Line
		for rank, i := range random.Perm(legal.Len())[:3] {
			lines = append(lines, tree.Line{Value: tree.Value(-rank*20 - random.IntN(20)), Depth: 12, Effort: 100 * time.Millisecond, Moves: []board.Move{legal.Moves()[i]}})
		}
		t.Edit(at).HearJudge("steady", lines)
		goal := t.Header().Positions + share - 1
		if goal%50_000 == 0 && t.Save() != nil {
			b.Fatal(t.Save())
		}
		for i, line := range lines {
			part := (goal - t.Header().Positions) / (len(lines) - i)
			t.Edit(at).Edge(line.Moves[0]).Work = part
			grow(at.After(line.Moves[0]), part)
		}
		t.BackUp(at)
	}
	grow(tree.NewPath(board.Start()), size)
	b.Logf("%d positions", t.Header().Positions)
	if err := t.Close(); err != nil {
		b.Fatal(err)
	}
}
