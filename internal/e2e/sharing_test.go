package e2e

import (
	"errors"
	"io"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/votelog"
)

func TestShardsShareAPGN(t *testing.T) {
	dir := t.TempDir()
	shard := func(number, games string) *exec.Cmd {
		cmd := exec.Command(quorum, "match", "lmr", "lmr", "--depth=1", "--pgn=all.pgn",
			"--games", games, "--shard", number+"/2", "--out", number+".jsonl")
		cmd.Dir = dir
		return cmd
	}
	succeed(t, shard("1", "4"))
	succeed(t, shard("2", "4"))
	first := shard("1", "8")
	check(t, first.Start())
	succeed(t, shard("2", "8"))
	check(t, first.Wait())
	succeed(t, shard("1", "8"))
	succeed(t, shard("2", "8"))

	games := readFile(t, filepath.Join(dir, "all.pgn"))
	for _, round := range strings.Fields("1.1 1.2 2.1 2.2 3.1 3.2 4.1 4.2") {
		if count := strings.Count(games, `[Round "`+round+`"]`); count != 1 {
			t.Errorf("round %s is there %d times", round, count)
		}
	}
}

func TestSimultaneousGamesShareAVoteLog(t *testing.T) {
	const games, moves = 4, 5
	path := filepath.Join(t.TempDir(), "votes.jsonl")
	var engines [games]*gui
	for i := range engines {
		engines[i] = committee(t, "log = "+strconv.Quote(path)+plugin("native", "lmr"))
	}
	var played [games]string
	for range moves {
		for i, g := range engines {
			move, _ := g.search("startpos moves"+played[i], "depth 2")
			played[i] += " " + move
		}
	}
	for _, g := range engines {
		g.send("quit")
		g.wantExit(0)
	}

	log := votelog.NewGames(strings.NewReader(readFile(t, path)), path)
	for range games {
		if game, err := log.Next(); len(game) != moves {
			t.Fatalf("got a game of %d votes, and the error %v", len(game), err)
		}
	}
	if _, err := log.Next(); !errors.Is(err, io.EOF) {
		t.Errorf("after the last game comes the error %v", err)
	}
}
