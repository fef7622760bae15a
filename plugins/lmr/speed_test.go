package lmr_test

import (
	"errors"
	"os"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/plugins/host"
)

var middlegames = []string{
	"fen rnbq1rk1/p1p1bpp1/1p2pn1p/2Pp4/1P1P1B2/P1N2N2/4PPPP/R2QKB1R w KQ - 2 9",
	"fen r2q1rk1/pp2npp1/4b2p/3p4/8/1B3N2/PP1Q1PPP/3RR1K1 w - - 2 17",
	"fen r1b2rk1/2q1bppp/p3p3/n1Pn4/PpB1N2P/1Q3N2/3B1PP1/2RR2K1 w - - 4 19",
	"fen 2r1r1bk/pp4bp/q2p2p1/P1pN1p1n/2N4P/1P2P3/2Q2PBP/3R1RK1 w - - 1 24",
}

// contender is an engine process whose speed is measured.
type contender struct {
	host.Member
	nodes     int64
	wall, cpu time.Duration
}

func start(b *testing.B, threads, path string, args ...string) *contender {
	b.Helper()
	member, err := host.StartUCI(b.Context(), host.Command{Path: path, Args: args})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = member.Close() })
	if err := member.SetOption(b.Context(), "Threads", threads); err != nil {
		b.Fatal(err)
	}
	return &contender{Member: member}
}

// race gives the contenders the same positions in turn, so that they meet the same machine.
func race(b *testing.B, contenders ...*contender) {
	b.Helper()
	for b.Loop() {
		for _, position := range middlegames {
			for _, c := range contenders {
				if err := errors.Join(c.NewGame(b.Context()), c.Ready(b.Context())); err != nil {
					b.Fatal(err)
				}
				started, cpu := time.Now(), c.CPU()
				_, info := think(b, c, position, "movetime 500")
				c.nodes, c.wall, c.cpu = c.nodes+info.Nodes, c.wall+time.Since(started), c.cpu+c.CPU()-cpu
			}
		}
	}
}

func (c *contender) per(d time.Duration) float64 { return float64(c.nodes) / d.Seconds() }

// BenchmarkSpeedAgainstStockfish compares nodes for each second of processor time, which other
// work on the machine disturbs less than it does the clock. The target is 1, against Stockfish 19.
func BenchmarkSpeedAgainstStockfish(b *testing.B) {
	peer := os.Getenv("STOCKFISH")
	if peer == "" {
		b.Skip("set STOCKFISH to the path of a Stockfish that is built for this processor")
	}
	ours, theirs := start(b, "1", testenv.Quorum(b), "lmr"), start(b, "1", peer)
	race(b, ours, theirs)
	b.ReportMetric(ours.per(ours.cpu), "nodes/s")
	b.ReportMetric(ours.per(ours.cpu)/theirs.per(theirs.cpu), "x-stockfish")
}

// BenchmarkTwoThreads needs two idle cores. The target is 1.9.
func BenchmarkTwoThreads(b *testing.B) {
	quorum := testenv.Quorum(b)
	one, two := start(b, "1", quorum, "lmr"), start(b, "2", quorum, "lmr")
	race(b, one, two)
	b.ReportMetric(two.per(two.wall)/one.per(one.wall), "x-one-thread")
}
