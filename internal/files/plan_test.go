package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	game = "[Event \"?\"]\n\n1. e4 *\n\n"
	page = "<!DOCTYPE html>\n<html lang=\"en\">\n<title>A game – Quorum</title>"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// enter moves to a new folder that holds these files.
func enter(t *testing.T, contents map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range contents {
		must(t, os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600))
	}
}

// snapshot returns every regular file under the working directory.
func snapshot(t *testing.T) map[string]string {
	t.Helper()
	contents := map[string]string{}
	must(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		text, err := os.ReadFile(path)
		contents[filepath.ToSlash(path)] = string(text)
		return err
	}))
	return contents
}

func expect(t *testing.T, want map[string]string) {
	t.Helper()
	if diff := cmp.Diff(want, snapshot(t)); diff != "" {
		t.Errorf("the files differ (-want +got):\n%s", diff)
	}
}

func TestCheck(t *testing.T) {
	contents := map[string]string{"in.pgn": game, "old.pgn": game, "old.html": page, "empty": "", "a/b/notes": "my notes\n", "stub": "[Ev"}
	contents["mine.html"] = strings.Replace(page, " – Quorum", "", 1)
	enter(t, contents)
	must(t, os.Symlink("in.pgn", "soft"), os.Link("in.pgn", "hard"), os.Symlink("new", "dangling"), os.Symlink("a/b", "deep"))
	contents["hard"] = game
	opened, err := os.Open("in.pgn")
	must(t, err)
	defer opened.Close()

	in := []string{"in.pgn"}
	pgns := func(paths ...string) (outputs []Output) {
		for _, path := range paths {
			outputs = append(outputs, Output{Path: path})
		}
		return outputs
	}
	const clash = "is the same file as"
	tests := []struct {
		name string
		plan Plan
		want string
	}{
		{"new files", Plan{Inputs: in, Outputs: pgns("new", "a/new", "", "")}, ""},
		{"an empty file", Plan{Inputs: in, Outputs: pgns("empty")}, ""},
		{"a device twice", Plan{Inputs: []string{os.DevNull}, Outputs: pgns(os.DevNull, os.DevNull)}, ""},
		{"an input, by force", Plan{Inputs: in, Outputs: pgns("./in.pgn"), Force: true}, clash},
		{"a symbolic link", Plan{Inputs: in, Outputs: pgns("soft")}, clash},
		{"a hard link", Plan{Inputs: in, Outputs: pgns("hard")}, clash},
		{"standard input", Plan{Stdin: opened, Outputs: pgns("in.pgn")}, clash + " standard input"},
		{"standard output to an input", Plan{Inputs: in, Stdout: opened}, "standard output " + clash},
		{"standard output to an output", Plan{Stdout: opened, Outputs: pgns("soft")}, clash + " standard output"},
		{"one new file twice", Plan{Outputs: pgns("new", "a/../new")}, clash},
		{"a link to a new file", Plan{Outputs: pgns("new", "dangling")}, clash},
		{"a linked folder's parent", Plan{Outputs: pgns("a/new", "deep/../new")}, clash},
		{"a missing folder", Plan{Outputs: pgns("new", "missing/x")}, "cannot write missing/x"},
		{"a folder", Plan{Outputs: pgns("a")}, "it is a folder"},
		{"games", Plan{Outputs: pgns("old.pgn")}, "old.pgn already exists"},
		{"games, by force", Plan{Outputs: pgns("old.pgn"), Force: true}, ""},
		{"our page", Plan{Outputs: []Output{{"old.html", Page}}}, ""},
		{"games over our page", Plan{Outputs: pgns("old.html")}, "--force"},
		{"the user's page", Plan{Outputs: []Output{{"mine.html", Page}}}, "not a page that Quorum wrote"},
		{"adding to games", Plan{Outputs: []Output{{"old.pgn", AddGames}, {"stub", AddGames}}}, ""},
		{"adding games to notes", Plan{Outputs: []Output{{"a/b/notes", AddGames}}}, "not a PGN file"},
		{"resuming", Plan{Outputs: []Output{{"a/b/notes", Resume}}}, ""},
	}
	for _, test := range tests {
		err := test.plan.Check()
		if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.name, err, test.want)
		}
	}
	expect(t, contents)
}
