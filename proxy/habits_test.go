package proxy

import (
	"testing"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

// stubborn knows neither searchmoves nor MultiPV. At the start it likes e2e4, then d2d4, then c2c4.
func stubborn(others act) role {
	return role{
		acts:  []act{answers("e2e4", "cp 30"), others},
		after: map[engine.Move]act{"e2e4": answers("e7e5", "cp -30"), "d2d4": answers("d7d5", "cp -20"), "c2c4": answers("c7c5", "cp -10")},
	}
}

func TestSweeps(t *testing.T) {
	member, lineless := stubborn(answers("e2e4", "cp 30")), stubborn(answers("g8f6", "cp 5"))
	lineless.acts = lineless.acts[1:]
	perform(t, map[string]scene{
		"one that ignores searchmoves is asked about the position after each, and that is remembered": {
			top: "strict = true", cast: []role{member},
			steps: []step{ready, {
				send: "go movetime 1000 searchmoves c2c4 d2d4", until: "bestmove d2d4 ponder d7d5", at: time.Second,
				shows: `a d2d4 \+0.20/6\ninfo depth 6 multipv 1 score cp 20 time 1000 pv d2d4 d7d5`,
				heard: heard{"a": ".*searchmoves c2c4 d2d4;stop;position startpos moves c2c4;go movetime 500;position startpos moves d2d4;go movetime 500"},
			}, {
				send: "go depth 9 nodes 1000 searchmoves d2d4 c2c4", until: "bestmove d2d4",
				heard: heard{"a": "position startpos moves d2d4;go depth 8 nodes 500;position startpos moves c2c4;go depth 8 nodes 500"},
			}},
		},
		"under a clock it takes a usual move's time": {
			cast:  []role{member},
			steps: []step{ready, {send: "go wtime 20400 btime 20400 searchmoves c2c4 d2d4", until: "bestmove d2d4", at: time.Second}},
		},
		"an infinite one goes on until it is stopped": {
			cast: []role{member},
			steps: []step{
				ready,
				{send: "go infinite searchmoves c2c4 d2d4", wait: time.Second, shows: "cp 20 time 250 pv d2d4.*cp 20 time 750 pv d2d4", hides: "bestmove"},
				{send: "stop", until: "bestmove d2d4"},
			},
		},
		"if nobody has enough lines, the master screens every move and searches the best": {
			cast: []role{lineless},
			steps: []step{ready, {
				send: "setoption name MultiPV value 3;go movetime 600", until: "bestmove e2e4", at: 600 * ms,
				shows: `vote.*multipv 1 score cp 30 .*multipv 2 score cp 20 .*multipv 3 score cp 10 [^\n]*\nbestmove`,
				heard: heard{"a": "([^;]*;go movetime 10;){20}([^;]*;go movetime 100;?){4}"},
			}},
		},
		"one without scores plays all the same": {
			cast:  []role{does(act{move: "e2e4"})},
			steps: []step{ready, {send: "setoption name MultiPV value 3;go movetime 600", until: "bestmove e2e4", at: 600 * ms}},
		},
	})
}

func TestWhatGUIsLeaveOut(t *testing.T) {
	perform(t, map[string]scene{
		"a member that is to ponder gets the option": {
			cast: []role{plays("e7e5", 0).with("", "Ponder type check default false")},
			steps: []step{
				ready,
				{send: "position startpos moves e2e4;go ponder movetime 100", wait: ms, heard: heard{"a": "Ponder=true;position [^;]*;go ponder movetime 100"}},
				{send: "stop", until: "bestmove e7e5"},
			},
		},
		"with no last move a member searches, and the answer waits": {
			cast: []role{plays("e2e4", 0)},
			steps: []step{
				ready,
				{send: "go ponder movetime 100", wait: time.Minute, hides: "bestmove", heard: heard{"a": "position startpos;go movetime 100"}},
				{send: "ponderhit", until: "bestmove e2e4", heard: heard{"a": ""}},
			},
		},
		"the variant chess960 is chess, with its own castling": {
			cast: []role{plays("e1g1", 0).with("", "UCI_Chess960 type check default false")},
			steps: []step{
				ready,
				set("UCI_Variant value chess960", "^readyok$", heard{"a": "UCI_Chess960=true"}),
				{send: "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1;go depth 1", until: "bestmove e1h1"},
				set("UCI_Variant value standard", "^readyok$", heard{"a": "UCI_Chess960=false"}),
				{send: "go depth 1", until: "bestmove e1g1"},
			},
		},
		"stale castling rights do not make a game Chess960": {
			cast: []role{plays("a1a2", 0)},
			steps: []step{ready, {
				send: "position fen 3k4/5ppp/8/8/8/8/1r3PPP/R5K1 w KQkq - 0 1;go depth 9", until: "bestmove a1a2",
				heard: heard{"a": "position fen [^ ]* w - - 0 1;go depth 9"},
			}},
		},
		"members hear who the opponent is": {
			cast: []role{plays("e2e4", 0).with("", "UCI_Opponent type string default <empty>"), plays("e2e4", 0)},
			steps: []step{
				{send: "uci;isready", until: "readyok", shows: "option name UCI_Opponent type string"},
				set("UCI_Opponent value GM 2800 human Garry K", "^readyok$", heard{"a": "UCI_Opponent=GM 2800 human Garry K", "b": ""}),
			},
		},
	})
}

func TestFourPlayerChess(t *testing.T) {
	const unchecked = "rules = 'unchecked'\nstrict = true\n"
	deaf := does(act{info: "depth 1 score cp 0 pv h2h3", move: "h2h3", after: 5 * time.Second, deaf: 4 * time.Second})
	perform(t, map[string]scene{
		"all that follows position is passed on": {
			top: unchecked, cast: []role{plays("h2h3", 0)},
			steps: []step{
				ready,
				{send: "position startpos modern;go depth 9", until: "bestmove h2h3", heard: heard{"a": "position startpos modern;go depth 9"}},
				{send: "position modern moves h2h3 b7c7;go depth 9", until: "bestmove h2h3", heard: heard{"a": "position modern moves h2h3 b7c7;go depth 9"}},
			},
		},
		"in chess the same is a slip": {
			cast:  []role{plays("e2e4", 0)},
			steps: []step{ready, {send: "position startpos e2e4;go depth 1", until: "bestmove 0000", shows: `"moves" must follow`, heard: heard{"a": ""}}},
		},
		"a member that ignores stop and keeps to its time is not at fault": {
			top: unchecked, cast: []role{deaf},
			steps: []step{
				ready,
				{send: "go movetime 5000", wait: time.Second},
				{send: "stop", wait: time.Minute, shows: "bestmove h2h3", hides: "hung", heard: heard{"a": "stop"}},
				{send: "go movetime 5000", until: "bestmove h2h3"},
			},
		},
	})
}

func TestDeclining(t *testing.T) {
	specialist := does(act{move: "d2d4"}, act{info: "depth 1 score cp 0 pv h2h4", declines: true})
	perform(t, map[string]scene{
		"is no fault, and the next member plays": {
			top: "policy = 'master'\nstrict = true", cast: []role{specialist, plays("e2e4", ms)},
			steps: []step{
				ready,
				{send: "go depth 9", until: "bestmove d2d4"},
				{send: "go depth 9", until: "bestmove e2e4", shows: `a abstains \(declines the position\)`, heard: heard{"a": "position startpos;go depth 9"}},
			},
		},
	})
}
