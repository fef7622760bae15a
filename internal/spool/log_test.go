package spool

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
)

func text(s string) func([]byte) []byte {
	return func(out []byte) []byte { return append(out, s...) }
}

func TestLogComplainsOnceAndRecovers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := filepath.Join(t.TempDir(), "later")
		path := filepath.Join(dir, "log")
		complaints := 0
		log := NewLog(path, func(error) { complaints++ })
		for range 3 {
			log.Append(text("lost\n"))
			synctest.Wait()
		}
		if err := errors.Join(os.Mkdir(dir, 0o700), os.WriteFile(path, []byte("torn"), 0o600)); err != nil {
			t.Fatal(err)
		}
		log.Append(text("kept\n"))
		log.Close()
		if got, _ := os.ReadFile(path); string(got) != "torn\nkept\n" || complaints != 1 {
			t.Errorf("the log holds %q after %d complaints", got, complaints)
		}
	})
}

func TestAStuckWriterBlocksNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		defer reader.Close()
		spool := New(writer)
		megabyte, taken := text(string(make([]byte, 1<<20))), 0
		for spool.Offer(megabyte) {
			synctest.Wait()
			taken++
		}
		spool.Close()
		// One is being written, and the last took the backlog past its limit.
		if want := maxBacklog>>20 + 2; taken != want {
			t.Errorf("took %d MB, want %d", taken, want)
		}
	})
}
