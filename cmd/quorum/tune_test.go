package main

import (
	"bytes"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/testenv"
)

func TestTuneCommand(t *testing.T) {
	f := userFolder{t, testenv.Quorum(t), t.TempDir()}
	f.write("params", "LMRMinMove, int, 3, 1, 12, 2, 0.1\r\n")
	const line = "tune lmr --params params --depth 4 --resign-score 200 --option Hash=1 --games 12 --out "
	f.run("tune lmr --params params", exitUsage, "--out FILE")
	f.run(line+"params", exitUsage, "the same file")
	f.run(line+"out --option Hahs=1", exitUsage, `did you mean "Hash"`)

	killed := f.command(line + "out")
	f.must(killed.Start())
	for patience := time.After(time.Minute); bytes.Count(f.read("out"), []byte("\n")) < 2; {
		select {
		case <-time.After(time.Millisecond):
		case <-patience:
			f.Fatal("no pair was recorded")
		}
	}
	_ = killed.Process.Kill() // On a busy machine it may have ended.
	_ = killed.Wait()

	resumed, unbroken := f.run(line+"out", 0, "Resuming out"), f.run(line+"whole", 0, "12 of 12 games")
	f.wantAll(resumed, "LMRMinMove, int, ", ", 1, 12, 2, 0.1\n")
	if resumed != unbroken || !bytes.Equal(f.read("out"), f.read("whole")) {
		f.Errorf("the resumed run gives\n%s\nand an unbroken one\n%s", f.read("out"), f.read("whole"))
	}
}
