package proxy

import (
	"testing"
	"time"
)

func TestVoting(t *testing.T) {
	perform(t, map[string]scene{
		"two that agree decide at once, and the third is stopped": {
			cast: []role{plays("d2d4", never), plays("e2e4", 10*ms), plays("e2e4", 20*ms)},
			steps: []step{ready, {
				send: "position startpos;go depth 9", until: "bestmove e2e4", at: 20 * ms,
				shows: `info string vote e2e4 by majority \(2 of 3 agree\): a d2d4 \+0.10/5 not needed; b e2e4 \+0.10/5; c e2e4 \+0.10/5
info depth 5 multipv 1 score cp 10 time 20 pv e2e4
bestmove e2e4$`,
				heard: heard{"a": "position startpos;go depth 9;stop", "b": "position startpos;go depth 9"},
			}},
		},
		"if all differ the master decides": {
			top:   "master = 'b'",
			cast:  []role{plays("d2d4", ms), plays("e2e4", 2*ms), plays("c2c4", 3*ms)},
			steps: []step{ready, {send: "go depth 9", until: "bestmove e2e4", at: 3 * ms}},
		},
		"policy, master and weights change between moves": {
			cast: []role{plays("d2d4", ms), plays("e2e4", ms), plays("e2e4", ms)},
			steps: []step{
				ready,
				{send: "setoption name Policy value MASTER;go depth 9", until: "bestmove d2d4", shows: "Policy is now master"},
				{send: "setoption name Master value c;go depth 9", until: "bestmove e2e4"},
				{send: "setoption name Policy value weighted;setoption name a.Weight value 2.5;go depth 9", until: "bestmove d2d4"},
				{send: "setoption name a.weight value NaN;go depth 9", until: "bestmove d2d4", shows: `a.Weight takes the word config or a number`},
				{send: "setoption name Policy value config;go depth 9", until: "bestmove e2e4", shows: "by majority"},
			},
		},
		"a stopped member's late answer never counts for the next move": {
			top: "master = 'c'",
			cast: []role{
				plays("e2e4", ms),
				does(act{move: "e2e4", after: ms}, act{move: "c2c4", after: ms}),
				does(act{move: "h2h4", after: never, deaf: time.Second}, act{move: "d2d4", after: ms}),
			},
			steps: []step{ready, {send: "go depth 9", until: "bestmove e2e4"}, {send: "go depth 9", until: "bestmove d2d4"}},
		},
		"a new game drains the old search": {
			cast: []role{does(act{move: "h2h4", deaf: 50 * ms}, act{move: "e2e4"})},
			steps: []step{
				ready,
				{send: guessed + "go ponder wtime 800 btime 800", wait: time.Second, hides: "bestmove"},
				{send: "ucinewgame;position startpos;go movetime 100", until: "bestmove h2h4"},
				{until: "bestmove e2e4", at: 100 * ms},
			},
		},
		"both castling spellings are one vote, and each member gets its own": {
			cast: []role{
				plays("a8a1", ms),
				plays("e8c8", ms),
				plays("e8a8", ms).with("options = {UCI_Chess960 = true}", "UCI_Chess960 type check default false"),
			},
			steps: []step{ready, {
				send: "position fen r3k2r/8/8/8/8/8/8/R3K2R w AHah - 0 1 moves e1h1;go depth 9 searchmoves e8c8 a8a1", until: "bestmove e8c8",
				heard: heard{
					"b": "position fen r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1 moves e1g1;go depth 9 searchmoves e8c8 a8a1",
					"c": "position fen r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1 moves e1h1;go depth 9 searchmoves e8a8 a8a1",
				},
			}},
		},
		"a member without Chess960 sits such games out": {
			top:  "strict = true",
			cast: []role{plays("h1h2", ms), plays("g1h1", ms).with("", "UCI_Chess960 type check default false")},
			steps: []step{ready, {
				send: "position fen 4k3/8/8/8/8/8/8/6KR w H - 0 1;go depth 9", until: "bestmove g1h1",
				shows: `a abstains \(does not play Chess960\)`, heard: heard{"a": "", "b": "UCI_Chess960=true;position .*"},
			}},
		},
		"the move is from searchmoves, whatever members do": {
			cast: []role{plays("e2e4", ms), plays("e2e4", ms), does(act{move: "a2a3"}, act{move: "e2e4"})},
			steps: []step{
				ready,
				{send: "go depth 9 searchmoves a2a3 e2e5", until: "bestmove a2a3", shows: `a abstains \(ignored searchmoves\)`, heard: heard{"a": ".*searchmoves a2a3.*moves a2a3;go depth 8;.*"}},
				{send: "go depth 9 searchmoves a2a3", until: "bestmove a2a3", heard: heard{"a": "position.*", "fallback": ".*searchmoves a2a3"}},
			},
		},
		"without a fallback, ignored searchmoves give the first of them": {
			top:   "strict = true",
			cast:  []role{plays("e2e4", ms)},
			steps: []step{ready, {send: "go depth 9 searchmoves b2b3 a2a3", until: "bestmove b2b3"}},
		},
	})
}

func TestPositions(t *testing.T) {
	quiet := heard{"a": "", "fallback": ""}
	perform(t, map[string]scene{"members see only good ones": {
		cast: []role{plays("e2e4", ms)},
		steps: []step{
			ready,
			{send: "position startpos moves f2f3 e7e5 g2g4 d8h4;go", until: "bestmove 0000", shows: "score mate 0", heard: quiet},
			{send: "position startpos moves d2d4 a1f8;isready", until: "readyok", shows: "info string position: move 2 of the list: .*a1f8"},
			{send: "go depth 1", until: "bestmove 0000", heard: quiet},
			{send: "position fen 4k3/8/8/8/8/8/4R3/4K3 w - - 0 1;go depth 1", until: "bestmove 0000", shows: "info string position: .*check", heard: quiet},
			{send: "position fen4 x;go depth 1", until: "bestmove 0000", shows: `rules = "unchecked"`, heard: quiet},
			{send: "position fen 4k3/8/8/8/8/8/4P3/4K3 w - - moves;go depth 1", until: "bestmove e2e4", heard: heard{"a": "position fen 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1;.*"}},
			{send: "position startpos moves g1f3 g8f6;go depth 1", until: "bestmove e2e4"},
			{send: "position startpos moves g1f3 b8c6 b1c3 g8f6;go depth 1", until: "bestmove e2e4", heard: heard{"a": ".*g1f3 b8c6 b1c3 g8f6;.*"}},
		},
	}})
}

func TestUncheckedRules(t *testing.T) {
	setup := "Setup type string default <empty>"
	perform(t, map[string]scene{
		"four players": {
			top:  "rules = 'unchecked'",
			cast: []role{plays("h2h3", 0).with("", setup), plays("n10m10", 0).with("", setup), plays("n10m10", 0).with("", setup)},
			steps: []step{
				{send: "uci;isready", until: "readyok", shows: "option name Setup type string"},
				{send: "setoption name Setup value modern;setoption name a.Setup value <empty>;isready", until: "readyok", heard: heard{"a": "Setup=modern", "c": "Setup=modern"}},
				{
					send: "position fen4 R-0,0,0,0-x moves h2h3;go rtime 9000 btime 9000 ytime 900 gtime 0900", until: "bestmove n10m10", at: 25 * ms,
					heard: heard{"b": "position fen4 R-0,0,0,0-x moves h2h3;go btime 8980 movetime 25 rtime 8980 ytime 880 gtime 880"},
				},
			},
		},
		"members without a move are right that the game is over": {
			top:   "rules = 'unchecked'\nstrict = true",
			cast:  []role{does(act{move: "(none)"}), does(act{move: "0000"})},
			steps: []step{ready, {send: "go depth 1", until: "bestmove 0000", heard: heard{"a": "position.*", "fallback": ""}}},
		},
	})
}
