package analyse_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/tool/analyse"
)

const shortGame = "[Event \"Mine\"]\n\n1. e4 e5 *\n"

// inFolder moves to a folder that holds a.pgn and b.pgn, and returns a job that lacks only its files.
func inFolder(t *testing.T) analyse.Job {
	t.Helper()
	t.Chdir(t.TempDir())
	toy.Write(t, "a.pgn", shortGame)
	toy.Write(t, "b.pgn", shortGame)
	job := newJob(pair...)
	job.JSON = false
	return job
}

func TestAJobThatFailsChangesNoFile(t *testing.T) {
	for want, change := range map[string]func(*analyse.Job){
		"standard input":            func(j *analyse.Job) { j.Files, j.PGN, j.Force = []string{"-"}, "a.pgn", true },
		"--force":                   func(j *analyse.Job) { j.PGN, j.Force = "a.pgn", false },
		"missing":                   func(j *analyse.Job) { j.PGN, j.HTML = "a.pgn", "missing/x.html" },
		"no game that fits":         func(j *analyse.Job) { j.PGN, j.Selection.Player = "a.pgn", "Nobody" },
		"from move 9 on":            func(j *analyse.Job) { j.PGN, j.Selection.FromMove = "a.pgn", 9 },
		"--searchmoves needs --fen": func(j *analyse.Job) { j.SearchMoves = "e4" },
		"--searchmoves:":            func(j *analyse.Job) { j.Files, j.FEN, j.SearchMoves = nil, "7k/8/8/8/8/8/8/K7 w - -", "Kb1,e4" },
		"single positions":          func(j *analyse.Job) { j.Files, j.FEN, j.Selection.Player = nil, "7k/8/8/8/8/8/8/K7 w - -", "Tal" },
	} {
		t.Run(want, func(t *testing.T) {
			job := inFolder(t)
			stdin, err := os.Open("a.pgn")
			if err != nil {
				t.Fatal(err)
			}
			defer stdin.Close()
			job.Files, job.Stdin, job.Force = []string{"b.pgn"}, stdin, true
			change(&job)
			if err := job.Run(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
			if entries, _ := os.ReadDir("."); len(entries) != 2 || toy.Read(t, "a.pgn") != shortGame {
				t.Errorf("the folder holds %v, and a.pgn %q", entries, toy.Read(t, "a.pgn"))
			}
		})
	}
}

func TestAnArchiveIsReadAndForceReplacesAFile(t *testing.T) {
	job := inFolder(t)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if _, err := io.WriteString(packer, shortGame); errors.Join(err, packer.Close()) != nil {
		t.Fatal(err)
	}
	job.Files, job.Stdin, job.HTML, job.Force = []string{"-"}, &packed, "a.pgn", true
	if err := job.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	toy.Expect(t, toy.Read(t, "a.pgn"), "Mine", "</html>")
}

func TestThePageIsWholeThoughNobodyReadsTheTable(t *testing.T) {
	job := inFolder(t)
	in, out, err := os.Pipe()
	if err != nil || in.Close() != nil {
		t.Fatal(err)
	}
	defer out.Close()
	job.Files, job.HTML, job.Stdout = []string{"a.pgn"}, "a.html", out
	if err := job.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	toy.Expect(t, toy.Read(t, "a.html"), "e7e5", "</html>")
}

// stuck is a pipe whose other end does nothing until the test is over. It interrupts whoever uses it.
type stuck struct {
	interrupt func()
	over      <-chan struct{}
}

func (s stuck) Write(text []byte) (int, error) { return s.Read(text) }

func (s stuck) Read([]byte) (int, error) {
	s.interrupt()
	<-s.over
	return 0, io.ErrClosedPipe
}

func TestAnInterruptionDoesNotWaitForAPipe(t *testing.T) {
	job := inFolder(t)
	ctx, interrupt := context.WithCancel(t.Context())
	job.Files, job.PGN, job.Force, job.Stdout = []string{"a.pgn"}, "b.pgn", true, stuck{interrupt, t.Context().Done()}
	if err := job.Run(ctx); err == nil || !strings.Contains(err.Error(), "interrupted after 1 ") {
		t.Errorf("writing: got %v", err)
	}
	toy.Expect(t, toy.Read(t, "b.partial.pgn"), "1. e4 {[%eval", "1... e5 {")

	ctx, interrupt = context.WithCancel(t.Context())
	job.Files, job.Stdin = []string{"-"}, stuck{interrupt, t.Context().Done()}
	if err := job.Run(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("reading: got %v", err)
	}
}
