package proxy

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

// native is a member that the config calls the built-in plugin.
func native(move string, after time.Duration, config string) role {
	r := plays(move, after).with(config, "Threads type spin default 1 min 1 max 9", "Hash type spin default 16 min 1 max 999")
	r.native = true
	return r
}

func TestNativeMembers(t *testing.T) {
	team := []role{native("e2e4", 10*ms, ""), native("d2d4", 10*ms, ""), native("d2d4", 10*ms, "")}
	perform(t, map[string]scene{
		"Hash is the size of their one table": {
			cast: []role{team[0], team[1], native("e2e4", 0, "isolated = true"), native("e2e4", 0, "options = {Hash = 8}")},
			steps: []step{
				{send: "uci;isready", until: "readyok", shows: "name Hash type spin default 40 "},
				set("Hash value 72", `Hash: 72 in total \(a\+b 32, c 32, d 8\)`, heard{"a": "Hash=32", "b": "Hash=32", "c": "Hash=32", "d": ""}),
			},
		},
		"one that is given a table of its own moves out, and back": {
			cast: team,
			steps: []step{
				ready,
				set("b.Hash value 64", "", heard{"a": "", "b": "uci;Hash=64;ucinewgame"}),
				set("b.Hash value 16", "", heard{"a": "", "b": "uci;ucinewgame"}),
			},
		},
		"those without a thread sit out, but never the master": {
			top: "master = 'b'\nphase = [{from_move = 2, master = 'c'}]", cast: team,
			steps: []step{
				ready,
				set("Threads value 1", `Threads: 1 in total \(a sits out, b 1, c sits out\)`, nil),
				{send: "go movetime 100", until: "bestmove d2d4", shows: `a abstains \(sits out.*c abstains \(sits out`, heard: heard{"a": "", "c": ""}},
				{send: "position startpos moves g1f3 g8f6;go movetime 100", until: "bestmove d2d4", heard: heard{"a": "", "b": "", "c": ".*go.*"}},
				set("Threads value 2", `\(a 1, b 1, c sits out\)`, nil),
			},
		},
		"members that take turns need only one thread": {
			top: "parallel = 1", cast: team,
			steps: []step{ready, set("Threads value 1", "", nil), {send: "go movetime 300", until: "bestmove d2d4", hides: "sits out"}},
		},
		"they take turns where results must repeat": {
			top: "policy = 'deepest'", cast: team,
			steps: []step{ready, {send: "go depth 5", until: "bestmove", at: 30 * ms}, {send: "go movetime 100", until: "bestmove", at: 10 * ms}},
		},
		"they keep the clock themselves, and end together": {
			top: "policy = 'deepest'", cast: []role{team[0], native("e2e4", never, "")},
			steps: []step{ready, {
				send: "go wtime 10020 btime 10020", until: "bestmove e2e4", at: 15 * ms,
				heard: heard{"a": ".*;go wtime 10000 btime 10000", "b": ".*;go wtime 10000 btime 10000;stop"},
			}},
		},
		"beside another engine they get a budget": {
			cast:  []role{team[0], plays("e2e4", 0)},
			steps: []step{ready, {send: "go wtime 20400 btime 20400", until: "bestmove", heard: heard{"a": ".*;go movetime 1000"}}},
		},
	})
}

func TestStandby(t *testing.T) {
	standby := plays("d2d4", 0).with("standby = true")
	perform(t, map[string]scene{
		"in a game the only voter plays as it does alone": {
			cast: []role{plays("e2e4", ms), standby, standby},
			steps: []step{ready, {
				send: "go wtime 1020 btime 1020", until: "bestmove e2e4", shows: `b abstains \(on standby\)`,
				heard: heard{"a": ".*;go wtime 1000 btime 1000", "b": ""},
			}},
		},
		"when every voter has failed it gets the time that is left": {
			cast:  []role{does(act{crash: true, after: 10 * ms}), standby},
			steps: []step{ready, {send: "go movetime 100", until: "bestmove d2d4", at: 100 * ms, heard: heard{"b": ".*;go movetime 90", "fallback": ""}}},
		},
		"it gets a plain move's time from a voter that kept the clock": {
			cast:  []role{does(act{crash: true, after: 10 * ms}), standby},
			steps: []step{ready, {send: "go wtime 20400 btime 20400", until: "bestmove d2d4", heard: heard{"b": ".*;go movetime 1000"}}},
		},
		"in analysis it is heard, but outvotes nobody": {
			cast: []role{plays("e2e4", 0), standby, standby},
			steps: []step{
				ready,
				{send: "go infinite", wait: time.Second},
				{send: "stop", until: "bestmove e2e4", shows: `b d2d4 \+0.10/5.*; c d2d4`},
			},
		},
		"a phase may give it the vote": {
			top: "phase = [{from_move = 1, members = ['b']}]", cast: []role{plays("e2e4", 0), standby},
			steps: []step{ready, {send: "go depth 1", until: "bestmove d2d4"}},
		},
	})
}

func TestAnEditedConfigIsReadWhenItIsSentAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "other.toml")
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t, scene{cast: []role{plays("e2e4", 0), plays("d2d4", 0)}})
		defer s.end(nil)
		for i, edit := range []struct{ member, move, says string }{{"b", "d2d4", "other.toml"}, {"b", "d2d4", "^readyok$"}, {"a", "e2e4", "other.toml"}} {
			if err := os.WriteFile(path, []byte("[[engine]]\ncommand = 'x'\nname = '"+edit.member+"'"), 0o600); err != nil {
				t.Fatal(err)
			}
			s.take(i, set("Config File value "+path, edit.says, nil))
			s.take(i, step{send: "go depth 1", until: "bestmove " + edit.move})
		}
	})
}
