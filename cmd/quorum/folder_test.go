package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// userFolder is a folder in which a user runs quorum.
type userFolder struct {
	*testing.T
	quorum, dir string
}

func (f userFolder) command(line string) *exec.Cmd {
	cmd := exec.CommandContext(f.Context(), f.quorum, strings.Fields(line)...)
	cmd.Dir = f.dir
	return cmd
}

// run checks a command's exit status and standard error, and returns its standard output.
func (f userFolder) run(line string, status int, complaint string) string {
	f.Helper()
	var stderr strings.Builder
	cmd := f.command(line)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != status || !strings.Contains(stderr.String(), complaint) || complaint == "" && stderr.Len() > 0 {
		f.Fatalf("quorum %s: %v, and it said %q; want status %d and %q", line, err, &stderr, status, complaint)
	}
	return string(stdout)
}

func (f userFolder) write(name, text string) {
	f.Helper()
	f.must(os.WriteFile(filepath.Join(f.dir, name), []byte(text), 0o700))
}

func (f userFolder) read(name string) []byte {
	text, _ := os.ReadFile(filepath.Join(f.dir, name))
	return text
}

func (f userFolder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f userFolder) wantAll(text string, parts ...string) {
	f.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			f.Errorf("%q is missing from\n%s", part, text)
		}
	}
}
