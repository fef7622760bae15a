package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/testenv"
)

// bottle is a private Windows, under Wine, with quorum.exe and puppet.exe in its folder.
type bottle struct {
	dir string
	env []string
}

func newBottle(t *testing.T) bottle {
	t.Helper()
	testenv.Program(t, "wine")
	linker, server := testenv.Program(t, "ld"), testenv.Program(t, "wineserver")
	dir, prefix := t.TempDir(), t.TempDir()
	b := bottle{dir: dir, env: []string{"HOME=" + prefix, "TMPDIR=" + prefix, "PATH=" + os.Getenv("PATH"), "WINEPREFIX=" + prefix, "WINEDEBUG=-all"}}
	t.Cleanup(func() {
		for _, flag := range []string{"--kill", "--wait"} {
			_ = b.command(server, flag).Run() // It fails if Wine has left by itself.
		}
	})

	// Every library is compiled again for Windows, which is much quicker unoptimised.
	build := exec.Command("go", "build", "-pgo=off", "-gcflags=all=-N -l -dwarf=false", "-ldflags=-s -w", "-o", dir, "../../cmd/quorum", "../testenv/puppet")
	build.Env = append(os.Environ(), "GOOS=windows")
	succeed(t, build)

	// Go needs a library that Windows 10 has and Wine 8 lacks. An older function does the same job.
	exports := writeFile(t, "exports.def", "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
	library := filepath.Join(prefix, "drive_c", "windows", "system32", "bcryptprimitives.dll")
	check(t, b.command("wine", "wineboot", "--init").Run())
	if _, err := os.Stat(library); err != nil {
		succeed(t, exec.Command(linker, "-m", "i386pep", "--shared", "--entry", "0", "-o", library, exports))
	}
	return b
}

func (b bottle) command(path string, args ...string) *exec.Cmd {
	cmd := exec.Command(path, args...)
	cmd.Dir, cmd.Env = b.dir, b.env
	return cmd
}

// run runs quorum.exe to its end. Its output goes through a file, as Wine's daemons would hold a pipe open.
func (b bottle) run(t *testing.T, args ...string) string {
	t.Helper()
	out, err := os.Create(filepath.Join(t.TempDir(), "output"))
	check(t, err)
	defer out.Close()
	cmd := b.command("wine", append([]string{"quorum.exe"}, args...)...)
	cmd.Stdout, cmd.Stderr = out, out
	if err := cmd.Run(); err != nil {
		t.Fatalf("%v: %v\n%s", args, err, readFile(t, out.Name()))
	}
	return readFile(t, out.Name())
}

func (b bottle) launch(t *testing.T, args ...string) *gui {
	t.Helper()
	return launch(t, "env", slices.Concat(b.env, []string{"wine", filepath.Join(b.dir, "quorum.exe")}, args)...).ready()
}

func TestTheWindowsBuildUnderWine(t *testing.T) {
	b := newBottle(t)
	members := "strict = true\nlog = 'votes.jsonl'" + plugin("native", "lmr") + plugin("plugin", "puppet") + member("wrapped", `.\quorum.exe`, "lmr")
	check(t, os.WriteFile(filepath.Join(b.dir, "engines.toml"), []byte(members), 0o600))

	t.Run("check", func(t *testing.T) {
		contains(t, b.run(t, "check"), `\engines.toml: policy majority`, "Quorum LMR", "Puppet")
	})
	t.Run("a whole game", func(t *testing.T) {
		playWholeGame(t, b.launch(t), "depth 3")
	})
	t.Run("a match resumes", func(t *testing.T) {
		for _, games := range []string{"2", "4"} {
			report := b.run(t, "match", "engines.toml", "lmr", "--depth", "1", "--games", games, "--out", "match.jsonl", "--pgn", "match.pgn")
			contains(t, report, "Games     "+games, "Forfeits  0")
		}
	})
	t.Run("members die with a killed proxy", func(t *testing.T) {
		stubborn := filepath.Join(b.dir, "stubborn.toml")
		check(t, os.WriteFile(stubborn, []byte(member("lingers", "puppet", "-move=e2e4", "-linger")+plugin("native", "lmr")), 0o600))
		g := b.launch(t, "--config", stubborn)
		_, shown := g.search("startpos", "depth 1")
		running := func() (n int) {
			commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
			for _, path := range commands {
				if line, _ := os.ReadFile(path); strings.Contains(strings.ReplaceAll(string(line), `\`, "/"), b.dir) {
					n++
				}
			}
			return n
		}
		if n := running(); n != 3 {
			t.Fatalf("%d processes are running, after:\n%s", n, shown)
		}
		check(t, g.cmd.Process.Kill())
		eventually(t, "no member is left", func() bool { return running() == 0 })
	})
}
