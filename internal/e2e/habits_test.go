package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/testenv"
)

// habitual starts a committee of one puppet with some habits, and returns a way to read all that it was sent.
func habitual(t *testing.T, keys string, habits ...string) (g *gui, sent func() string) {
	t.Helper()
	record := filepath.Join(t.TempDir(), "sent")
	g = committee(t, member("odd", puppet, append(habits, "-move=e2e4", "-say=info depth 1 score cp 5 pv e2e4", "-record="+record)...)+keys)
	return g, func() string { return readFile(t, record) }
}

func TestAMembersOwnMarginIsOffUnlessItKeepsTheClock(t *testing.T) {
	g, sent := habitual(t, "", "-margin=200")
	_, shown := g.search("startpos", "movetime 60000")
	contains(t, shown, "nodes 60000 ")
	g.search("startpos", "wtime 60020 btime 60020")
	contains(t, sent(), "MoveOverheadMs value 0\n", "MoveOverheadMs value 200\nposition startpos\ngo wtime 60000")

	g, _ = habitual(t, "options = {MoveOverheadMs = 50}", "-margin=200")
	_, shown = g.search("startpos", "movetime 60000")
	contains(t, shown, "nodes 59950 ")
}

func TestAMemberLoadsBeforeItCountsAsReady(t *testing.T) {
	_, sent := habitual(t, "", "-load=100ms")
	contains(t, sent(), "uci\nucinewgame\nposition startpos\nisready\n")
}

func TestAMembersErrorReachesTheUser(t *testing.T) {
	g, _ := habitual(t, "", "-weights")
	shown := g.ask("setoption name odd.WeightsFile value none.pb\nisready\ngo infinite", "info string odd hung")
	contains(t, shown, `odd says "error Cannot read weights from none.pb"`, `after saying "error Cannot read weights`)
}

func TestAnOptionIsEmptiedInTheMembersOwnSpelling(t *testing.T) {
	g, sent := habitual(t, "", "-weights")
	g.ask("setoption name odd.WeightsFile value w\nsetoption name odd.Setup value s\nisready", "readyok")
	g.ask("setoption name odd.WeightsFile value <empty>\nsetoption name odd.Setup value\nisready", "readyok")
	contains(t, sent(), "WeightsFile value \n", "Setup value <empty>\n")
}

func TestUnlistedOptionsAreSent(t *testing.T) {
	g, sent := habitual(t, "unlisted_options = {MinimumKLDGainPerNode = 0.00005}", "-automatic-threads")
	contains(t, g.ask("uci", "uciok"), "name Threads type spin default 1 ")
	contains(t, sent(), "uci\nsetoption name MinimumKLDGainPerNode value 0.00005\n")
}

func TestAnOptionThatKillsItsMemberIsWithheld(t *testing.T) {
	for name, entry := range map[string]func(*testing.T) string{
		"puppet":   func(*testing.T) string { return member("odd", puppet, "-move=e2e4", "-fatal-option=SyzygyPath") },
		"Ethereal": func(t *testing.T) string { return member("odd", testenv.Program(t, "ethereal-chess")) },
	} {
		t.Run(name, func(t *testing.T) {
			g := committee(t, entry(t))
			shown := g.ask("setoption name SyzygyPath value "+t.TempDir()+"\nisready\ngo depth 1", "bestmove")
			if name == "puppet" { // Only Debian 12's build of Ethereal has the fault.
				contains(t, shown, "odd cannot take the option SyzygyPath", "exit status 127", "symbol lookup error", "plays on without")
			}
			if strings.Contains(shown, "abstains") {
				t.Errorf("the option cost a vote:\n%s", shown)
			}
		})
	}
}

func TestLastWordsAndExitStatusAreShown(t *testing.T) {
	g, _ := habitual(t, "", "-fatal-position=QQQQ")
	_, shown := g.search("fen 7k/6pp/8/8/8/QQ6/QQQQ4/KQQQQ3 w - - 0 1", "depth 1")
	contains(t, shown, `exited (exit status 1) after saying "CRITICAL ERROR: unsupported position"`)
	_, shown = g.search("startpos", "depth 1")
	contains(t, shown, "odd e2e4 +0.05/1")
}

func TestRelativeArgsAreExplained(t *testing.T) {
	config := writeFile(t, "engines.toml", member("odd", puppet, "-move=e2e4", "-needs=script.js"))
	check(t, os.WriteFile(filepath.Join(filepath.Dir(config), "script.js"), nil, 0o600))
	shown := launch(t, quorum, "--config", config).ask("uci\nisready", "readyok")
	contains(t, shown, `after saying "cannot open script.js"`, "but script.js is in "+filepath.Dir(config), "set dir")
}
