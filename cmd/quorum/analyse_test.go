package main

import (
	"os/exec"
	"testing"

	"github.com/quorum/quorum/internal/testenv"
)

func TestAnalyseCommand(t *testing.T) {
	f := userFolder{t, testenv.Quorum(t), t.TempDir()}
	f.write("engines.toml", "policy = 'cross'\nlog = 'votes.jsonl'\nparallel = 1\n"+
		"[[engine]]\nname = 'native'\nplugin = 'lmr'\n[[engine]]\nname = 'fish'\ncommand = '"+testenv.Program(t, "stockfish")+"'\n")
	f.write("game.pgn", "1. f3 {Dubious} e5 (1... d5) 2. g4 Qh4# 0-1\n\n1. e4 Ke7 *\n")
	f.write("suite.epd", "6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8#; id \"back rank\";\n")

	table := f.run("analyse game.pgn --depth 4 --pgn out.pgn --html out.html", exitFailure, "game.pgn:3")
	f.wantAll(table, "2... Qh4# by cross (mate in one); played Qh4#", "#-1", "of 6 positions", "2. g4??", "Allows a mate.", "blunders 1")
	f.wantAll(string(f.read("out.html")), `"comment":"Dubious"`, "</html>")
	extract := exec.CommandContext(t.Context(), testenv.Program(t, "pgn-extract"), "--quiet", "-s", "-r", "out.pgn")
	extract.Dir = f.dir
	if complaints, err := extract.CombinedOutput(); err != nil || len(complaints) > 0 {
		t.Errorf("pgn-extract: %v: %s", err, complaints)
	}
	f.wantAll(string(f.read("out.pgn")), "2. g4 $4", "(1... d5)")
	if log := f.read("votes.jsonl"); len(log) > 0 {
		t.Errorf("the analysis went into the log of games: %s", log)
	}
	f.wantAll(f.run("analyse suite.epd --nodes 5000 --json", 0, ""), `"name":"back rank"`, `"committee":1`, `{"name":"fish","solved":1}`)
	f.wantAll(f.run("analyse game.pgn --depth 4 --games 1 --from-move 2 --json", 0, ""), `"judgement":"blunder"`, `"positions":2,`)
	f.wantAll(f.run("analyse suite.epd --depth 4 --multipv 3", 0, ""), "line 1", "line 3")

	f.run("analyse game.pgn --games 2-1", exitUsage, "rising ranges")
	f.run("analyse", exitUsage, "either a FILE or --fen")
	f.run("analyse --fen 8/8", exitUsage, "--fen:")
	f.run("analyse missing.pgn", exitFailure, "missing.pgn")
	f.run("analyse game.pgn --pgn ./game.pgn", exitUsage, "would be overwritten")
	f.run("analyse game.pgn --html engines.toml", exitUsage, "would be overwritten")
	f.wantAll(string(f.read("game.pgn")), "Ke7")
}
