//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/testenv"
)

// BenchmarkMatchOverhead reports the runner's share of a match's CPU time at 10 ms a move, with a
// game on each core, and its CPU time for a move, which other load changes less. Loading the opening names, which happens only once, is left out.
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
	moves := 0
	for b.Loop() {
		var out bytes.Buffer
		cmd := newMatchCommand()
		cmd.SetOut(&out)
		cmd.SetArgs([]string{
			ethereal, ethereal, "--movetime=10", "--games=20", "--json", fmt.Sprint("--concurrency=", runtime.NumCPU()),
			"--out", filepath.Join(b.TempDir(), "out"), "--pgn", filepath.Join(b.TempDir(), "pgn"),
		})
		var report struct{ A, B struct{ Moves int } }
		if err := errors.Join(cmd.ExecuteContext(b.Context()), json.Unmarshal(out.Bytes(), &report)); err != nil {
			b.Fatal(err)
		}
		moves += report.A.Moves + report.B.Moves
	}
	runner, engines = cpu(syscall.RUSAGE_SELF)-runner, cpu(syscall.RUSAGE_CHILDREN)-engines
	b.ReportMetric(100*runner/(runner+engines), "%CPU")
	b.ReportMetric(1e6*runner/float64(moves), "µs/move")
}
