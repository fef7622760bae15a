package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// descendants finds the live processes that the engine started, directly or not, by the
// environment that they inherit.
func (g *gui) descendants() (pids []int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, path := range paths {
		environ, _ := os.ReadFile(path)
		pid, _ := strconv.Atoi(strings.Split(path, "/")[2])
		if pid != g.cmd.Process.Pid && bytes.Contains(environ, []byte("TMPDIR="+g.dir+"\x00")) {
			pids = append(pids, pid)
		}
	}
	return pids
}

// eventually polls for something that another process brings about, and announces to nobody.
func eventually(tb testing.TB, what string, happened func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(patience / 4); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (g *gui) wantNothingLeft() {
	g.Helper()
	eventually(g, "no member is left", func() bool { return len(g.descendants()) == 0 })
	if left, _ := os.ReadDir(g.dir); len(left) > 0 {
		g.Errorf("left behind: %v", left)
	}
}

func TestACommitteeThatIsItsOwnMemberStartsOnlyOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "engines.toml")
	check(t, os.WriteFile(path, []byte(member("self", quorum, "--config", path)), 0o600))
	g := launch(t, quorum, "--config", path).ready()
	if pids := g.descendants(); len(pids) != 1 {
		t.Errorf("found the processes %v, want one", pids)
	}

	// The inner one has only its fallback, which must hear "stop" like any member.
	g.ask("go infinite", "info depth")
	contains(t, g.ask("stop", "bestmove"), "the only member")
}

func TestNothingOutlivesTheProxy(t *testing.T) {
	config := plugin("native", "lmr") + plugin("plugin", puppet) +
		member("stubborn", puppet, "-move=e2e4", "-linger") +
		member("wrapped", "/bin/sh", "-c", fmt.Sprintf("'%s' -move=e2e4 -linger; exit", puppet))
	for name, end := range map[string]func(*gui) error{
		"quit":         func(g *gui) error { _, err := fmt.Fprintln(g.in, "quit"); return err },
		"end of input": func(g *gui) error { return g.in.Close() },
		"SIGTERM":      func(g *gui) error { return g.cmd.Process.Signal(syscall.SIGTERM) },
		"SIGKILL":      func(g *gui) error { return g.cmd.Process.Kill() },
	} {
		for _, frozen := range []bool{false, true} {
			t.Run(fmt.Sprint(name, " frozen=", frozen), func(t *testing.T) {
				g := committee(t, config)
				g.ask("go infinite", "info depth")
				pids := g.descendants()
				if len(pids) != 5 {
					t.Fatalf("found the processes %v, want five", pids)
				}
				for _, pid := range pids {
					if frozen {
						check(t, syscall.Kill(pid, syscall.SIGSTOP))
					}
				}
				check(t, end(g))
				_ = g.cmd.Wait()
				g.wantNothingLeft()
			})
		}
	}
}
