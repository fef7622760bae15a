package e2e

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// patience ends a test whose engine has hung. No test measures speed by it.
const patience = 2 * time.Minute

// release is the version that the executable is given, as a release build would give it.
const release = "9.8.7"

// The executables under test.
var quorum, puppet string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "e2e")
	if err == nil {
		build := exec.Command("go", "build", "-ldflags=-s -w -X main.release="+release, "-o", dir, "../../cmd/quorum", "../testenv/puppet")
		build.Stderr = os.Stderr
		err = build.Run()
	}
	status := 1
	if err == nil {
		quorum, puppet = executable(dir, "quorum"), executable(dir, "puppet")
		status = m.Run()
	} else {
		fmt.Fprintln(os.Stderr, err)
	}
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

func executable(dir, name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(dir, name)
}

// gui drives a UCI engine.
type gui struct {
	testing.TB
	cmd    *exec.Cmd
	in     io.WriteCloser
	out    *bufio.Scanner
	stderr bytes.Buffer
	dir    string // its working directory and TMPDIR, which also marks the processes that it starts
	hung   *time.Timer
}

// launch starts an engine in an empty folder, with next to no environment.
func launch(tb testing.TB, path string, args ...string) *gui {
	tb.Helper()
	dir, err := os.MkdirTemp("", "gui")
	check(tb, err)
	ctx, kill := context.WithCancel(context.Background())
	g := &gui{TB: tb, cmd: exec.CommandContext(ctx, path, args...), dir: dir, hung: time.AfterFunc(patience, kill)}
	g.cmd.Dir, g.cmd.Env, g.cmd.Stderr = dir, []string{"TMPDIR=" + dir}, &g.stderr
	g.in, err = g.cmd.StdinPipe()
	check(tb, err)
	stdout, err := g.cmd.StdoutPipe()
	check(tb, err)
	g.out = bufio.NewScanner(stdout)
	check(tb, g.cmd.Start())
	tb.Cleanup(func() {
		_, _ = io.WriteString(g.in, "quit\n")
		_ = g.in.Close()
		_ = g.cmd.Wait()
		g.hung.Stop()
		kill()
		check(tb, os.RemoveAll(dir))
	})
	return g
}

// committee starts quorum with a config, and waits until it is ready.
func committee(tb testing.TB, config string) *gui {
	tb.Helper()
	return launch(tb, quorum, "--config", writeFile(tb, "engines.toml", config)).ready()
}

// member returns the config of a member that is a UCI executable.
func member(name, command string, args ...string) string {
	return fmt.Sprintf("\n[[engine]]\nname = %q\ncommand = %q\nargs = [%s]\n", name, command, quoted(args))
}

// plugin returns the config of a member that is a plugin.
func plugin(name, path string, args ...string) string {
	return strings.Replace(member(name, path, args...), "\ncommand", "\nplugin", 1)
}

func quoted(words []string) (list string) {
	for _, word := range words {
		list += fmt.Sprintf("%q, ", word)
	}
	return list
}

func (g *gui) ready() *gui {
	g.Helper()
	g.ask("uci", "uciok")
	g.ask("isready", "readyok")
	return g
}

func (g *gui) send(lines string) {
	g.Helper()
	g.hung.Reset(patience)
	_, err := io.WriteString(g.in, lines+"\n")
	check(g, err)
}

// ask sends lines, and returns what follows, up to a line that starts with last.
func (g *gui) ask(lines, last string) string {
	g.Helper()
	g.send(lines)
	return g.until(last)
}

func (g *gui) until(last string) string {
	g.Helper()
	var shown strings.Builder
	for g.out.Scan() {
		shown.Write(g.out.Bytes())
		if bytes.HasPrefix(g.out.Bytes(), []byte(last)) {
			return shown.String()
		}
		shown.WriteByte('\n')
	}
	g.Fatalf("the engine ended before %q, after:\n%s", last, shown.String())
	return ""
}

// search returns the move that the engine plays, and all that it showed.
func (g *gui) search(position, limits string) (move, shown string) {
	g.Helper()
	shown = g.ask("position "+position+"\ngo "+limits, "bestmove")
	return strings.Fields(shown[strings.LastIndex(shown, "bestmove"):])[1], shown
}

// succeed runs a command, and returns what it printed.
func succeed(tb testing.TB, cmd *exec.Cmd) string {
	tb.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		tb.Fatalf("%v: %v\n%s", cmd, err, out)
	}
	return string(out)
}

func writeFile(tb testing.TB, name, text string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	check(tb, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func contains(tb testing.TB, text string, wants ...string) {
	tb.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			tb.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func readFile(tb testing.TB, path string) string {
	tb.Helper()
	text, err := os.ReadFile(path)
	check(tb, err)
	return string(text)
}
