package proxy

import (
	"testing"
	"time"
)

func TestTime(t *testing.T) {
	split := []role{plays("e2e4", 0), plays("d2d4", 0), plays("c2c4", 0)}
	leastTime := heard{"a": "position startpos;go movetime 1"}
	perform(t, map[string]scene{
		"members get a budget from the mover's clock": {
			cast: split,
			steps: []step{
				ready,
				{send: "go wtime 60400 btime 1 winc 1000 binc 0", until: "bestmove", at: 3950 * ms, heard: heard{"b": "position startpos;go movetime 3950"}},
				{send: "setoption name Move Overhead value 0;go wtime 8000 btime 1 movestogo 8", until: "bestmove", at: time.Second},
				{send: "go movetime 1000 hurry 7", until: "bestmove", at: time.Second, heard: heard{"b": "position startpos;go movetime 1000 hurry 7"}},
			},
		},
		"no member is sent zero or less": {
			cast: split,
			steps: []step{
				ready,
				{send: "go wtime -50 btime 1000", until: "bestmove e2e4", at: ms, heard: leastTime},
				{send: "go wtime 0 btime 0", until: "bestmove e2e4", at: ms, heard: leastTime},
				{send: "go movetime 0", until: "bestmove e2e4", at: ms, heard: leastTime},
				{send: "go btime 100", until: "bestmove e2e4", at: ms, heard: leastTime},
				{send: "go depth 0 nodes -1", until: "bestmove e2e4", heard: heard{"a": ".*;go depth 1 nodes 1(;stop)?"}},
			},
		},
		"a lone member gets the clocks less the overhead, and a deadline": {
			cast: []role{does(act{move: "e2e4", after: 7 * ms}, act{info: "depth 1 pv d2d4", after: never, deaf: never})},
			steps: []step{
				ready,
				{send: "go wtime 1000 btime -5 winc 10 binc 0 movestogo 9", until: "bestmove e2e4", at: 7 * ms, heard: heard{"a": ".*;go wtime 980 btime 1 winc 10 movestogo 9"}},
				{send: "go wtime 1020 btime 1020", until: "bestmove d2d4", at: 462500 * time.Microsecond},
			},
		},
		"a straggler is stopped, and its latest line is its ballot": {
			cast: []role{plays("e2e4", 0), plays("d2d4", 0), does(act{info: "depth 3 score cp 1 pv d2d4", move: "c2c4", after: never, deaf: time.Second})},
			steps: []step{
				ready,
				{send: "go movetime 400", until: "bestmove d2d4", at: 500 * ms, shows: `c d2d4 \+0.01/3 unfinished`, heard: heard{"c": ".*;stop"}},
				{wait: 200 * ms},
				{send: "go movetime 400", until: "bestmove e2e4", at: 400 * ms, shows: `c abstains \(was not ready\)`},
			},
		},
		"agreement halfway saves the rest of a clock's time, but not of a movetime": {
			cast: []role{plays("e2e4", 0), plays("e2e4", 0)},
			steps: []step{
				ready,
				{send: "go wtime 20400 btime 20400", until: "bestmove", at: 500 * ms},
				{send: "go movetime 1000", until: "bestmove", at: time.Second},
			},
		},
		"the only move is played quickly": {
			cast:  []role{plays("h8g8", 0), does(act{move: "h8g8"})},
			steps: []step{ready, {send: "position fen 7k/8/6K1/8/8/8/8/1R6 b - -;go wtime 60000 btime 60000", until: "bestmove h8g8", at: 10 * ms}},
		},
		"time and limit are each member's own": {
			cast: []role{split[0].with("time = 0.35"), split[1].with("limit = {nodes = 500, movetime = 70}"), split[2].with("limit = {depth = 4}")},
			steps: []step{
				ready,
				{send: "go movetime 100 depth 6", until: "bestmove", heard: heard{"a": ".*go movetime 35 depth 6", "b": ".*go movetime 70 depth 6 nodes 500", "c": ".*go movetime 100 depth 4;stop"}},
				{send: "go infinite", wait: time.Second, hides: "bestmove", heard: heard{"a": ".*go infinite", "b": ".*go movetime 70 nodes 500"}},
			},
		},
		"members take turns, the master first, and none is asked in vain": {
			top:  "parallel = 1\nmaster = 'b'",
			cast: []role{does(act{move: "e2e4"}, act{move: "d2d4"}), plays("d2d4", 0), plays("e2e4", 0)},
			steps: []step{
				ready,
				{send: "go movetime 300", until: "bestmove e2e4", at: 300 * ms, heard: heard{"a": ".*movetime 100", "b": ".*movetime 100", "c": ".*movetime 100"}},
				{send: "go movetime 300", until: "bestmove d2d4", at: 200 * ms, shows: "c not needed", heard: heard{"c": ""}},
				{send: "go infinite;stop", until: "bestmove d2d4", heard: heard{"a": "", "c": ""}},
				{send: "go infinite", wait: 2 * time.Second, heard: heard{"c": ".*movetime 250;.*movetime 500"}},
				{send: "stop", until: "bestmove d2d4"},
			},
		},
	})
}

func TestPonderingAndAnalysis(t *testing.T) {
	split := []role{plays("e2e4", 0), plays("d2d4", 0)}
	perform(t, map[string]scene{
		"the clock starts at the hit": {
			cast: split,
			steps: []step{
				ready,
				{send: guessed + "go ponder wtime 800 btime 800", wait: time.Minute, hides: "bestmove", heard: heard{"a": ".*;go ponder movetime 20"}},
				{send: "ponderhit", until: "bestmove e2e4", at: 30 * ms, heard: heard{"a": "ponderhit;stop"}},
				{send: "go ponder wtime 800 btime 800;ponderhit", until: "bestmove e2e4", at: 30 * ms},
				{send: "go infinite;stop", until: "bestmove e2e4"},
				{wait: time.Minute, hides: "bestmove"},
			},
		},
		"members that finish do not end the analysis, and options wait for it": {
			cast: []role{plays("e2e4", ms), plays("e2e4", ms), plays("d2d4", 0).with("", "Hash type spin default 1 min 1 max 99")},
			steps: []step{
				ready,
				{send: "go infinite;setoption name Hash value 32;isready;uci", wait: time.Minute, shows: "readyok.*uciok", hides: "bestmove", heard: heard{"c": ".*;go infinite"}},
				{send: "stop;isready", until: "readyok", shows: "bestmove e2e4", heard: heard{"c": "stop;Hash=32"}},
			},
		},
		"the shown line follows the vote": {
			cast: []role{
				plays("d2d4", 0),
				does(act{info: "depth 1 score cp 1 pv c2c4", later: "depth 2 score cp 2 pv e2e4"}),
				does(act{info: "depth 1 score cp 1 pv b2b4", later: "depth 2 score cp 2 pv e2e4"}),
			},
			steps: []step{ready, {send: "go infinite", wait: time.Second, shows: `depth 5 .*pv d2d4\ninfo depth 5 multipv 1 score cp 2 time 100 pv e2e4$`}},
		},
		"stop waits only a moment for a member that is slow to obey": {
			cast:  []role{does(act{info: "depth 1 pv e2e4", move: "d2d4", deaf: time.Second})},
			steps: []step{ready, {send: "go infinite", wait: time.Second}, {send: "stop", until: "bestmove e2e4", at: 100 * ms}},
		},
	})
}

func TestLimitsAreEnforced(t *testing.T) {
	runsOn := func(later string) []role {
		return []role{does(act{info: "depth 3 nodes 1000 score mate 3 pv e2e4", later: later, move: "e2e4", after: never})}
	}
	perform(t, map[string]scene{
		"depth": {cast: runsOn("depth 4"), steps: []step{ready, {send: "go depth 3", until: "bestmove e2e4", at: 100 * ms}}},
		"nodes": {cast: runsOn("nodes 9000"), steps: []step{ready, {send: "go nodes 1000", until: "bestmove e2e4", at: 100 * ms}}},
		"nodes kept from the last move do not count": {
			cast:  []role{does(act{info: "depth 3 nodes 900000 pv e2e4", later: "nodes 900500", move: "e2e4", after: time.Second})},
			steps: []step{ready, {send: "go nodes 1000", until: "bestmove e2e4", at: time.Second}},
		},
		"a depth that one member nears only slowly is not awaited for hours": {
			cast:  []role{does(act{info: "depth 3 pv e2e4", every: time.Second, move: "e2e4", after: never}), plays("d2d4", time.Second)},
			steps: []step{ready, {send: "go depth 20", until: "bestmove e2e4", at: 30 * time.Second, shows: "a is far from depth 20 after 10s"}},
		},
		"mate":       {cast: runsOn("score mate 2"), steps: []step{ready, {send: "go mate 2", until: "bestmove e2e4", at: 100 * ms}}},
		"no mate":    {cast: runsOn("depth 17"), steps: []step{ready, {send: "go mate 2", until: "bestmove e2e4", at: 100 * ms}}},
		"by silence": {cast: runsOn(""), steps: []step{ready, {send: "go depth 9", until: "bestmove e2e4", at: 100*ms + 10*time.Second}}},
	})
}
