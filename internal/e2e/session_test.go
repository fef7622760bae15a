package e2e

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/testenv"
)

func (g *gui) wantExit(status int) {
	g.Helper()
	for g.out.Scan() {
		if strings.HasPrefix(g.out.Text(), "bestmove") {
			g.Errorf("unexpected %s", g.out.Text())
		}
	}
	_ = g.cmd.Wait()
	if got := g.cmd.ProcessState.ExitCode(); got != status {
		g.Errorf("exit status %d, want %d; it said: %s", got, status, &g.stderr)
	}
}

func TestABrokenConfigIsShownAndStillPlays(t *testing.T) {
	g := launch(t, quorum, "--config", writeFile(t, "broken.toml", "policy = 'majorty'"+plugin("a", "lmr"))).ready()
	move, shown := g.search("startpos", "depth 2")
	newReferee(t).play(move)
	contains(t, shown, "info string ", "broken.toml", "majorty")
	g.send("quit")
	g.wantExit(1)
	contains(t, g.stderr.String(), "broken.toml", "majorty")
}

func TestWithEveryMemberGone(t *testing.T) {
	members := member("missing", "no-such-engine") + member("crashes", puppet, "-on-go=crash") +
		member("floods", puppet, "-on-go=flood") + member("cheats", puppet, "-move=e2e5")

	move, shown := committee(t, members).search("startpos", "depth 3")
	newReferee(t).play(move)
	contains(t, shown, "the built-in engine plays", "no-such-engine", "out of cheese", "flooded", `illegal move "e2e5"`)

	strict := committee(t, "strict = true"+members)
	strict.send("go depth 3")
	strict.wantExit(1)
}

func TestWrongUsage(t *testing.T) {
	launch(t, quorum, "--conflg").wantExit(2)
	launch(t, quorum, "mtach").wantExit(2)
	launch(t, quorum, "completion", "bsah").wantExit(2)
	launch(t, quorum, "help", "match").wantExit(0)
}

func TestEveryNameCarriesTheVersion(t *testing.T) {
	contains(t, succeed(t, exec.Command(quorum, "--version")), "quorum version "+release+"\n")
	contains(t, launch(t, quorum).ask("uci", "uciok"), "id name Quorum "+release+"\n")
	contains(t, launch(t, quorum, "lmr").ask("uci", "uciok"), "id name Quorum LMR "+release+"\n")
	native := asPlugin(quorum, "plugin")(t)
	defer native.Close()
	contains(t, native.Identity().Name, "Quorum LMR "+release)
}

func TestDebugLog(t *testing.T) {
	path := filepath.Join(t.TempDir(), "debug log.txt")
	g := committee(t, "policy = 'master'"+plugin("native", "lmr")+member("puppet", puppet, "-move=e2e4", "-say=bare text"))
	g.ask("setoption name Debug Log File value "+path+"\nisready", "readyok")
	g.search("startpos", "depth 2")
	g.send("setoption name Master value puppet")
	_, shown := g.search("startpos", "depth 2")
	g.send("quit")
	g.wantExit(0)

	log := readFile(t, path)
	contains(t, log, " < GUI: go depth 2\n", " > native: go depth 2\n", " < native: info depth 1 ", " < puppet: bare text\n", " > GUI: bestmove e2e4\n")
	timed := regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6} [<>!] \w+: `)
	for line := range strings.Lines(log) {
		if !timed.MatchString(line) {
			t.Errorf("untimed line %q", line)
		}
	}
	if strings.Contains(shown, "bare text") {
		t.Errorf("a member's text reached the GUI:\n%s", shown)
	}
}

// PolyGlot translates for XBoard, and is a referee too: it resigns for an engine that cheats.
func TestPolyGlotFinishesAGame(t *testing.T) {
	g := launch(t, testenv.Program(t, "polyglot"), "-noini", "-ec", quorum)
	g.ask("xboard\nprotover 2", "feature done=1")
	g.send("new\neasy\nsd 3\nlevel 0 5 0\nforce")
	game := newReferee(t)
	for !game.over() {
		shown := g.ask("go", "move ")
		game.play(shown[strings.LastIndex(shown, " ")+1:])
		if ended := g.ask("force\nping 1", "pong"); strings.Contains(ended, "{") {
			if !regexp.MustCompile(`(?i)mates|draw|stalemate`).MatchString(ended) {
				t.Errorf("after %s: %s", game.command(), ended)
			}
			return
		}
	}
}
