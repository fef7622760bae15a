package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/voters"
)

// loggingTrio is a committee whose members often differ, and which changes with the phase.
const loggingTrio = `
policy = %q
master = "two"
log = "votes.jsonl"
[script]
file = "mine.star"
[[phase]]
max_pieces = 14
master = "three"
members = ["one", "three"]
[[engine]]
name = "one"
plugin = "lmr"
isolated = true
limit = { depth = 1 }
weight = 2.5
[[engine]]
name = "two"
plugin = "lmr"
isolated = true
limit = { depth = 2 }
scale = 120
offset = 15
[[engine]]
name = "three"
plugin = "lmr"
isolated = true
[[engine]]
name = "spare"
plugin = "lmr"
standby = true
`

// askingScript plays the proposal that "three" likes best.
const askingScript = `
FIRST_SHARE = 0.5

def decide(round):
    if round.thinking and not round.time_up:
        return wait()
    if not round.asked and not round.time_up:
        return ask([("three", b.move) for b in round.ballots], 0.5)
    verdicts = [v for b in round.ballots for v in b.verdicts]
    return play(max(verdicts or round.ballots, key = lambda v: v.expected or 0).move)
`

type votesSummary struct {
	Votes, Split int
	Members      []struct{ Faults int }
	Changed      []struct{ FEN, Was, Now string }
	Judge        struct{ Judged, Unjudged int }
}

func (f userFolder) votes(line, complaint string) (summary votesSummary) {
	f.Helper()
	f.must(json.Unmarshal([]byte(f.run("votes votes.jsonl --json "+line, 0, complaint)), &summary))
	return summary
}

// logGames has the trio play a pair of games to their end.
func (f userFolder) logGames(policy voters.Name, flags string) {
	f.write("trio.toml", fmt.Sprintf(loggingTrio, policy))
	f.write("mine.star", askingScript)
	f.run("match trio.toml lmr --depth 3 --games 2 --concurrency 1 "+flags, 0, "")
}

func TestVotesCommand(t *testing.T) {
	quorum := testenv.Quorum(t)
	for _, policy := range append(voters.Names(), "script") {
		t.Run("its own config changes nothing under "+string(policy), func(t *testing.T) {
			f := userFolder{t, quorum, t.TempDir()}
			f.logGames(policy, "")
			got := f.votes("--replay trio.toml", "")
			if got.Votes != bytes.Count(f.read("votes.jsonl"), []byte("\n")) || got.Votes == 0 || len(got.Changed) > 0 || got.Members[3].Faults > 0 {
				t.Errorf("got %+v", got)
			}
		})
	}
	t.Run("a screen", func(t *testing.T) {
		f := userFolder{t, quorum, t.TempDir()}
		f.logGames(voters.Optimistic, "--chess960")
		f.write("other.toml", fmt.Sprintf(loggingTrio, voters.Weighted))
		got := f.votes("--replay other.toml --judge lmr --depth 3 --option Hash=1 --html page", "judging")
		if len(got.Changed) == 0 || got.Judge.Judged < got.Split || got.Judge.Unjudged > 0 {
			t.Errorf("got %+v", got)
		}
		f.wantAll(string(f.read("page")), "Under other.toml", got.Changed[0].FEN, "lmr, depth 3")

		f.run("votes", exitUsage, "at least 1 arg")
		f.run("votes votes.jsonl --depth 3", exitUsage, "need --judge")
		f.run("votes votes.jsonl --html trio.toml", exitUsage, "give --force")
		f.run("votes trio.toml", exitFailure, "trio.toml is not a vote log")
		f.run("votes nothing.jsonl", exitFailure, "nothing.jsonl")
		f.run("votes votes.jsonl --replay nothing.toml", exitFailure, "nothing.toml")
		f.run("votes votes.jsonl --judge no-such-engine", exitFailure, "no-such-engine")
		f.run("votes votes.jsonl --judge lmr --option Hahs=1", exitFailure, "Hahs")
	})
}
