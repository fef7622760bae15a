package proxy

import (
	"testing"
	"time"
)

// answers is a search that shows and plays one move.
func answers(move, score string) act {
	return act{info: "depth 5 score " + score + " pv " + move, move: move}
}

// rivals differ on the first move. Examined, the second's d2d4 is better than the first's e2e4.
func rivals() []role {
	return []role{
		does(answers("e2e4", "cp 30"), answers("g8f6", "cp -20"), answers("g8f6", "cp -10")),
		does(answers("d2d4", "cp 10"), answers("g8f6", "cp 150"), answers("g8f6", "cp -15")),
	}
}

const (
	cross    = "policy = 'cross'\n"
	examined = `vote d2d4 by cross \(examined, 51.7% against 41.6% for e2e4\): ` +
		`a e2e4 \+0.30/5 \[e2e4 \+0.20/6, d2d4 \+0.10/6\]; b d2d4 \+0.10/5 \[e2e4 -1.50/6, d2d4 \+0.15/6\]`
)

func TestExamination(t *testing.T) {
	hanging, crashing := rivals(), rivals()
	hanging[0].acts[1] = act{after: never, deaf: never}
	crashing[0].acts[1] = act{crash: true}
	perform(t, map[string]scene{
		"members search the position after each proposal, so need no searchmoves": {
			top: cross, cast: rivals(),
			steps: []step{ready, {
				send: "go movetime 1000", until: "bestmove d2d4", at: time.Second, shows: examined + ".* pv d2d4\n",
				heard: heard{"a": "position startpos;go movetime 400;position startpos moves e2e4;go movetime 300;position startpos moves d2d4;go movetime 300"},
			}},
		},
		"agreement ends the round early": {
			top: cross, cast: []role{plays("e2e4", 0), plays("e2e4", 0)},
			steps: []step{ready, {send: "go movetime 1000", until: "bestmove e2e4", at: 400 * ms, shows: "all agree"}},
		},
		"a lone member has the whole time": {
			top: cross, cast: []role{plays("e2e4", 0)},
			steps: []step{ready, {send: "go nodes 1000", until: "bestmove e2e4", heard: heard{"a": ".*;go nodes 1000"}}},
		},
		"members that take turns share each stage": {
			top: cross + "parallel = 1", cast: rivals(),
			steps: []step{ready, {
				send: "go movetime 1000", until: "bestmove d2d4", at: time.Second,
				heard: heard{"b": ".*;go movetime 200;.*;go movetime 150;.*;go movetime 150"},
			}},
		},
		"nodes are shared out, and the move is one ply of a depth": {
			top: cross, cast: rivals(),
			steps: []step{ready, {
				send: "go depth 9 nodes 1000 searchmoves e2e4 d2d4", until: "bestmove d2d4",
				heard: heard{"a": ".*;go depth 9 nodes 400 searchmoves e2e4 d2d4;.*;go depth 8 nodes 300;.*;go depth 8 nodes 300"},
			}},
		},
		"under a clock a split may take longer than the usual move": {
			top: cross, cast: rivals(),
			steps: []step{ready, {send: "setoption name Move Overhead value 0;go wtime 16000 btime 16000", until: "bestmove d2d4", at: time.Second}},
		},
		"with no time left the first ballots decide": {
			top: cross, cast: rivals(),
			steps: []step{ready, {send: "go movetime 1", until: "bestmove e2e4", at: ms, shows: "the first ballots decide"}},
		},
		"stop ends it, and a verdict that was cut short does not count": {
			top: cross, cast: rivals(),
			steps: []step{ready, {send: "go movetime 1000", wait: 800 * ms}, {send: "stop", until: "bestmove e2e4", shows: "the first ballots decide"}},
		},
		"it waits for ponderhit": {
			top: cross, cast: []role{rivals()[0].first(ms), rivals()[1].first(ms)},
			steps: []step{
				ready,
				{send: guessed + "go ponder movetime 1000", wait: time.Minute, hides: "bestmove", heard: heard{"a": guessed + "go ponder movetime 400"}},
				{send: "ponderhit", until: "bestmove d2d4", at: 600 * ms},
			},
		},
		"a ponder miss is not examined": {
			top: cross, cast: rivals(),
			steps: []step{ready, {send: guessed + "go ponder movetime 1000", wait: time.Minute}, {send: "stop", until: "bestmove e2e4", heard: heard{"a": "stop"}}},
		},
		"a member that hangs is passed over": {
			top: cross, cast: hanging,
			steps: []step{ready, {send: "go movetime 1000", until: "bestmove d2d4", at: time.Second, shows: `a e2e4 \+0.30/5; b`}},
		},
		"one that crashes keeps its ballot": {
			top: cross, cast: crashing,
			steps: []step{ready, {send: "go movetime 1000", until: "bestmove d2d4", shows: `a exited.*a e2e4 \+0.30/5; b`}},
		},
		"moves that end the game are judged by the rules": {
			top: cross, cast: []role{does(answers("g1g6", "cp 900"), answers("h8h7", "mate -1")), does(answers("g1g2", "cp 0"), answers("h8h7", "mate -1"))},
			steps: []step{ready, {
				send: "position fen 7k/5K2/8/8/8/8/8/6Q1 w - - 0 1;go movetime 1000", until: "bestmove g1g2",
				shows: `\[g1g6 \+0.00/1, g1g2 #2/6\]`, heard: heard{"a": "[^;]*;go movetime 400;[^;]* moves g1g2;go movetime 600"},
			}},
		},
		"mates are counted from the mover's side": {
			top: cross, cast: []role{does(answers("e2e4", "cp 0"), answers("g8f6", "mate 2"), answers("g8f6", "mate -2")), rivals()[1]},
			steps: []step{ready, {send: "go movetime 1000", until: "bestmove d2d4", shows: `\[e2e4 #-2/6, d2d4 #3/6\]`}},
		},
		"infinite analysis repeats it for ever longer, and stop keeps the last verdicts": {
			top: cross,
			cast: []role{
				does(append(rivals()[0].acts, answers("e2e4", "cp 30"))...),
				does(append(rivals()[1].acts, answers("d2d4", "cp 10"))...),
			},
			steps: []step{
				ready,
				{
					send: "go infinite", wait: 300 * ms, shows: "pv e2e4.*so far d2d4 by cross.*pv d2d4|pv d2d4.*so far d2d4", hides: "bestmove",
					heard: heard{"a": ".*;go movetime 100;.*;go movetime 75;.*;go movetime 75;position startpos;go movetime 200"},
				},
				{send: "stop", until: "bestmove d2d4", shows: examined},
			},
		},
		"veto asks only those who differ": {
			top: "policy = 'veto'\n[veto]\nmargin = 159", cast: rivals(),
			steps: []step{ready, {
				send: "go movetime 1000", until: "bestmove d2d4", shows: "the master's e2e4 is vetoed, 160 cp",
				heard: heard{"a": "position startpos;go movetime 650", "b": ".*;position startpos moves e2e4;go movetime 200"},
			}},
		},
		"a bound does not undo a verdict": {
			top:   "policy = 'veto'",
			cast:  []role{plays("e2e4", 0), does(answers("d2d4", "cp 10"), act{info: "depth 5 score cp 150 pv g8f6;depth 6 score cp 190 lowerbound pv e7e5", move: "e7e5"})},
			steps: []step{ready, {send: "go movetime 1000", until: "bestmove d2d4", shows: `vetoed, 160 cp.*b d2d4 \+0.10/5 \[e2e4 -1.50/6\]`}},
		},
		"an objection is the gap between the scores that are shown, whatever the WDL": {
			top:   "policy = 'veto'",
			cast:  []role{plays("e2e4", 0), does(answers("d2d4", "cp -60 wdl 0 950 50"), answers("g8f6", "cp 112 wdl 700 300 0"))},
			steps: []step{ready, {send: "go movetime 1000", until: "bestmove e2e4 ponder g8f6", shows: `stands, 52 cp worse to the others\).*-0.60/5 \[e2e4 -1.12/6\]`}},
		},
		"a calibrated member's objection meets the margin on the default scale": {
			top:   "policy = 'veto'",
			cast:  []role{plays("e2e4", 0), does(answers("d2d4", "cp 0"), answers("g8f6", "cp 52")).with("scale = 100")},
			steps: []step{ready, {send: "go movetime 1000", until: "bestmove d2d4", shows: `vetoed, 52 cp`}},
		},
		"other games are examined as text": {
			top: cross + "rules = 'unchecked'", cast: rivals(),
			steps: []step{ready, {send: "position fen4 x moves a;go movetime 1000", until: "bestmove d2d4", heard: heard{"a": ".*fen4 x moves a d2d4;.*"}}},
		},
	})
}

// first has a member answer its first search after some time, whatever it was asked.
func (r role) first(after time.Duration) role {
	r.acts[0].after = after
	return r
}

func TestScoresPhasesAndMates(t *testing.T) {
	const showsWDL = "UCI_ShowWDL type check default false"
	trio := []role{plays("a1a2", ms), plays("a1a3", ms), plays("a1a3", ms)}
	perform(t, map[string]scene{
		"a member's WDL is asked for and used, but shown only on request": {
			top:  "policy = 'optimistic'",
			cast: []role{does(answers("e2e4", "cp 100 wdl 100 900 0")).with("", showsWDL), does(answers("d2d4", "cp 50"))},
			steps: []step{
				{send: ready.send, until: ready.until, heard: heard{"a": "uci;UCI_ShowWDL=true;ucinewgame"}},
				{send: "go depth 5", until: "bestmove d2d4", hides: "wdl"},
			},
		},
		"a calibration comes before a WDL": {
			top:   "policy = 'optimistic'",
			cast:  []role{does(answers("e2e4", "cp 100 wdl 100 900 0")).with("scale = 50\noffset = 50"), does(answers("d2d4", "cp 50"))},
			steps: []step{ready, {send: "go depth 5", until: "bestmove e2e4", shows: "75.0%"}},
		},
		"a mate in hand is trusted": {
			top:   "trust_mates = true",
			cast:  []role{plays("e2e4", ms), plays("e2e4", ms), does(answers("d2d4", "mate 9")).first(never)},
			steps: []step{ready, {send: "go depth 9", until: "bestmove d2d4", at: ms, shows: "a mate in 9 is trusted.*c d2d4 #9/5 unfinished"}},
		},
		"the last phase that fits applies, unless the GUI overrides it": {
			top:  "phase = [{from_move = 40, policy = 'master'}, {max_pieces = 3, members = ['b', 'c'], master = 'c'}]",
			cast: trio,
			steps: []step{
				ready,
				{send: "position fen 7k/7p/8/8/8/8/8/R3K3 w - - 0 39;go depth 9", until: "bestmove a1a3"},
				{send: "position fen 7k/7p/8/8/8/8/8/R3K3 w - - 0 40;go depth 9", until: "bestmove a1a2", shows: "by master"},
				{send: "setoption name Policy value weighted;go depth 9", until: "bestmove a1a3"},
				{send: "position fen 7k/8/8/8/8/8/8/R3K3 w - - 0 40;go depth 9", until: "bestmove a1a3", hides: `[:;] a `, heard: heard{"a": ""}},
			},
		},
		"if a phase's members are all down, the others play": {
			top:   "phase = [{from_move = 1, members = ['a']}]",
			cast:  []role{{failedStarts: 99}, plays("e2e4", ms)},
			steps: []step{ready, {send: "go depth 9", until: "bestmove e2e4"}},
		},
	})
}
