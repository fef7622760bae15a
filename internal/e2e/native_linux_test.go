package e2e

import (
	"fmt"
	"testing"
	"time"
)

// BenchmarkNativeSpeed times one fixed search in each way that the native engine can run.
// The targets are 97% as a plugin, and SIMD at 3 times the speed of the Go fallback.
func BenchmarkNativeSpeed(b *testing.B) {
	engines := []*gui{
		launch(b, quorum, "lmr").ready(),
		committee(b, plugin("native", "lmr")),
		launch(b, "/usr/bin/env", "GODEBUG=cpu.avx2=off", quorum, "lmr").ready(),
	}
	times := make([][]time.Duration, len(engines))
	for b.Loop() {
		for i, g := range engines {
			g.ask("ucinewgame\nisready", "readyok")
			start := time.Now()
			g.search("fen r1b2rk1/2q1bppp/p3p3/n1Pn4/PpB1N2P/1Q3N2/3B1PP1/2RR2K1 w - - 4 19", "nodes 400000")
			times[i] = append(times[i], time.Since(start))
		}
	}
	alone, asPlugin, fallback := percentile(times[0], 50), percentile(times[1], 50), percentile(times[2], 50)
	b.ReportMetric(100*alone/asPlugin, "%as-plugin")
	b.ReportMetric(fallback/alone, "x-fallback")
}

// BenchmarkNativeFootprint measures from the start of a process to "uciok" (the target is 50 ms),
// and the native engine's memory beyond its hash table (the target is 40 MB).
func BenchmarkNativeFootprint(b *testing.B) {
	const hash = 256
	var times [2][]time.Duration
	for b.Loop() {
		for i, args := range [][]string{{"lmr"}, nil} {
			start := time.Now()
			launch(b, quorum, args...).ask("uci", "uciok")
			times[i] = append(times[i], time.Since(start))
			time.Sleep(100 * time.Millisecond) // Members load after "uciok".
		}
	}
	b.ReportMetric(percentile(times[0], 50)/1e3, "ms/native")
	b.ReportMetric(percentile(times[1], 50)/1e3, "ms/committee")

	g := launch(b, quorum, "lmr").ready()
	g.ask(fmt.Sprint("setoption name Threads value 2\nsetoption name Hash value ", hash, "\nisready"), "readyok")
	g.search("startpos", "movetime 2000")
	b.ReportMetric(g.megabytes("VmHWM")-hash, "MB-beyond-hash")
}
