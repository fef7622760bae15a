//go:build unix

package setup_test

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/internal/tool/setup"
	"github.com/quorum/quorum/voters"
)

// install makes empty programs in a new working directory.
func install(t *testing.T, paths ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, path := range paths {
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o700); err != nil {
			t.Fatal(err)
		}
	}
}

// outcome is what came of an init.
type outcome struct {
	err          error
	stdout, file string
	// ran holds the names of the programs that were started.
	ran  []string
	took time.Duration
}

// runInit takes "bin" for the system's one folder. It interrupts the run after some time, if that is not zero.
func runInit(t *testing.T, job setup.Init, interrupt time.Duration) (got outcome) {
	t.Helper()
	bin, _ := filepath.Abs("bin")
	job.System, job.Out = []string{bin, bin, "/no/such/folder"}, cmp.Or(job.Out, filepath.Join(t.TempDir(), "engines.toml"))
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		if interrupt > 0 {
			time.AfterFunc(interrupt, cancel)
		}
		var fakes launcher
		var stdout strings.Builder
		job.Machine = fakes.machine(t)
		began := time.Now()
		got.err = job.Run(ctx, &stdout)
		got.stdout, got.took = stdout.String(), time.Since(began)
		for _, member := range fakes.started {
			got.ran = append(got.ran, member.behaviour)
		}
	})
	slices.Sort(got.ran)
	file, _ := os.ReadFile(job.Out) // Some runs write none.
	got.file = string(file)
	return got
}

// members lists a file's members with their arguments, and those on standby in brackets.
func members(t *testing.T, text string) string {
	t.Helper()
	cfg := parse(t, text)
	var names []string
	for _, member := range cfg.Engines {
		if _, err := cfg.Executable(member); err != nil {
			t.Error(err)
		}
		name := strings.Join(append([]string{member.Name}, member.Args...), " ")
		if member.Standby {
			name = "(" + name + ")"
		}
		names = append(names, name)
	}
	if cfg.Master != cfg.Engines[0].Name || cfg.Threads != cores || cfg.Policy == voters.Majority && cfg.Parallel != cores {
		t.Errorf("the master is not first, or the cores are idle or crowded, in\n%s", text)
	}
	return strings.Join(names, " ")
}

func TestOnlyLikelyEnginesAreStarted(t *testing.T) {
	install(t, "bin/reboot", "bin/gnome-chess", "bin/gnuchessx", "bin/minicom", "bin/obsidian", "bin/Stockfish_17",
		"own/mine", "own/lib.so", "own/lc0/build/lc0", "own/lc0/install.sh", "own/Spark-2/bin/spark-avx2", "own/x/obsidian")
	for given, want := range map[string]string{
		"":         "Stockfish_17",
		"bin":      "Stockfish_17",
		"own":      "Stockfish_17 lc0 mine obsidian spark-avx2",
		"own/mine": "Stockfish_17 mine",
	} {
		if got := runInit(t, setup.Init{Paths: strings.Fields(given)}, 0); got.err != nil || strings.Join(got.ran, " ") != want {
			t.Errorf("given %q: ran %v, %v; want %s", given, got.ran, got.err, want)
		}
	}
}

func TestANamedProgramMustWork(t *testing.T) {
	install(t, "mute", "twin")
	for path, want := range map[string]string{"mute": "it does not start", "twin": "it is Quorum itself", "gone": "cannot find"} {
		if got := runInit(t, setup.Init{Paths: []string{path}}, 0); got.err == nil || !strings.Contains(got.err.Error(), want) || got.file != "" {
			t.Errorf("%s: got %+v, want %s", path, got, want)
		}
	}
}

func TestWithNoBudgetReputeDecides(t *testing.T) {
	tests := []struct {
		installed        []string
		members, comment string
	}{
		{[]string{"bin/fruit", "bin/gnuchess", "bin/stockfish"}, "stockfish (native) (gnuchess --uci)", "# name = \"fruit\""},
		{[]string{"bin/ethereal-chess", "own/twin"}, "native (ethereal)", "# Fake 1"},
		{[]string{"bin/toga2", "own/unheard"}, "unheard (native) (toga2)", "Nothing was measured"},
		{[]string{"bin/toga2", "own/renamed"}, "renamed (native) (toga2)", "Nothing was measured"},
		{
			[]string{"bin/stockfish", "own/stockfish17", `own/Mon "Échec" 2`, "own/max", "own/native"},
			"stockfish (mon_échec_2) (engine) (native_2)", `# name = "stockfish_2"`,
		},
	}
	for _, test := range tests {
		install(t, append(test.installed, "own/illegal")...)
		got := runInit(t, setup.Init{Paths: []string{"own"}}, 0)
		if got.err != nil {
			t.Fatal(got.err)
		}
		if members(t, got.file) != test.members || !strings.Contains(got.file, test.comment) {
			t.Errorf("%v: want the members %s and the comment %s, in\n%s", test.installed, test.members, test.comment, got.file)
		}
	}
}

func TestLc0GetsItsNetworks(t *testing.T) {
	for _, test := range []struct {
		installed, given, answer string
		// want has the files of the player and of the model of people, or else the error.
		want string
	}{
		{"own/lc0 own/nets/t1.pb.gz", "own/lc0", "", "lc0:t1.pb.gz"},
		{"own/lc0 own/t1.pb.gz mine.pb.gz", "own/lc0 mine.pb.gz", "", "lc0:mine.pb.gz"},
		{"bin/lc0 own/maia-1100.pb.gz own/maia-1400.pb.gz own/maia-1900.pb.gz", "own", "", "human maia:maia-1400.pb.gz"},
		{"own/lc0 own/t1.pb.gz own/maia-1500.pb.gz maia-1900.pb.gz", "own/lc0 maia-1900.pb.gz", "", "lc0:t1.pb.gz human maia:maia-1900.pb.gz"},
		{"own/lc0 far/t2.pb.gz", "own/lc0", "'far/t2.pb.gz' \n", "lc0:t2.pb.gz"},
		{"own/lc0", "own/lc0", "\n", "name that file too"},
		{"own/lc0", "own/lc0", "gone.pb.gz", "no such file"},
		{"bin/stockfish maia-1500.pb.gz", "maia-1500.pb.gz", "", "Lc0, which was not found"},
	} {
		install(t, strings.Fields(test.installed)...)
		ask := func(context.Context, string) (string, error) { return test.answer, nil }
		got := runInit(t, setup.Init{Paths: strings.Fields(test.given), Ask: ask}, 0)
		if got.err != nil {
			if !strings.Contains(got.err.Error(), test.want) {
				t.Errorf("given %s: got %v, want %s", test.given, got.err, test.want)
			}
			continue
		}
		var networks []string
		cfg := parse(t, got.file)
		for _, member := range cfg.Members() {
			for _, option := range member.Options {
				networks = append(networks, strings.TrimSpace(string(member.Role)+" "+member.Name+":"+filepath.Base(option.Value)))
			}
		}
		if strings.Join(networks, " ") != test.want {
			t.Errorf("given %s: got %q, want %s", test.given, networks, test.want)
		}
	}
}

func TestWithNoEnginesTheFileIsTheDefault(t *testing.T) {
	install(t, "bin/reboot")
	want := alone("built-in")
	if got := runInit(t, setup.Init{Default: []byte(want), Budget: time.Minute}, 0); got.err != nil || got.file != want {
		t.Errorf("got %+v", got)
	}
}

func TestInitDestroysNothing(t *testing.T) {
	install(t, "bin/stockfish", "mine.toml")
	for _, path := range []string{"bin/stockfish", "mine.toml"} {
		if err := os.WriteFile(path, []byte("the user's"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for want, job := range map[string]setup.Init{
		"already exists":   {Out: "mine.toml"},
		"is the same file": {Out: "bin/stockfish", Force: true},
		"cannot write":     {Out: "no/such/folder.toml"},
	} {
		if got := runInit(t, job, 0); got.err == nil || !strings.Contains(got.err.Error(), want) || len(got.ran) > 0 {
			t.Errorf("got %+v, want %q before any work", got, want)
		}
	}

	const latecomer = "# written during the games"
	referee := func(context.Context, setup.Bout) (stats.Pairs, error) {
		return stats.Pairs{4}, os.WriteFile("late.toml", []byte(latecomer), 0o600)
	}
	if got := runInit(t, setup.Init{Out: "late.toml", Budget: time.Minute, Referee: referee}, 0); got.err == nil || got.file != latecomer {
		t.Errorf("got %+v", got)
	}
}
