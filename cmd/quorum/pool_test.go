//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/testenv"
)

// background starts a command whose output goes to a file, and waits until that has a text. It is killed when the test ends.
func background(tb testing.TB, quorum, dir, line, log, text string) *exec.Cmd {
	tb.Helper()
	file, err := os.Create(filepath.Join(dir, log))
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	cmd := exec.CommandContext(tb.Context(), quorum, strings.Fields(line)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, file, file
	if err := cmd.Start(); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = cmd.Wait() })
	awaitText(tb, file.Name(), text, 1)
	return cmd
}

// awaitText waits until a file has a text so many times.
func awaitText(tb testing.TB, path, text string, times int) {
	tb.Helper()
	for patience := time.After(time.Minute); ; {
		content, _ := os.ReadFile(path)
		if bytes.Count(content, []byte(text)) >= times {
			return
		}
		select {
		case <-time.After(5 * time.Millisecond):
		case <-patience:
			tb.Fatalf("%s lacks %q:\n%s", path, text, content)
		}
	}
}

func TestAMatchOnAPoolSurvivesKills(t *testing.T) {
	t.Parallel()
	f := userFolder{t, testenv.Quorum(t), t.TempDir()}
	const hubLine, line = "hub pool.toml --listen 127.0.0.1:0", quickMatch + " --pool pool.toml --out out --pgn pgn"
	kill := func(cmd *exec.Cmd) {
		f.must(cmd.Process.Kill())
		_ = cmd.Wait()
	}
	awaitPair := func() {
		awaitText(t, filepath.Join(f.dir, "out"), `{"pair"`, bytes.Count(f.read("out"), []byte(`{"pair"`))+1)
	}

	hub := background(t, f.quorum, f.dir, hubLine, "hub.log", "listens")
	match := background(t, f.quorum, f.dir, line+" --games 1000", "match.log", "waiting for a worker")
	first := background(t, f.quorum, f.dir, "worker pool.toml --concurrency 1", "first.log", "has joined")
	awaitPair()
	kill(hub)
	background(t, f.quorum, f.dir, hubLine, "hub.log", "listens")
	awaitText(t, filepath.Join(f.dir, "match.log"), "the hub is back", 1)
	second := background(t, f.quorum, f.dir, "worker pool.toml --concurrency 1", "second.log", "working on")
	awaitPair()
	kill(match)

	games := 2 * (lastPair(f) + 8)
	length := fmt.Sprintf(" --games %d", games)
	match = background(t, f.quorum, f.dir, line+length, "match.log", "has joined")
	awaitPair()
	kill(first)
	f.must(second.Process.Signal(syscall.SIGSTOP))
	background(t, f.quorum, f.dir, "worker pool.toml --concurrency 1", "third.log", "has joined")
	f.must(match.Wait())

	if spread, alone := f.summary("report out", ""), f.summary(quickMatch+length, ""); spread != alone {
		t.Errorf("the pool gives %+v, and one machine %+v", spread, alone)
	}
	if pairs, stored := bytes.Count(f.read("out"), []byte(`{"pair"`)), bytes.Count(f.read("pgn"), []byte("[Round ")); 2*pairs != games || stored != games {
		t.Errorf("the files hold %d pairs and %d games, want %d games", pairs, stored, games)
	}
	f.wantAll(string(f.read("match.log")), "Resuming out", "last heard", "Nodes a second")
}

// BenchmarkPool compares the games a minute of two workers, each on one core, with those of --concurrency 2.
// Each is run twice, in the order ABBA, and timed from its start to its report.
func BenchmarkPool(b *testing.B) {
	const line = "match lmr lmr --b-option LMR=false --nodes 10000 --games 60"
	quorum, dir := testenv.Quorum(b), b.TempDir()
	background(b, quorum, dir, "hub pool.toml --listen 127.0.0.1:0", "hub.log", "listens")
	for i := range 2 {
		background(b, quorum, dir, "worker pool.toml --concurrency 1", fmt.Sprint(i, ".log"), "has joined")
	}
	const alone, spread = " --concurrency 2", " --pool pool.toml"
	took := map[string]time.Duration{}
	for b.Loop() {
		for _, flag := range []string{alone, spread, spread, alone} {
			began := time.Now()
			if err := background(b, quorum, dir, line+flag, "match.log", "").Wait(); err != nil {
				b.Fatal(err)
			}
			took[flag] += time.Since(began)
			b.Log(flag, time.Since(began))
		}
	}
	b.ReportMetric(100*took[alone].Seconds()/took[spread].Seconds(), "%games")
}

// BenchmarkExecutable reports the size of the executable as a release builds it, a good part of which is the hub.
func BenchmarkExecutable(b *testing.B) {
	for b.Loop() {
		info, err := os.Stat(testenv.Quorum(b))
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(info.Size())/1e6, "MB")
	}
}
