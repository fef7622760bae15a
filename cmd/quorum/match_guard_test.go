package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/testenv"
)

// badOptions are options that the native engine cannot have, with what the user must be told.
var badOptions = map[string]string{
	"LMR = 'sometimes'":         "sometimes",
	"Hahs = 1":                  "Hahs",
	"Hash = 0":                  "Hash",
	"EvalFile = 'missing.nnue'": "missing.nnue",
}

func matchWrongThing(f userFolder) {
	const flags = " --depth 1 --games 2 --chess960 --out out"
	f.run("match lmr lmr --a-option EvalFile=missing.nnue"+flags, exitFailure, "missing.nnue")
	for options, complaint := range badOptions {
		f.write("bad.toml", "[[engine]]\nplugin = 'lmr'\noptions = { "+options+" }")
		f.run("match lmr bad.toml"+flags, exitFailure, complaint)
	}
	f.write("good.toml", "[[engine]]\nplugin = 'lmr'")
	f.run("match lmr good.toml --b-option lmr.EvalFile=missing.nnue"+flags, exitFailure, "missing.nnue")
	if out := f.read("out"); out != nil {
		f.Errorf("they left %s", out)
	}

	network, err := os.ReadFile("../../plugins/lmr/internal/nnue/default.nnue")
	f.must(err)
	f.write("mine.nnue", string(network))
	f.wantAll(f.run("match lmr lmr --a-option evalfile=mine.nnue"+flags, 0, ""), "lmr EvalFile=mine.nnue vs lmr")
	f.run("match lmr lmr --a-option EvalFile=mine.nnue"+flags, 0, "Resuming out after 2 games")
	f.run("match lmr lmr --a-name x"+flags, exitFailure, "the options of side A: EvalFile=mine.nnue, not none")
}

func matchFiles(f userFolder) {
	inputs := map[string]string{
		"book.pgn": "1. e4 e5 *\n",
		"one.toml": "log = 'votes'\n[[engine]]\nplugin = 'lmr'\n",
		"votes":    "",
	}
	for name, text := range inputs {
		f.write(name, text)
	}
	f.must(os.Link(filepath.Join(f.dir, "book.pgn"), filepath.Join(f.dir, "link.pgn")))
	for _, flags := range []string{
		"--pgn book.pgn", "--pgn link.pgn", "--out ./book.pgn", "--pgn one.toml", "--pgn votes", "--pgn " + f.quorum, "--out new --pgn ./new",
	} {
		f.run("match one.toml lmr --depth 1 --games 2 --openings book.pgn "+flags, exitUsage, "is the same file as")
	}
	for name, text := range inputs {
		if got := string(f.read(name)); got != text {
			f.Errorf("%s now holds %q", name, got)
		}
	}
}

func matchTables(f userFolder) {
	const line = "match lmr lmr --depth 1 --games 8 --no-adjudication --openings endings.epd --pgn pgn --out out"
	f.write("endings.epd", strings.Join([]string{
		"2k5/4K2R/8/8/8/6n1/8/8 w - - 0 1",
		"8/8/8/8/8/k7/7r/2K5 w - - 0 1",
		"8/4N3/k7/4r3/8/K7/8/8 w - - 0 1",
		"8/8/8/4k3/8/8/8/R3K3 w - - 95 80", // too late to mate
	}, "\n"))
	f.run(line+" --syzygy .", exitFailure, "no Syzygy tables in")
	f.run(line+" --syzygy absent", exitFailure, "absent")

	cmd := f.command(line)
	cmd.Args = slices.Concat(cmd.Args, []string{"--syzygy", testenv.SyzygyPath(f)})
	f.must(cmd.Run())
	for reason, want := range map[string]int{"White wins by": 2, "Black wins by": 2, "Draw by": 4} {
		if got := strings.Count(string(f.read("pgn")), reason+" the endgame tables"); got != want {
			f.Errorf("%q ends %d games, want %d:\n%s", reason, got, want, f.read("pgn"))
		}
	}
	f.run(line, exitFailure, "adjudication: tables of up to 4 men, not off")
}
