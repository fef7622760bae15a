package setup_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/tool/setup"
)

func parse(t *testing.T, text string) config.Config {
	t.Helper()
	cfg, err := config.Parse([]byte(text), "my.toml")
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

func check(t *testing.T, text string) (report setup.Report, started []*fake) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		var fakes launcher
		var err error
		if report, err = setup.Check(t.Context(), fakes.machine(t), parse(t, text)); err != nil {
			t.Fatal(err)
		}
		started = fakes.started
	})
	return report, started
}

func TestReport(t *testing.T) {
	report, _ := check(t, `engine = [{command = "good"}, {command = "missing"}, {command = "hasty"}]`)
	const want = `my.toml: policy majority, master good

Member   Engine  Nodes/s  Depth  Used of 200ms  Result
good     Fake 1  5000     9      200ms          ok
missing  -       -        -      -              FAULT
hasty    Fake 1  5000     9      1ms            ok

fault: missing: does not start: no such file
warning: 3 threads search at once on 2 cores: lower Threads, or set parallel to let members take turns
`
	if got := report.String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if err := report.Err(); err == nil || err.Error() != "1 of 3 members failed the check" {
		t.Errorf("got %v", err)
	}
}

// expectNotes checks each config, and wants its faults and warnings to start with some text, or to be none.
func expectNotes(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		report, _ := check(t, text)
		notes := strings.SplitAfter(report.String()+"\n", "\n\n")[2]
		if !strings.HasPrefix(notes, want) || (want == none && notes != "") || (report.Err() != nil) != strings.HasPrefix(want, "fault") {
			t.Errorf("%s:\n got %q, %v\nwant %q", text, notes, report.Err(), want)
		}
	}
}

const none = ""

func alone(command string, keys ...string) string {
	return fmt.Sprintf("[[engine]]\ncommand = %q\n%s\n", command, strings.Join(keys, "\n"))
}

func TestFaultsOfMembers(t *testing.T) {
	expectNotes(t, map[string]string{
		alone("mute"):        "fault: mute: does not start: gave up after 10s",
		alone("unready"):     "fault: unready: does not get ready: hung: not ready within 5m0s",
		alone("slow"):        none,
		alone("netless"):     `fault: netless: does not get ready: failed to get ready, saying "error no such network"` + "\n\n",
		alone("frozen"):      `fault: frozen: does not search: hung: no move within 2s of "stop"`,
		alone("stuck"):       `fault: stuck: does not search: hung: no move within 2s of "stop", after saying "error no backend"` + "\n\n",
		alone("grumbling"):   `warning: grumbling: says "error no GPU"` + "\n\n",
		alone("crashing"):    `fault: crashing: does not search: exited (exit status 3) after saying "out of cheese"`,
		alone("resigning"):   "fault: resigning: does not search: it gave no move",
		alone("illegal"):     `fault: illegal: does not search: it played "a1a8", which is illegal`,
		alone("unstoppable"): "fault: unstoppable: fails the test of stop: no answer within 2s",
		alone("uncounting"):  none,
		alone("endless"):     none,
		alone("particular"):  none,
		"rules = 'unchecked'\n" + alone("illegal"): none,
	})
}

func TestHabitsAreNoWarnings(t *testing.T) {
	report, _ := check(t, "parallel = 1\n"+alone("uncounting")+alone("endless")+alone("hasty"))
	if strings.Contains(report.String(), "warning") {
		t.Errorf("got\n%s", report.String())
	}
	for _, want := range []string{"habit: uncounting: fails the test of nodes", "habit: endless: took 400ms when given 200ms", "habit: hasty: used only 1ms"} {
		if !strings.Contains(report.Habits(), want) {
			t.Errorf("%q is missing from\n%s", want, report.Habits())
		}
	}
}

func TestMembersWithOtherJobs(t *testing.T) {
	const human = `role = "human"`
	truncated := filepath.Join(t.TempDir(), "book.bin")
	if err := os.WriteFile(truncated, []byte("cut off"), 0o600); err != nil {
		t.Fatal(err)
	}
	expectNotes(t, map[string]string{
		alone("a") + alone("hasty", human):          none,
		alone("a") + alone("resigning", human):      "fault: resigning: does not say what people play",
		alone("a") + alone("illegal", human):        `fault: illegal: says that people play "a1a8", which is illegal`,
		alone("declining"):                          none,
		"book = '" + truncated + "'\n" + alone("a"): "fault: ",
	})
}

func TestFaultsOfOptions(t *testing.T) {
	expectNotes(t, map[string]string{
		alone("a", "options = {Threads = 9}"):             "fault: a: gets 8 instead: option Threads takes a whole number from 0 to 8",
		alone("a", "options = {UCI_Chess960 = true}"):     `fault: a: has no option "UCI_Chess960"`,
		alone("fragile", "options = {SyzygyPath = 'tb'}"): `fault: fragile: does not get ready: cannot take the option SyzygyPath = "tb": it exited (signal: aborted)`,
		alone("fragile", "unlisted_options = {Risk = 1}"): `fault: fragile: does not get ready: cannot take the option Risk = "1"`,
		"syzygy = 'tb'\n" + alone("fragile"):              "warning: fragile: cannot take the option SyzygyPath = ",
		alone("resigning", "options = {Treads = 1, Ponder = 'maybe'}"): `fault: resigning: has no option "Treads"; did you mean "Threads"?` +
			"\nfault: resigning: keeps its own value: option Ponder takes one of true, false, not \"maybe\"\nfault: resigning: does not search",
	})
}

func TestAMemberGetsTheOptionsOfItsFile(t *testing.T) {
	tables := t.TempDir()
	_, started := check(t, "syzygy = '"+tables+"'\n"+alone("a", "unlisted_options = {Secret = 1}"))
	if want := []string{"SyzygyPath=" + tables, "Threads=1", "Secret=1", "Ponder=true"}; !slices.Equal(started[0].options, want) {
		t.Errorf("got %q, want %q", started[0].options, want)
	}
}

func TestWarningsAboutTheCommittee(t *testing.T) {
	damaged := filepath.Join(t.TempDir(), "KQvK.rtbw")
	if err := os.WriteFile(damaged, []byte("cut off"), 0o600); err != nil {
		t.Fatal(err)
	}
	const natives = `engine = [{plugin = "lmr", name = "a"}, {plugin = "lmr", name = "b"}, {plugin = "lmr", name = "c"}, {plugin = "lmr"}]`
	const standby, master = "standby = true", "policy = 'master'\n"
	expectNotes(t, map[string]string{
		alone("a", "options = {threads = 3}"):                                                               "warning: 3 threads search at once on 2 cores",
		"threads = 5\n" + master + alone("a") + alone("b"):                                                  "warning: 5 threads",
		"threads = 5\n" + alone("a", "options = {Threads = 2}"):                                             none,
		"threads = 5\n" + alone("optionless"):                                                               none,
		"threads = 2\n" + alone("a") + alone("b", standby) + alone("c", standby, "options = {Threads = 8}"): none,
		"threads = 2\n" + natives:                                                                           none,
		"threads = 3\n" + natives:                                                                           "warning: 3 threads",
		alone("a", "options = {Threads = 0}"):                                                               none,
		alone("ssh", "options = {Threads = 8}"):                                                             none,
		"parallel = 2\n" + alone("a") + alone("b") + alone("c"):                                             none,

		alone("a") + alone("b"):                       "warning: of two members",
		alone("a") + alone("b") + alone("c", standby): "warning: of two members",

		master + alone("a", "weight = 2") + alone("b"):                                                "warning: the weights differ",
		master + alone("a", "weight = 2") + alone("b", standby):                                       none,
		master + alone("a", "weight = 0.4", "scale = 150") + alone("b"):                               none,
		master + alone("a", "weight = 2") + alone("b") + "[[phase]]\nfrom_move = 9\npolicy = 'cross'": none,

		"log = 'no/such/log'\n" + alone("a"):                      "warning: the vote log cannot be written",
		"syzygy = 'no/such/folder'\n" + alone("a"):                "warning: no Syzygy tables",
		"syzygy = '" + filepath.Dir(damaged) + "'\n" + alone("a"): "warning: the Syzygy table " + damaged,
	})
}

func TestALongLoadIsAnnounced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		said, progress := io.Pipe()
		machine := new(launcher).machine(t)
		machine.Progress = progress
		go func() {
			_, err := setup.Check(t.Context(), machine, parse(t, alone("quick")+alone("slow")))
			progress.CloseWithError(err)
		}()
		if got, err := io.ReadAll(said); err != nil || string(got) != "Waiting for slow to load.\n" {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

func TestCheckCanBeInterrupted(t *testing.T) {
	for _, behaviour := range []string{"mute", "unready", "frozen", "unstoppable"} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			began := time.Now()
			time.AfterFunc(time.Second, cancel)
			_, err := setup.Check(ctx, new(launcher).machine(t), parse(t, alone(behaviour)+alone("next")))
			if !errors.Is(err, context.Canceled) || time.Since(began) != time.Second {
				t.Errorf("%s: got %v after %v", behaviour, err, time.Since(began))
			}
		})
	}
}

func TestScript(t *testing.T) {
	const plays = "    return play(round.ballots[0].move)\n"
	const asks = "    if round.asked == 0 and not round.time_up:\n        return ask([], 0.5)\n"
	cases := map[string]string{}
	for text, want := range map[string]string{
		"def decide(round):\n" + plays:                  "script: FILE decided 36 sample votes\n\n",
		"def decide(round):\n    print('hi')\n" + plays: "script prints: hi\nscript: FILE",
		"def decide(round):\n" + asks + plays:           "script: FILE decided 36 sample votes\nwarning: the script asks questions, but",
		"def decide(round):\n    return play('a1a1')":   `fault: FILE:2: play: nobody proposed the move "a1a1" (in a sample vote where all agree)`,
		"\ndef decide(round)":                           "fault: FILE:2: got end of file, want ':'",
	} {
		path := filepath.Join(t.TempDir(), "mine.star")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		cases[fmt.Sprintf(`policy = "script"
			script.file = '%s'
			engine = [{command = "good", weight = 2}, {command = "good", name = "other"}]`, path)] = strings.ReplaceAll(want, "FILE", path)
	}
	expectNotes(t, cases)
}
