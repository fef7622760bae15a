package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/testenv"
)

// matchSummary is the part of a JSON report that does not depend on time.
type matchSummary struct {
	Games, Wins, Draws, Losses, Forfeits int
	Elo                                  float64
	Pairs                                [5]int
}

func (f userFolder) summary(line, complaint string) (summary matchSummary) {
	f.Helper()
	f.must(json.Unmarshal([]byte(f.run(line+" --json", 0, complaint)), &summary))
	return summary
}

const (
	quickMatch = "match lmr lmr --chess960 --a-depth 3 --b-depth 2 --resign-score 300"
	startEPD   = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\n"
)

func TestMatchCommand(t *testing.T) {
	quorum := testenv.Quorum(t)
	for name, test := range map[string]func(userFolder){
		"mistakes":        matchMistakes,
		"kill and resume": matchKillAndResume,
		"shards":          matchShards,
		"committee":       matchCommittee,
		"changed engine":  matchChangedEngine,
		"ponder":          matchPonder,
		"null test":       matchNullTest,
		"wrong thing":     matchWrongThing,
		"files":           matchFiles,
		"tables":          matchTables,
		"odds":            matchOdds,
		"book":            matchBook,
		"weakened side":   matchWeakenedSide,
		"unchecked rules": matchUncheckedRules,
		"dropped link":    matchDroppedLink,
	} {
		t.Run(name, func(t *testing.T) { test(userFolder{t, quorum, t.TempDir()}) })
	}
}

func matchPonder(f userFolder) {
	f.write("solo.toml", "[[engine]]\nplugin = \"lmr\"\n")
	const line = "match solo.toml lmr --depth 4 --resign-score 200 --games 2 --out out"
	var report struct {
		Forfeits int
		A, B     struct{ Ponder struct{ Moves, Hits int } }
	}
	f.must(json.Unmarshal([]byte(f.run(line+" --ponder --json", 0, "")), &report))
	if a, b := report.A.Ponder, report.B.Ponder; report.Forfeits > 0 || a.Hits == 0 || b.Hits == 0 || a.Hits+b.Hits >= a.Moves+b.Moves {
		f.Errorf("want hits, misses and no forfeit, and got %+v", report)
	}
	f.wantAll(f.run("report out", 0, ""), "solo pondered before", "depth 4, pondering")
	f.run(line+" --a-ponder", 1, "pondering by side B: true, not false")
}

func matchMistakes(f userFolder) {
	f.write("start.epd", startEPD)
	f.write("bad.epd", startEPD+"8/8/8/8/8/8/8/8 w - -\n")
	f.write("960.epd", "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf -\n")
	for flags, complaint := range map[string]string{
		"--games 7":                        "an even number",
		"--games 0":                        "from 2 to",
		"--tc 1m":                          "such as 2+0.02",
		"--movetime 0":                     "from 1 to",
		"--a-nodes 100":                    "only one side has a limit",
		"--sprt 10":                        "two bounds",
		"--sprt 5,NaN":                     "a lower and then a higher bound",
		"--shard 9/8":                      "K from 1 to N",
		"--concurrency -1":                 "from 1 to",
		"--a-option Hash":                  "NAME=VALUE",
		"--b-option Hahs=1":                `did you mean "Hash"`,
		"--b-option hash=-1":               "Hash takes a whole number",
		"--a-option UCI_Chess960=true":     "set by --chess960",
		"--ponder --a-option ponder=false": "use --a-ponder",
		"--odds king":                      "pawn, knight, rook or queen",
		"--odds rook --null":               "level games",
		"--odds rook --chess960":           "usual square",
		"--pgn out":                        "different files",
		"--openings 960.epd":               "need --chess960",
	} {
		f.run("match lmr lmr --out out --openings start.epd "+flags, exitUsage, complaint)
	}
	f.run("match lmr lmr --out out --openings bad.epd", exitFailure, "bad.epd:2")
	f.run("match lmr ./absent --out out --openings start.epd", exitFailure, "side B")
	f.run("report out", exitFailure, "out") // None of these has left a file.
}

func matchKillAndResume(f userFolder) {
	const line = quickMatch + " --out out --pgn pgn --concurrency 2"
	endless := f.command(line + " --games 1000")
	f.must(endless.Start())
	for patience := time.After(time.Minute); bytes.Count(f.read("out"), []byte("\n")) < 2; {
		select {
		case <-time.After(time.Millisecond):
		case <-patience:
			f.Fatal("no pair was recorded")
		}
	}
	f.run(line, exitFailure, "another match is writing")
	f.must(endless.Process.Kill())
	_ = endless.Wait()

	games := 2 * (lastPair(f) + 2)
	length := fmt.Sprintf(" --games %d", games)
	f.write("out", string(f.read("out"))+`{"pair":9,"ga`)
	f.run(line+length+" --seed 2", exitFailure, "the seed: 1, not 2")
	if resumed, whole := f.summary(line+length, "Resuming out"), f.summary(quickMatch+length, ""); resumed != whole || whole.Games != games {
		f.Errorf("the resumed match gives %+v, and an unbroken one %+v", resumed, whole)
	}
	if got := bytes.Count(f.read("pgn"), []byte("[Round ")); got != games {
		f.Errorf("the PGN holds %d games, want %d", got, games)
	}
}

// lastPair is the highest number of a recorded pair.
func lastPair(f userFolder) (last int) {
	for line := range bytes.Lines(f.read("out")) {
		var record struct{ Pair int }
		if json.Unmarshal(line, &record) == nil {
			last = max(last, record.Pair)
		}
	}
	return last
}

func matchShards(f userFolder) {
	const line = quickMatch + " --games 10"
	f.run(line+" --shard 1/2 --out one", 0, "")
	f.run(line+" --shard 2/2 --out two", 0, "")
	if merged, whole := f.summary("report one two one", ""), f.summary(line, ""); merged != whole || whole.Games != 10 {
		f.Errorf("the shards give %+v, and the whole match %+v", merged, whole)
	}

	f.run(quickMatch+" --games 2 --seed 2 --out reseeded", 0, "")
	f.run("report one reseeded", exitFailure, "the seed: 2, not 1")
	f.run("report --html one two", exitUsage, "is not a page that Quorum wrote")

	f.run(quickMatch+" --games 2 --a-name rival --b-name other --out rival", 0, "")
	f.wantAll(f.run("report one two rival --html page", 0, ""), "lmr (depth 3) vs lmr (depth 2)", "rival vs other", "Elo (W/D/L) against")
	f.wantAll(string(f.read("page")), "<polyline")
}

func matchNullTest(f userFolder) {
	f.write("start.epd", startEPD)
	text := f.run("match lmr lmr --nodes 300 --b-option lmr=FALSE --null --games 4 --openings start.epd", 0, "openings repeat after 2 games")
	f.wantAll(text, "lmr vs lmr LMR=false", "+0.0 for lmr LMR=false, with no interval: that takes 12 games; lmr LMR=false against itself, 4 games")
}

func matchCommittee(f userFolder) {
	const duo = `
log = "votes.jsonl"
[[engine]]
name = "deep"
plugin = "lmr"
[[engine]]
name = "shallow"
plugin = "lmr"
limit = { depth = 1 }
`
	const line = "match duo.toml lmr --depth 3 --chess960 --concurrency 2 --out out --pgn pgn --games "
	f.write("duo.toml", duo)
	f.wantAll(f.run(line+"4", 0, ""), "duo vs lmr", "duo split on", "overruled its master on 0.0%", "\nshallow ", "majority of deep (master), shallow")
	f.wantAll(string(f.read("pgn")), "vote:")
	votes := bytes.Fields(bytes.ReplaceAll(f.read("votes.jsonl"), []byte(" "), nil))
	if len(votes) == 0 || slices.ContainsFunc(votes, func(vote []byte) bool { return !json.Valid(vote) }) {
		f.Errorf("the vote log holds\n%s", f.read("votes.jsonl"))
	}

	f.write("duo.toml", "# A comment changes nothing."+duo)
	f.run(line+"4", 0, "Resuming out after 4 games")
	f.write("duo.toml", duo+"time = 0.5")
	f.run(line+"4", exitFailure, "the executable or config of side A")
	f.write("duo.toml", duo+"options = { Hahs = 1 }")
	f.run(line+"4", exitFailure, "Hahs")
}

func matchChangedEngine(f userFolder) {
	if runtime.GOOS == "windows" {
		f.Skip("Windows does not run scripts as programs")
	}
	script := `#!/bin/sh
while read -r word rest; do
	case $word in
	uci) echo uciok ;;
	isready) echo readyok ;;
	go) exit 3 ;;
	esac
done
`
	const line = "match lmr crasher --depth 1 --openings start.epd --games 2 --out out"
	f.write("start.epd", startEPD)
	f.write("crasher", script)
	f.wantAll(f.run(line, 0, ""), "every game was won", "crasher: crash 2 (first: Black crashes: exited (exit status 3))")
	f.run(line+" --chess960", exitFailure, "crasher cannot play Chess960")
	f.write("crasher", script+"# rebuilt\n")
	f.run(line, exitFailure, "the executable or config of side B")
}
