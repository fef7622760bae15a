package toy

import (
	"os"
	"strings"
	"testing"
)

// Must ends a test at an error.
func Must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Expect checks that a text holds each of some others, however its lines are broken. One that begins with "not " must be missing.
func Expect(tb testing.TB, text string, wants ...string) {
	tb.Helper()
	for _, want := range wants {
		part, unwanted := strings.CutPrefix(want, "not ")
		if strings.Contains(strings.Join(strings.Fields(text), " "), part) == unwanted {
			tb.Errorf("want %q in\n%.5000s", want, text)
		}
	}
}

// Read returns a file's text.
func Read(tb testing.TB, path string) string {
	tb.Helper()
	text, err := os.ReadFile(path)
	Must(tb, err)
	return string(text)
}

// Write makes a file, and returns its path.
func Write(tb testing.TB, path, text string) string {
	tb.Helper()
	Must(tb, os.WriteFile(path, []byte(text), 0o600))
	return path
}
