package board

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/testenv"
)

// BenchmarkPerftAgainstStockfish reports our speed as a multiple of Stockfish's "go perft",
// without its start-up. Both count the last ply's moves without making them. The target is 0.5.
func BenchmarkPerftAgainstStockfish(b *testing.B) {
	const depth = 5
	path, p := testenv.Program(b, "stockfish"), mustParse(b, kiwipete)
	stockfish := func(depth int) (string, time.Duration) {
		cmd := exec.CommandContext(b.Context(), path)
		cmd.Stdin = strings.NewReader(fmt.Sprintf("position fen %s\ngo perft %d\n", kiwipete, depth))
		started := time.Now()
		out, err := cmd.Output()
		if err != nil {
			b.Fatal(err)
		}
		return string(out), time.Since(started)
	}

	var ours, theirs time.Duration
	for b.Loop() {
		started := time.Now()
		count := p.Perft(depth)
		ours += time.Since(started)

		_, startUp := stockfish(1)
		out, took := stockfish(depth)
		theirs += took - startUp
		if !strings.Contains(out, fmt.Sprintf("Nodes searched: %d\n", count)) {
			b.Fatalf("we count %d, and Stockfish says:\n%s", count, out)
		}
	}
	b.ReportMetric(theirs.Seconds()/ours.Seconds(), "x-stockfish")
}

func BenchmarkParseUCI(b *testing.B) {
	p := mustParse(b, kiwipete)
	for b.Loop() {
		if _, err := p.ParseUCI("e2a6"); err != nil {
			b.Fatal(err)
		}
	}
}
