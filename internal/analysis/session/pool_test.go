package session_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/explore"
	"github.com/quorum/quorum/internal/analysis/library"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/analysis/toy/toypool"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/pool/pooltest"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/analyse"
	"github.com/quorum/quorum/internal/tool/repertoire"
	"github.com/quorum/quorum/plugins/engine"
)

const (
	nodes = 1000
	games = `[White "Ann"] 1. e4 d5 2. Qg4 Bxg4 3. Nc3 e6 4. exd5 exd5 5. a3 a6 6. b3 b6 7. h3 h6 0-1

[White "Bo"] 1. e4 Ke3 *

[White "Cy"] 1. f3 e5 2. g4 Qh4# 0-1

[White "Di"] 1. e4 d5 2. exd5 Qxd5 *
`
	suite = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;\n4k3/8/8/3q4/4P3/8/8/4K3 w - - bm exd5;\n4k3/8/8/8/8/8/4P3/4K3 w - -\n"
)

// toys are a careful judge and a greedy member. The judge calls onSearch first, except in a pool's fixed search.
func toys(onSearch func(at *board.Position) error) session.Members {
	return toy.Members(&toy.Engine{Name: "careful", Plies: 2, OnSearch: func(at *board.Position, request engine.Request) error {
		if request.Limits.Nodes == nil {
			return nil
		}
		return onSearch(at)
	}}, &toy.Engine{Name: "greedy", Plies: 1})
}

func alone() session.Members { return toys(func(*board.Position) error { return nil }) }

// onTwoWorkers returns members that cannot search on this machine. Neither worker gets beyond the starting
// position until the other does, so the work ends only if it is spread. OnSearch is called after that.
func onTwoWorkers(t *testing.T, onSearch func()) session.Members {
	rig, start := pooltest.Start(t), board.Start()
	var both sync.WaitGroup
	both.Add(2)
	for _, name := range []string{"one", "two"} {
		arrive := sync.OnceFunc(both.Done)
		toypool.Work(t, toys(func(at *board.Position) error {
			if at.Key() != start.Key() {
				arrive()
				both.Wait()
				onSearch()
			}
			return nil
		}), rig, name)
	}
	return toypool.Command(t, toys(func(*board.Position) error { return errors.New("has searched on the command's machine") }), rig)
}

func TestAPoolWritesTheSameAnalysis(t *testing.T) {
	for _, input := range []string{games, suite} {
		run := func(members session.Members) string {
			var out, complaints bytes.Buffer
			job := analyse.Job{
				Files: []string{"-"}, Stdin: strings.NewReader(input), Stdout: &out, Stderr: &complaints, Limits: results.Limits{Nodes: nodes},
				LoadConfig: func() (config.Config, error) { return members.Config, nil }, Start: members.Start, Pool: members.Pool,
			}
			if input == games {
				job.PGN = filepath.Join(t.TempDir(), "out.pgn")
			}
			if fmt.Fprintln(&out, job.Run(t.Context()), &complaints); job.PGN != "" {
				out.WriteString(toy.Read(t, job.PGN))
			}
			return out.String()
		}
		want := run(alone())
		if diff := cmp.Diff(want, run(onTwoWorkers(t, func() {}))); diff != "" || !strings.Contains(want, "careful") {
			t.Error(diff, want)
		}
	}
}

func TestAPoolFindsTheSameFaultsInARepertoire(t *testing.T) {
	file := toy.Write(t, filepath.Join(t.TempDir(), "white.pgn"), strings.Split(games, "\n")[0])
	run := func(members session.Members) string {
		var out bytes.Buffer
		job := repertoire.Job{File: file, Config: members.Config, Start: members.Start, Pool: members.Pool, Limits: results.Limits{Nodes: nodes}, Stdout: &out, Stderr: io.Discard}
		toy.Must(t, job.Run(t.Context()))
		return out.String()
	}
	want := run(alone())
	if diff := cmp.Diff(want, run(onTwoWorkers(t, func() {}))); diff != "" || !strings.Contains(want, "Qg4") {
		t.Error(diff, want)
	}
}

func TestAPoolReviewsALibrary(t *testing.T) {
	opened, err := onTwoWorkers(t, func() {}).Open("", store.Write)
	toy.Must(t, err)
	defer opened.Close()
	reviewer, err := opened.Reviewer(t.Context(), analysis.Limits{Nodes: nodes})
	toy.Must(t, err)
	l, err := library.Open(reviewer, "")
	toy.Must(t, err)
	_, err = l.Add(t.Context(), library.Input{Text: strings.NewReader(games), Fault: func(error) {}})
	toy.Must(t, err)
	found, err := l.ReviewNext(t.Context(), opened.Runner.Engines())
	toy.Must(t, err)
	if got := l.Progress(opened.Runner.Engines()); !found || got.Games < 3 || got != (library.Progress{Reviewed: got.Games, Games: got.Games}) {
		t.Errorf("got %+v", got)
	}
}

func TestAPoolsWorkersGrowOneTree(t *testing.T) {
	const searches = 100
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var made atomic.Int64
	opened, err := onTwoWorkers(t, func() {
		if made.Add(1) == searches {
			stop()
		}
	}).Open("", store.Write)
	toy.Must(t, err)
	defer opened.Close()
	explorer, root := opened.Explorer(), toy.Path("", "").Position()
	explorer.Limits.Nodes = nodes
	toy.Must(t, opened.StartExploring(ctx, explorer))
	toy.Must(t, explorer.Settle(ctx, root, explore.Endless))
	if _, known := opened.Tree.Node(root).Best(); !known || opened.Store.Positions() < searches/4 {
		t.Errorf("%d searches gave %d positions", made.Load(), opened.Store.Positions())
	}
}
