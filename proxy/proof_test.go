package proxy

import (
	"testing"

	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/voters"
)

func TestMatesInOneOutrankVotes(t *testing.T) {
	const (
		backRank = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1;"
		foolish  = "position startpos moves f2f3 e7e5;"
	)
	scenes := map[string]scene{
		"a mate is chosen only among the searchmoves": {
			cast:  []role{plays("a1a8", ms), plays("a1a2", ms)},
			steps: []step{ready, {send: backRank + "go depth 9 searchmoves a1a2 a1a3", until: "bestmove a1a2"}},
		},
		"if every proposal allows one, the vote stands": {
			cast:  []role{plays("g2g4", ms), plays("g2g4", ms)},
			steps: []step{ready, {send: foolish + "go depth 9", until: "bestmove g2g4", shows: "2 of 2 agree"}},
		},
		"the only legal move needs no member": {
			cast:  []role{{failedStarts: 99}},
			steps: []step{ready, {send: "position fen 7k/8/6K1/8/8/8/8/1R6 b - -;go movetime 100", until: "bestmove h8g8", shows: "the only legal move", heard: heard{"fallback": ""}}},
		},
	}
	for _, policy := range voters.Names() {
		top := "policy = '" + string(policy) + "'"
		scenes["the last to answer finds one, under "+string(policy)] = scene{
			top: top, cast: []role{plays("a1a2", ms), plays("a1a2", ms), does(act{move: "a1a8", after: 50 * ms})},
			steps: []step{ready, {send: backRank + "go depth 9", until: "bestmove a1a8", shows: `\(mate in one\)`}},
		}
		scenes["the last to answer avoids one, under "+string(policy)] = scene{
			top: top, cast: []role{plays("g2g4", ms), plays("g2g4", ms), does(act{move: "a2a3", after: 50 * ms})},
			steps: []step{ready, {send: foolish + "go depth 9", until: "bestmove a2a3", shows: `\(g2g4 would allow mate in one\)`}},
		}
	}
	perform(t, scenes)
}

func TestTablesOutrankVotes(t *testing.T) {
	folder := testenv.SyzygyPath(t)
	const (
		drawn = "position fen 8/4N3/k7/4r3/8/K7/8/8 w - - 0 1;"
		won   = "position fen 2k5/4K2R/8/8/8/6n1/8/8 w - - 0 1;"
	)
	tables := "syzygy = '" + folder + "'"
	perform(t, map[string]scene{
		"the member that keeps the draw wins the vote": {
			top: tables, cast: []role{plays("e7g6", ms), plays("e7g6", ms), plays("e7c6", 9*ms)},
			steps: []step{ready, {send: drawn + "go depth 12", until: "bestmove e7c6", shows: `the tables give a draw, and rule out e7g6\): a e7g6`}},
		},
		"the win is played though nobody proposes it": {
			cast: []role{plays("e7f6", ms), plays("e7f6", ms)},
			steps: []step{
				ready,
				{send: won + "go depth 12", until: "bestmove e7f6"},
				{send: "setoption name SyzygyPath value " + folder + ";go depth 12", until: "bestmove h7f7", shows: `the tables give a win.*score cp 20000 [^\n]*pv h7f7`},
			},
		},
		"an analysis shows the proved move": {
			top: tables, cast: []role{plays("e7f6", 0)},
			steps: []step{ready, {send: won + "go infinite", wait: 4000 * ms, shows: "pv h7f7.*so far h7f7"}, {send: "stop", until: "bestmove h7f7"}},
		},
		"they choose only among the searchmoves": {
			top: tables, cast: []role{plays("e7f6", ms)},
			steps: []step{ready, {send: won + "go depth 12 searchmoves e7f6 e7e6", until: "bestmove e7f6", shows: "the tables give a draw"}},
		},
	})
}
