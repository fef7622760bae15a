package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/testenv"
)

// shuffle is a game of any length in which e2e4 and d2d4 stay legal every four plies.
func shuffle(plies int) string {
	return "startpos moves" + strings.Repeat(" g1f3 g8f6 f3g1 f6g8", plies/4)
}

// instant is a committee of three members that answer at once.
func instant(moves ...string) (config string) {
	for i, move := range moves {
		config += member(fmt.Sprint("m", i), puppet, instantArgs(move)...)
	}
	return config
}

func instantArgs(move string) []string {
	return []string{"-move=" + move, "-say=info depth 1 score cp 0 pv " + move}
}

func (g *gui) timeSearch(position string) time.Duration {
	command := "position " + position + "\ngo wtime 60000 btime 60000"
	start := time.Now()
	g.ask(command, "bestmove")
	return time.Since(start)
}

func percentile(times []time.Duration, percent int) float64 {
	slices.Sort(times)
	return float64(times[(len(times)-1)*percent/100].Nanoseconds()) / 1e3
}

// BenchmarkRoundTrip compares a move through the committee with one by a bare member, 120 plies
// into a game. The target is at most twice the time of a relay that does nothing.
func BenchmarkRoundTrip(b *testing.B) {
	for name, moves := range map[string][]string{"agree": {"e2e4", "e2e4", "e2e4"}, "differ": {"e2e4", "d2d4", "c2c4"}} {
		b.Run(name, func(b *testing.B) {
			engines := []*gui{
				launch(b, puppet, instantArgs("e2e4")...).ready(),
				launch(b, puppet, append(instantArgs("e2e4"), "-fan-out=3")...).ready(),
				committee(b, instant(moves...)),
			}
			const batch = 50
			times := make([][]time.Duration, len(engines))
			for position := shuffle(120); b.Loop(); {
				for i, g := range engines {
					for range batch {
						times[i] = append(times[i], g.timeSearch(position))
					}
				}
			}
			bare := percentile(times[0], 50)
			b.ReportMetric(bare, "µs/bare")
			b.ReportMetric(percentile(times[1], 50)/bare, "x-fan-out")
			b.ReportMetric(percentile(times[2], 50)/bare, "x-committee")
			b.ReportMetric(percentile(times[2], 50)/percentile(times[1], 50), "committee/fan-out")
		})
	}
}

// BenchmarkLongGame compares the cost of a move for each ply of its game, which UCI sends whole
// every time. The target is a ratio of at most 1.
func BenchmarkLongGame(b *testing.B) {
	g := committee(b, instant("e2e4", "d2d4", "c2c4"))
	perMove := map[int][]time.Duration{}
	for b.Loop() {
		for _, plies := range []int{300, 3000} {
			var total time.Duration
			for ply := 4; ply <= plies; ply += 4 {
				total += g.timeSearch(shuffle(ply))
			}
			perMove[plies] = append(perMove[plies], total/time.Duration(plies/4))
		}
	}
	short, long := percentile(perMove[300], 50), percentile(perMove[3000], 50)
	b.ReportMetric(short, "µs/move-300")
	b.ReportMetric(long, "µs/move-3000")
	b.ReportMetric(long/3000/(short/300), "ratio/ply")
}

// BenchmarkStop measures from "stop" to "bestmove", for a bare Stockfish and for a committee
// that it decides. The target is a difference of at most 10 ms.
func BenchmarkStop(b *testing.B) {
	stockfish := testenv.Program(b, "stockfish")
	engines := []*gui{
		launch(b, stockfish).ready(),
		committee(b, "policy = 'master'"+member("stockfish", stockfish)+member("binary", puppet)+plugin("plugin", puppet)),
	}
	times := make([][]time.Duration, len(engines))
	for b.Loop() {
		for i, g := range engines {
			g.send("go infinite")
			time.Sleep(10 * time.Millisecond)
			start := time.Now()
			g.ask("stop", "bestmove")
			times[i] = append(times[i], time.Since(start))
		}
	}
	b.ReportMetric(percentile(times[0], 50), "µs/bare")
	b.ReportMetric(percentile(times[1], 50), "µs/committee")
	b.ReportMetric(percentile(times[1], 100), "µs/committee-worst")
}

// BenchmarkMemory reads the proxy's own memory over 10,000 moves. The target is flat, and under 50 MB.
func BenchmarkMemory(b *testing.B) {
	sound := "log = 'votes.jsonl'" + instant("e2e4", "d2d4")
	for name, config := range map[string]string{
		"sound":    sound + plugin("plugin", puppet) + "limit = {movetime = 1}",
		"flooding": sound + member("floods", puppet, "-on-go=flood") + member("chatters", puppet, "-move=c2c4", "-say="+strings.Repeat("info depth 1 score cp 0 pv c2c4;", 500)),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				g := committee(b, config)
				for move := 1; move <= 10_000; move++ {
					g.timeSearch(shuffle(move % 200))
					if move == 2000 || move == 10_000 {
						b.ReportMetric(g.megabytes("VmRSS"), fmt.Sprint("MB@", move))
					}
				}
				b.ReportMetric(g.megabytes("VmHWM"), "MB-peak")
			}
		})
	}
}

func (g *gui) megabytes(field string) float64 {
	status := readFile(g, fmt.Sprintf("/proc/%d/status", g.cmd.Process.Pid))
	kilobytes, err := strconv.ParseFloat(regexp.MustCompile(field + `:\s*(\d+)`).FindStringSubmatch(status)[1], 64)
	check(g, err)
	return kilobytes / 1024
}
