package main

import (
	"bytes"
	"fmt"
	"runtime"
)

func matchOdds(f userFolder) {
	const line = "match lmr lmr --depth 2 --a-name giver --games 4 --out out --pgn pgn --odds "
	f.wantAll(f.run(line+"queen", 0, ""), "Without a queen, giver scored ", "Adjudication  off")
	f.wantAll(string(f.read("pgn")), "/PPPPPPPP/RNB1KBNR w KQkq", `"rnb1kbnr/pppppppp/`)
	f.run(line+"rook", exitFailure, "the odds: queen, not rook")

	f.write("ending.epd", "4k3/8/8/8/8/8/8/R3K3 w - -\n")
	f.run("match lmr lmr --odds rook --openings ending.epd", exitFailure, "White's rook on a1 and Black's on a8")
}

func matchWeakenedSide(f userFolder) {
	f.write("weak.toml", "[[engine]]\nplugin = \"lmr\"\noptions = { \"Skill Level\" = 0 }\n")
	for _, sides := range []string{"lmr lmr --b-option UCI_LimitStrength=true", "weak.toml lmr"} {
		report := f.run("match "+sides+" --depth 3 --games 2 --chess960 --resign-moves 1 --resign-score 1 --pgn pgn", 0, "")
		f.wantAll(report, "at limited strength", "Adjudication  off")
	}
	if games := f.read("pgn"); bytes.Contains(games, []byte("adjudication")) {
		f.Errorf("a game was adjudicated:\n%s", games)
	}
}

func matchBook(f userFolder) {
	const line = "match bookish.toml lmr --depth 1 --games 2 --out out"
	f.write("bookish.toml", "book = \"main.bin\"\n[[engine]]\nplugin = \"lmr\"\n")
	f.run(line, exitFailure, "main.bin")
	f.write("main.bin", string(make([]byte, 16)))
	f.run(line, 0, "")
	f.write("main.bin", string(make([]byte, 32)))
	f.run(line, exitFailure, "the executable or config of side A")
}

func matchUncheckedRules(f userFolder) {
	f.write("four.toml", "rules = \"unchecked\"\n[[engine]]\nplugin = \"lmr\"\n")
	f.run("match lmr four.toml --out out", exitFailure, "can referee only chess")
	f.run("report out", exitFailure, "out") // It has left no file.
}

func matchDroppedLink(f userFolder) {
	if runtime.GOOS == "windows" {
		f.Skip("Windows does not run scripts as programs")
	}
	// The first connection is lost at its first search, and later ones reach an engine.
	f.write("ssh", fmt.Sprintf(`#!/bin/sh
[ -e dropped ] && exec %q lmr
while read -r word rest; do
	case $word in
	uci) echo uciok ;;
	isready) echo readyok ;;
	go) touch dropped; exit 255 ;;
	esac
done
`, f.quorum))
	f.write("far.toml", "[[engine]]\nname = \"far\"\ncommand = \"./ssh\"\n")
	report := f.run("match far.toml lmr --depth 2 --games 2 --out out", 0, "the pair is played again")
	f.wantAll(report, "Dropped links  1;", "Forfeits       0")
	f.wantAll(f.run("report out --json", 0, ""), `"dropped_links":1`)
}
