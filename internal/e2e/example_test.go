package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quorum/quorum/plugins/enginetest"
)

const module = "github.com/quorum/quorum"

// goIn runs the go command in a folder, and returns what it printed.
func goIn(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off")
	return succeed(t, cmd)
}

// Under a stranger's module path, the example cannot reach any of Quorum's internal packages.
func TestTheExamplePluginOutsideTheRepository(t *testing.T) {
	repository, err := filepath.Abs("../..")
	check(t, err)
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join(repository, "plugins", "example"))))
	goIn(t, dir, "mod", "edit", "-module", "example.com/greedy", "-replace", module+"="+repository)
	goIn(t, dir, "build", ".")
	greedy := executable(dir, "greedy")

	t.Run("its own test", func(t *testing.T) { contains(t, goIn(t, dir, "test", "-v", "."), "--- PASS: TestContract/ponder") })
	t.Run("as a plugin", func(t *testing.T) { enginetest.Run(t, asPlugin(greedy)) })
	t.Run("by hand", func(t *testing.T) { enginetest.Run(t, asBinary(greedy)) })
	t.Run("a whole game", func(t *testing.T) {
		playWholeGame(t, committee(t, "strict = true\npolicy = 'master'"+plugin("greedy", greedy)+plugin("native", "lmr")), "depth 2")
	})
	t.Run("its vote counts", func(t *testing.T) {
		g := committee(t, "strict = true"+plugin("native", "lmr")+plugin("plugin", greedy)+member("binary", greedy))
		// The pawn is defended, but two of the three cannot resist.
		move, shown := g.search("fen 4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1", "depth 4")
		if move != "d1d5" {
			t.Error(shown)
		}
	})
	t.Run("its imports", func(t *testing.T) {
		standard := func(path string) bool { return !strings.Contains(path, ".") }
		got := slices.DeleteFunc(strings.Fields(goIn(t, dir, "list", "-f", `{{join .Imports " "}}`)), standard)
		if !slices.Equal(got, []string{"github.com/notnil/chess", module + "/plugins", module + "/plugins/engine"}) {
			t.Errorf("beside the standard library it imports %q", got)
		}
	})
}

func TestTheGuideShowsTheWholeExample(t *testing.T) {
	const maxLines = 50
	source := readFile(t, "../../plugins/example/main.go")
	if lines := strings.Count(source, "\n"); lines > maxLines {
		t.Errorf("the example has %d lines", lines)
	}
	if !strings.Contains(readFile(t, "../../docs/plugins.md"), source) {
		t.Error("docs/plugins.md differs from plugins/example/main.go")
	}
}

// "go install" refuses a module whose go.mod replaces or excludes anything.
func TestTheModuleCanBeInstalled(t *testing.T) {
	var mod struct{ Replace, Exclude []struct{} }
	check(t, json.Unmarshal([]byte(goIn(t, ".", "mod", "edit", "-json")), &mod))
	if len(mod.Replace)+len(mod.Exclude) > 0 {
		t.Errorf("go.mod has %d replace and %d exclude lines", len(mod.Replace), len(mod.Exclude))
	}
}
