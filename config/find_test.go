package config_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/quorum/quorum/config"
)

// create makes an empty file that lasts as long as the test.
func create(t *testing.T, path string, mode os.FileMode) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, nil, mode); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.Remove(path) })
	return path
}

func TestFindPrefersEachPlaceToTheOneBefore(t *testing.T) {
	home, work := t.TempDir(), t.TempDir()
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	t.Setenv("QUORUM_CONFIG", "")
	t.Chdir(work)
	expect := func(flag, want string) {
		t.Helper()
		if got, err := config.Find(flag); got != want || err != nil {
			t.Errorf("Find(%q) = %q, %v; want %q", flag, got, err, want)
		}
	}

	expect("", "")
	self := must(os.Executable())
	for _, path := range []string{
		filepath.Join(must(os.UserConfigDir()), "quorum", "engines.toml"),
		filepath.Join(work, "engines.toml"),
		filepath.Join(filepath.Dir(self), "engines.toml"),
		strings.TrimSuffix(self, ".exe") + ".toml",
	} {
		expect("", create(t, path, 0o600))
	}
	t.Setenv("QUORUM_CONFIG", "variable.toml")
	expect("", create(t, filepath.Join(work, "variable.toml"), 0o600))
	expect("flag.toml", create(t, filepath.Join(work, "flag.toml"), 0o600))
}

func TestFindNeverPassesOverANamedFile(t *testing.T) {
	t.Setenv("QUORUM_CONFIG", "gone.toml")
	for flag, want := range map[string]string{"": "QUORUM_CONFIG", "lost.toml": "lost.toml"} {
		if _, err := config.Find(flag); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Find(%q): got %v, want an error that names %s", flag, err, want)
		}
	}
}

func TestExecutable(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows knows an executable by its extension, not its mode")
	}
	root := t.TempDir()
	t.Chdir(root)
	t.Setenv("HOME", root)
	t.Setenv("PATH", ".:"+root+"/bin")
	for _, program := range []string{"cfg/both", "bin/both", "bin/far", "cfg/far/source", "cfg/mes échecs/near", "stray"} {
		create(t, filepath.Join(root, program), 0o700)
	}
	create(t, root+"/cfg/text", 0o600)

	cfg := config.Config{Path: "cfg/engines.toml"}
	for command, want := range map[string]string{
		"both":            root + "/cfg/both",
		"far":             root + "/bin/far",
		"mes échecs/near": root + "/cfg/mes échecs/near",
		`mes échecs\near`: root + "/cfg/mes échecs/near",
		"~/bin/both":      root + "/bin/both",
		"text":            root + "/cfg/text is not executable",
		"./far":           root + "/cfg/far is a folder, not a program",
		"./gone":          root + "/cfg/gone: file does not exist",
		`C:\sf.exe`:       `C:\sf.exe is a Windows path, and this system is ` + runtime.GOOS,
		"stray":           `cannot find "stray" in ` + root + "/cfg, on PATH or in the games folder",
		"far --uci":       `cannot find "far --uci" in ` + root + "/cfg, on PATH or in the games folder; a command's arguments go in args",
	} {
		got, err := cfg.Executable(config.Engine{Command: command})
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", command, got, want)
		}
	}
	if got := must(cfg.Executable(config.Engine{Plugin: config.BuiltinPlugin})); got != must(os.Executable()) {
		t.Errorf("the built-in plugin is %s, want this executable", got)
	}
}
