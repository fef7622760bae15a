// Package testenv finds the programs that tests run: real engines, and quorum itself.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Program returns the path of an installed program, such as "stockfish".
// Without it the test is skipped, or fails in CI.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	for _, candidate := range []string{name, filepath.Join("/usr/games", name), filepath.Join("/usr/sbin", name)} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	Missing(tb, name+" is not installed")
	return ""
}

// Missing skips a test that lacks something, or fails it in CI.
func Missing(tb testing.TB, lack string) {
	tb.Helper()
	if os.Getenv("CI") != "" {
		tb.Fatalf("CI never skips a test, and %s", lack)
	}
	tb.Skip(lack)
}

// Quorum builds the executable into a folder of the test's own and returns its path.
func Quorum(tb testing.TB) string {
	tb.Helper()
	return Build(tb, "cmd/quorum")
}

// Build builds one of this module's commands into a folder of the test's own and returns its path.
func Build(tb testing.TB, pkg string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), filepath.Base(pkg))
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	build := exec.CommandContext(tb.Context(), "go", "build", "-ldflags=-s -w", "-o", path, "github.com/quorum/quorum/"+pkg)
	if out, err := build.CombinedOutput(); err != nil {
		tb.Fatalf("building %s: %v\n%s", pkg, err, out)
	}
	return path
}
