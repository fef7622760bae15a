//go:build unix

package datagen

import (
	"os"
	"path/filepath"
	"strings"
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
			path := filepath.Join(t.TempDir(), "teacher")
			if err := os.WriteFile(path, []byte("#!/bin/sh\n"+test.script), 0o700); err != nil {
				t.Fatal(err)
			}
			teacher, err := startBulk(t.Context(), path, test.patience)
			if err != nil {
				t.Fatal(err)
			}
			defer teacher.Close()
			got, err := teacher.Ask([]byte("e2e4"))
			if err != nil {
				got = err.Error()
			}
			if !strings.HasSuffix(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
