package main

import (
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/testenv"
)

const (
	scriptedPair = `policy = "script"
script.file = "mine.star"
engine = [
	{ name = "first", plugin = "lmr", limit = { depth = 2 }, options = { Hash = 1 } },
	{ name = "last", plugin = "lmr", limit = { depth = 1 }, options = { Hash = 1 } },
]`
	soundScript   = "def decide(round):\n    return play(round.ballots[0].move, 'sure to 99.5%')\n"
	failingScript = "def decide(round):\n    return play('a1a1')\n"
	brokenScript  = "def decide(round)\n"

	scriptFailure = `mine.star:2: play: nobody proposed the move "a1a1"`
	scriptMistake = "mine.star:1: got newline"
)

func TestCommandsWithAScript(t *testing.T) {
	quorum := testenv.Quorum(t)
	for name, test := range map[string]func(userFolder){"match": matchScript, "calibrate": calibrateScript, "analyse": analyseScript} {
		t.Run(name, func(t *testing.T) {
			f := userFolder{t, quorum, t.TempDir()}
			f.write("engines.toml", scriptedPair)
			test(f)
		})
	}
}

func matchScript(f userFolder) {
	const match = "match engines.toml lmr --depth 1 --games 2 --chess960 --out out"
	f.run(match, exitFailure, "cannot read the script")
	f.write("mine.star", brokenScript)
	f.run(match, exitFailure, scriptMistake)

	f.write("mine.star", failingScript)
	f.run(match+" --pgn mine.star", exitUsage, "is the same file as")
	f.wantAll(f.run(match, 0, ""), "2 lost", scriptFailure)

	// The script is known by its content, and not by its name.
	f.write("mine.star", soundScript)
	f.run(match, exitFailure, "side A")
	f.wantAll(f.run(match+"2", 0, ""), "Forfeits  0")
	f.write("renamed.star", soundScript)
	f.write("engines.toml", strings.Replace(scriptedPair, "mine.star", "renamed.star", 1))
	f.run(match+"2", 0, "Resuming")
}

func calibrateScript(f userFolder) {
	const calibrate = "calibrate --budget 1s --movetime 500 --concurrency 1 --out tuned.toml"
	f.write("mine.star", brokenScript)
	f.run(calibrate, exitFailure, scriptMistake)

	f.write("mine.star", failingScript)
	f.run("calibrate --force --out mine.star", exitUsage, "is the same file as")
	f.wantAll(f.run(calibrate, 0, "Wrote tuned.toml"), "script forfeited", scriptFailure)
	f.wantAll(string(f.read("tuned.toml")), `file = "mine.star"`)
}

func analyseScript(f userFolder) {
	const analyse = "analyse start.epd --depth 1"
	f.write("start.epd", startEPD)
	f.write("mine.star", soundScript)
	f.wantAll(f.run(analyse, 0, ""), "by script (sure to 99.5%)")
	f.run(analyse+" --force --pgn mine.star", exitUsage, "is the same file as")
	f.write("mine.star", failingScript)
	f.wantAll(f.run(analyse, 0, scriptFailure), "the script failed, so the master decides")
}
