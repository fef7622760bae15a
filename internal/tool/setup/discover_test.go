//go:build unix

package setup_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/quorum/quorum/internal/tool/setup"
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

// discover takes "bin" for the system's one folder. It also returns the names of the programs that ran.
func discover(t *testing.T, given ...string) (candidates []setup.Candidate, ran []string, err error) {
	t.Helper()
	bin, _ := filepath.Abs("bin")
	synctest.Test(t, func(t *testing.T) {
		var fakes launcher
		candidates, err = setup.Discover(t.Context(), fakes.start, given, []string{bin, bin, "/no/such/folder"})
		for _, member := range fakes.started {
			ran = append(ran, member.behaviour)
		}
	})
	slices.Sort(ran)
	return candidates, ran, err
}

func TestOnlyLikelyEnginesAreStarted(t *testing.T) {
	install(t, "bin/reboot", "bin/gnome-chess", "bin/gnuchessx", "bin/minicom", "bin/Stockfish_17",
		"own/mine", "own/lib.so", "own/lc0/build/lc0", "own/lc0/install.sh")
	for given, want := range map[string]string{
		"":         "Stockfish_17",
		"bin":      "Stockfish_17",
		"own":      "Stockfish_17 lc0 mine",
		"own/mine": "Stockfish_17 mine",
	} {
		if _, ran, err := discover(t, strings.Fields(given)...); err != nil || strings.Join(ran, " ") != want {
			t.Errorf("given %q: ran %v, %v; want %s", given, ran, err, want)
		}
	}
}

func TestANamedProgramMustWork(t *testing.T) {
	install(t, "mute", "twin")
	for path, want := range map[string]string{"mute": "it does not start", "twin": "it is Quorum itself", "gone": "does not exist"} {
		if _, _, err := discover(t, path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", path, err, want)
		}
	}
}

func TestDraft(t *testing.T) {
	tests := []struct {
		installed        []string
		members, comment string
	}{
		{[]string{"bin/fruit", "bin/gnuchess", "bin/ethereal-chess", "bin/stockfish"}, "stockfish[] ethereal[] gnuchess[--uci]", `# name = "fruit"`},
		{[]string{"bin/stockfish", "own/illegal", "own/twin"}, "stockfish[] native[]", "# Fake 1"},
		{[]string{"bin/stockfish", "own/stockfish17", `own/Mon "Échec" 2`, "own/max", "own/native"}, "stockfish[] mon_échec_2[] engine[] native_2[]", `# name = "stockfish_2"`},
	}
	for _, test := range tests {
		install(t, append(test.installed, "own/illegal")...)
		candidates, _, err := discover(t, "own")
		if err != nil {
			t.Fatal(err)
		}
		text, err := setup.Draft(candidates)
		if err != nil {
			t.Fatal(err)
		}
		cfg := parse(t, string(text))
		var members []string
		for _, member := range cfg.Engines {
			members = append(members, member.Name+fmt.Sprint(member.Args))
			if _, err := cfg.Executable(member); err != nil {
				t.Error(err)
			}
		}
		if strings.Join(members, " ") != test.members || cfg.Master != "stockfish" || !strings.Contains(string(text), test.comment) {
			t.Errorf("%v: got members %v, want %s and the comment %s, in\n%s", test.installed, members, test.members, test.comment, text)
		}
	}
}
