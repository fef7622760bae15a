//go:build unix

package datagen

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestBulkProcess(t *testing.T) {
	for _, test := range []struct {
		name, script string
		patience     time.Duration
		want         string
	}{
		{"an answer", `read line; printf '%s back\r\n' "$line"`, time.Minute, "e2e4 back"},
		{"an exit", "exit 3", time.Minute, "teacher ended without an answer"},
		{"silence, with a child that holds the pipes", "cat 2>/dev/null | cat >/dev/null", 50 * time.Millisecond, "teacher gave no answer in 50ms"},
		{"a flood", `read line; exec tr -d '\n' </dev/zero`, time.Minute, "teacher wrote a line of more than 1048576 bytes"},
	} {
		t.Run(test.name, func(t *testing.T) {
			got, err := startScript(t, test.script, test.patience).Ask([]byte("e2e4"))
			if err != nil {
				got = err.Error()
			}
			if !strings.HasSuffix(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestABulkTeacherLeavesNoProcess(t *testing.T) {
	fifo := filepath.Join(t.TempDir(), "fifo")
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		t.Fatal(err)
	}
	teacher := startScript(t, "(sleep 20; echo survived) >'"+fifo+"' & wait", time.Minute)
	fromChild, err := os.Open(fifo) // returns once the child has opened it
	if err != nil {
		t.Fatal(err)
	}
	defer fromChild.Close()
	_ = teacher.Close()
	if said, err := io.ReadAll(fromChild); err != nil || len(said) > 0 {
		t.Errorf("the teacher's child wrote %q (%v), want it killed first", said, err)
	}
}

func startScript(t *testing.T, script string, patience time.Duration) *bulkProcess {
	t.Helper()
	path := filepath.Join(t.TempDir(), "teacher")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	teacher, err := startBulk(t.Context(), path, patience)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = teacher.Close() })
	return teacher
}
