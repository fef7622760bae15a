package proxy

import (
	"testing"
	"time"

	"github.com/quorum/quorum/voters"
)

func TestAnAnalysisGivesTheVoteAsItStands(t *testing.T) {
	scenes := map[string]scene{}
	for _, policy := range voters.Names() {
		scenes[string(policy)] = scene{
			top: "policy = '" + string(policy) + "'", cast: []role{plays("e2e4", 0), plays("e2e4", 0)},
			steps: []step{ready, {send: "go infinite", wait: 7 * time.Second, shows: "(so far e2e4 by " + string(policy) + ".*){2}"}},
		}
	}
	perform(t, scenes)
}

func TestTheLastLines(t *testing.T) {
	ends := func(position string, a act, want string) scene {
		return scene{cast: []role{does(a)}, steps: []step{ready, {send: position + ";go depth 30", until: "bestmove", shows: want + "$"}}}
	}
	const start = "position startpos"
	perform(t, map[string]scene{
		"a bound is not the ballot's score": ends(start,
			act{info: "depth 22 score cp 7 pv d2d4;depth 23 score mate 0 upperbound pv d2d4", move: "d2d4"},
			`a d2d4 \+0.07/22\ninfo depth 22 multipv 1 score cp 7 pv d2d4\nbestmove d2d4`),
		"the score is the move's own": ends(start,
			act{info: "depth 1 score cp 1 pv d2d4 d7d5;depth 2 score cp 2 pv e2e4", move: "d2d4"},
			`a d2d4 \+0.01/1\ninfo depth \d multipv 1 score cp 1 pv d2d4 d7d5\nbestmove d2d4 ponder d7d5`),
		"a move without a score borrows the best known": ends(start,
			act{info: "depth 2 score cp 9 pv e2e4", move: "d2d4"},
			`: a d2d4\ninfo depth \d multipv 1 score cp 9 pv d2d4\nbestmove d2d4`),
		"an unknown score is not zero": ends(start,
			act{info: "depth 2 score 54 pv e2e4", move: "e2e4"},
			`: a e2e4 \?/2\ninfo depth 2 multipv 1 pv e2e4\nbestmove e2e4`),
		"illegal lines and ponder moves are cut": ends(start,
			act{info: "depth 2 score cp 9 pv e2e4 e7e5 e4e5 g8f6;depth 3 score cp 1 pv a1a8", move: "e2e4 ponder e2e4"},
			`score cp 9 pv e2e4 e7e5\nbestmove e2e4 ponder e7e5`),
		"a reply outlives the line that had it": ends(start,
			act{info: "depth 2 score cp 9 pv e2e4 e7e5;depth 3 score cp 12 pv e2e4", move: "e2e4"}, `bestmove e2e4 ponder e7e5`),
		"a reply may come from a bound": ends(start,
			act{info: "depth 2 score cp 9 pv e2e4;depth 3 score cp 1 upperbound pv e2e4 c7c5", move: "e2e4"}, `bestmove e2e4 ponder c7c5`),
		"a reply may be any member's": {
			cast:  []role{plays("e2e4", 0), plays("e2e4", 0), does(act{info: "depth 1 score cp 1 pv e2e4 c7c6;depth 2 score cp 2 pv d2d4", move: "d2d4"})},
			steps: []step{ready, {send: "go movetime 100", until: "bestmove e2e4 ponder c7c6"}},
		},
		"a line stops where the game does": ends(start+" moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6",
			act{info: "depth 2 score cp 0 pv f3g1 f6g8 e2e4", move: "f3g1"},
			`pv f3g1 f6g8\nbestmove f3g1 ponder f6g8`),
		"members' text is not passed on": {
			cast:  []role{does(act{info: "string vote h2h4", move: "e2e4"})},
			steps: []step{ready, {send: "go depth 1", until: "bestmove e2e4", hides: "h2h4"}},
		},
		"WDL shows when asked for, and nodes add up": {
			cast: []role{does(act{info: "depth 1 score cp 1 wdl 3 990 7 nodes 10 pv e2e4", move: "e2e4"}), does(act{info: "nodes 5", move: "e2e4"})},
			steps: []step{
				ready,
				{send: "go movetime 1000", until: "bestmove", shows: "score cp 1 nodes 15 nps 15 time 1000 pv", hides: "wdl"},
				{send: "setoption name UCI_ShowWDL value true;go movetime 1000", until: "bestmove", shows: "score cp 1 wdl 3 990 7"},
			},
		},
	})
}

func TestMultiPV(t *testing.T) {
	const option = "MultiPV type spin default 1 min 1 max 256"
	master := does(act{
		info:  "depth 4 multipv 1 score cp 4 pv c2c4;depth 4 multipv 2 score cp 3 pv e2e4",
		later: "depth 4 multipv 3 score cp 2 pv g1f3;depth 4 multipv 4 score cp 1 pv b1c3",
		move:  "c2c4",
	}).with("", option)
	pair := does(act{info: "depth 9 multipv 1 score cp 30 pv d2d4;depth 9 multipv 2 score cp 20 pv c2c4", move: "d2d4"})
	perform(t, map[string]scene{
		"a set is one member's, with the move to be played first and none above it": {
			cast: []role{master, plays("e2e4", 0), plays("d2d4", 0), plays("e2e4", 0)},
			steps: []step{ready, {
				send: "setoption name MultiPV value 4;go movetime 200", until: "bestmove", hides: "time 1 |cp 10",
				shows: `vote [^\n]*
info depth 4 multipv 1 score cp 3 time 200 pv e2e4
info depth 4 multipv 2 score cp 3 time 200 pv c2c4
info depth 4 multipv 3 score cp 2 time 200 pv g1f3
info depth 4 multipv 4 score cp 1 time 200 pv b1c3
bestmove e2e4$`,
			}},
		},
		"it is the winner's if that has as many lines, on the master's scale": {
			cast: []role{master.with("scale = 100", option), pair.with("scale = 200", option), pair.with("", option)},
			steps: []step{ready, {
				send: "setoption name MultiPV value 2;go movetime 200", until: "bestmove",
				shows: `multipv 1 score cp 15 time 200 pv d2d4\ninfo depth 9 multipv 2 score cp 10 time 200 pv c2c4\nbestmove d2d4$`,
			}},
		},
		"a master with few lines does not cut it short, though it decides alone": {
			top: "policy = 'master'", cast: []role{does(answers("c2c4", "cp 77")).first(ms).with("", "MultiPV type spin default 1 min 1 max 2"), master},
			steps: []step{ready, {
				send: "setoption name MultiPV value 4;go movetime 200", until: "bestmove c2c4", at: 100 * ms, hides: "cp 77",
				shows: `multipv 1 score cp 4 [^\n]*(\ninfo [^\n]*){2}\ninfo depth 4 multipv 4 score cp 1 `,
			}},
		},
		"a member of one node does not lend its lines": {
			cast:  []role{plays("c2c4", 0), pair.with("limit = {nodes = 1}", option), master},
			steps: []step{ready, {send: "setoption name MultiPV value 2;go movetime 200", until: "bestmove c2c4", hides: "cp [23]0", shows: "multipv 2 score cp 3 "}},
		},
		"it is clamped to the legal moves": {
			cast: []role{plays("h8g8", 0).with("", option)},
			steps: []step{ready, {
				send: "setoption name MultiPV value 5;position fen 7k/8/6K1/8/8/8/8/1R6 b - -;go infinite", wait: 2 * ms,
				shows: "^info depth 5 multipv 1 score cp 10 time 1 pv h8g8$",
			}},
		},
	})
}
