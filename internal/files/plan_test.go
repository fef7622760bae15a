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
	page = "<!DOCTYPE html>\n<p>old</p>"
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
	contents := map[string]string{"in.pgn": game, "old.pgn": game, "old.html": page, "empty": "", "a/b/notes": "my notes\n"}
	enter(t, contents)
	must(t, os.Symlink("in.pgn", "soft"), os.Link("in.pgn", "hard"), os.Symlink("new", "dangling"), os.Symlink("a/b", "deep"))
	contents["hard"] = game
	opened, err := os.Open("in.pgn")
	must(t, err)
	defer opened.Close()

	in := []string{"in.pgn"}
	pgns := func(paths ...string) (outputs []Output) {
		for _, path := range paths {
			outputs = append(outputs, Output{Path: path, Kind: PGN})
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
		{"the same kind", Plan{Inputs: in, Outputs: pgns("old.pgn", "empty")}, ""},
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
		{"a missing folder", Plan{Outputs: pgns("old.pgn", "missing/x")}, "cannot write missing/x"},
		{"a folder", Plan{Outputs: pgns("a")}, "it is a folder"},
		{"another kind", Plan{Outputs: []Output{{"old.pgn", Page, Replace}}}, "holds games in PGN, not a web page"},
		{"unknown text", Plan{Outputs: pgns("a/b/notes")}, "--force"},
		{"another kind, by force", Plan{Outputs: pgns("old.html"), Force: true}, ""},
		{"adding to text", Plan{Outputs: []Output{{"a/b/notes", PGN, Append}}}, ""},
		{"adding to another kind", Plan{Outputs: []Output{{"old.html", PGN, Append}}}, "holds a web page"},
		{"not new", Plan{Outputs: []Output{{"old.pgn", PGN, New}}}, "already exists"},
		{"not new, by force", Plan{Outputs: []Output{{"old.pgn", PGN, New}}, Force: true}, ""},
	}
	for _, test := range tests {
		err := test.plan.Check()
		if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.name, err, test.want)
		}
	}
	expect(t, contents)
}

func TestKinds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	for text, want := range map[string]Kind{
		game:                                  PGN,
		"\ufeff; mine\r\n" + game:             PGN,
		"\xff\xfe1\x00.\x00e\x004\x00":        PGN,
		"1. Buy milk\n":                       otherText,
		page + "\n" + game:                    Page,
		"# mine\n[[engine]]\ncommand = 'x'\n": Config,
		"[package]\nname = \"x\"\n":           otherText,
		`{"format":"quorum-match","vers`:      Results,
		`{"version":1,"time":"x","game":"y"`:  VoteLog,
		"{\n  \"version\": 1\n}":              JSON,
		"8/8/8/8/8/8/k7/7K w - - bm Kg1;":     Positions,
		"QRM-NNUE\x01\x00":                    Network,
		"\x1f\x8b\x08\x00" + game:             otherData,
		" \r\n":                               blank,
	} {
		must(t, os.WriteFile(path, []byte(text), 0o600))
		if got, err := kindOf(path); got != want || err != nil {
			t.Errorf("%q holds %s (error %v), want %s", text, got, err, want)
		}
	}
}
