package testenv

import (
	"os"
	"testing"
)

// SyzygyPath returns the folder of endgame tables that the variable SYZYGY_PATH names. It holds all
// the tables of three and four men. They are no part of the project, so without the variable the
// test is skipped, even in CI.
func SyzygyPath(tb testing.TB) string {
	tb.Helper()
	folder := os.Getenv("SYZYGY_PATH")
	if folder == "" {
		tb.Skip("SYZYGY_PATH names no folder of endgame tables")
	}
	return folder
}
