//go:build unix

package main

import (
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/testenv"
)

// BenchmarkMatchOverhead reports the runner's share of a match's CPU time at 10 ms a move, with a
// game on each core. The target is 3%. Loading the opening names, which happens only once, is left out.
func BenchmarkMatchOverhead(b *testing.B) {
	ethereal := testenv.Program(b, "ethereal-chess")
	first := openings.Builtin()[0]
	openings.Classify(first.Start, first.Moves)
	cpu := func(who int) float64 {
		var usage syscall.Rusage
		if err := syscall.Getrusage(who, &usage); err != nil {
			b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
	}
	runner, engines := cpu(syscall.RUSAGE_SELF), cpu(syscall.RUSAGE_CHILDREN)
	for b.Loop() {
		cmd := newMatchCommand()
		cmd.SetOut(io.Discard)
		cmd.SetArgs([]string{
			ethereal, ethereal, "--movetime=10", "--games=20", fmt.Sprint("--concurrency=", runtime.NumCPU()),
			"--out", filepath.Join(b.TempDir(), "out"), "--pgn", filepath.Join(b.TempDir(), "pgn"),
		})
		if err := cmd.ExecuteContext(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
	runner, engines = cpu(syscall.RUSAGE_SELF)-runner, cpu(syscall.RUSAGE_CHILDREN)-engines
	b.ReportMetric(100*runner/(runner+engines), "%CPU")
}
