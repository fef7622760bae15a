package proxy

import (
	"testing"
	"time"
)

func TestAFaultyMemberAbstainsAndIsRestarted(t *testing.T) {
	recovers := func(fault act, says string) scene {
		return scene{
			top:  "policy = 'master'",
			cast: []role{does(fault, act{move: "d7d5"}).with("options = {Skill = 3}", "Skill type spin default 1 min 0 max 9"), plays("e7e5", 0)},
			steps: []step{
				ready,
				{send: "position startpos moves e2e4;go movetime 100", wait: 3 * time.Second, shows: "info string a " + says, heard: heard{"a": ".*;uci;Skill=3;ucinewgame"}},
				{send: "go movetime 100", until: "bestmove d7d5", heard: heard{"a": "position startpos moves e2e4;go movetime 100"}},
			},
		}
	}
	perform(t, map[string]scene{
		"crash":        recovers(act{info: "depth 9 pv a7a6", crash: true}, `exited \(signal: killed\).*bestmove e7e5`),
		"illegal move": recovers(act{move: "e2e4"}, `played the illegal move "e2e4".*bestmove e7e5`),
		"no move":      recovers(act{move: "(none)"}, `gave no move.*bestmove e7e5`),
		"hang":         recovers(act{after: never, deaf: never}, `hung: no move within 2s of "stop"`),
	})
}

func TestARestartedMemberRejoinsTheAnalysis(t *testing.T) {
	late := plays("d2d4", 0)
	late.failedStarts = 5
	rejoins := func(master role) scene {
		return scene{
			cast: []role{master, plays("e2e4", 0)},
			steps: []step{
				ready,
				{send: "go infinite", wait: time.Minute, shows: "pv e2e4.*pv d2d4\n"},
				{send: "stop", until: "bestmove d2d4"},
			},
		}
	}
	perform(t, map[string]scene{
		"after a crash":       rejoins(does(act{crash: true, after: ms}, late.acts[0])),
		"after failed starts": rejoins(late),
	})
}

func TestStarting(t *testing.T) {
	missing, slow := plays("d2d4", 0), plays("d2d4", 0)
	missing.failedStarts, slow.loading = 5, time.Minute
	perform(t, map[string]scene{
		"failed starts back off, and are told once": {
			cast: []role{missing, plays("e2e4", 0)},
			steps: []step{
				{send: "uci;isready", until: "readyok", shows: "info string a failed to start: no such file", heard: heard{"a": "uci;uci"}},
				{send: "go movetime 100", until: "bestmove e2e4", at: 100 * ms, shows: `a abstains \(failed to start: no such file\)`},
				{wait: 1700 * ms, hides: "failed", heard: heard{"a": "uci;uci;uci"}},
				{wait: 2 * time.Second, heard: heard{"a": "uci;ucinewgame"}},
				{send: "go movetime 100", until: "bestmove d2d4"},
			},
		},
		"a search without a clock waits for the only member's load": {
			cast:  []role{slow},
			steps: []step{ready, {send: "go depth 1", until: "bestmove d2d4", at: time.Minute - loadPatience}},
		},
		"a member that is slower to answer uci than the limit gets longer": {
			cast:  []role{{starting: 15 * time.Second, acts: slow.acts}},
			steps: []step{{wait: time.Minute, shows: "a failed to start"}, {send: "go depth 1", until: "bestmove d2d4"}},
		},
		"loading delays readyok but not uciok, and then not for ever": {
			cast: []role{slow, plays("e2e4", 0)},
			steps: []step{
				{send: "uci", wait: ms, shows: "uciok"},
				{send: "isready", until: "readyok", at: loadPatience - ms},
				{wait: ms},
				{send: "isready;go movetime 100", until: "bestmove e2e4", at: 100 * ms},
				{wait: time.Minute},
				{send: "go movetime 100", until: "bestmove d2d4"},
			},
		},
	})
}

func TestWithoutMembers(t *testing.T) {
	crashes, hangs := does(act{crash: true, after: 10 * ms}), does(act{after: never, deaf: never})
	perform(t, map[string]scene{
		"the fallback gets the time that is left": {
			cast: []role{crashes, crashes},
			steps: []step{ready, {
				send: "go movetime 100", until: "bestmove a2a3", at: 100 * ms,
				shows: "vote a2a3 by majority .no member has a move", heard: heard{"fallback": ".*go movetime 90"},
			}},
		},
		"it moves at the deadline if all hang": {
			cast:  []role{hangs, hangs},
			steps: []step{ready, {send: "go wtime 800 btime 800", until: "bestmove a2a3", at: 40500 * time.Microsecond}},
		},
		"it carries on an analysis": {
			cast: []role{crashes},
			steps: []step{
				ready,
				{send: "go infinite", wait: time.Second, shows: "pv a2a3", hides: "bestmove"},
				{send: "stop", until: "bestmove a2a3"},
			},
		},
		"it hands an analysis back when a member has restarted": {
			cast: []role{does(crashes.acts[0], answers("d2d4", "cp 5")), crashes},
			steps: []step{
				ready,
				{send: "go infinite", wait: 2 * time.Second, shows: "pv a2a3.*pv d2d4", heard: heard{"fallback": ".*go infinite;stop"}},
				{send: "stop", until: "bestmove d2d4"},
			},
		},
		"members rejoin an analysis that nothing stands in for": {
			top:   "rules = 'unchecked'",
			cast:  []role{does(crashes.acts[0], answers("d2d4", "cp 5"))},
			steps: []step{ready, {send: "go infinite", wait: 2 * time.Second, shows: "pv d2d4"}, {send: "stop", until: "bestmove d2d4"}},
		},
		"it plays for a broken config, whose error is repeated": {
			top: "polcy = 'master'",
			steps: []step{
				{send: "uci;isready", until: "readyok", shows: "uciok.*info string .*polcy"},
				{send: "go movetime 100", until: "bestmove a2a3", shows: "info string .*polcy"},
			},
		},
		"a strict committee fails instead": {
			top:   "strict = true",
			cast:  []role{plays("e2e4", 0), crashes},
			steps: []step{ready, {send: "go movetime 100", wait: time.Second, shows: "strict: b exited", hides: "bestmove"}},
			fails: ErrMemberFailed,
		},
		"under unchecked rules there is none": {
			top:   "rules = 'unchecked'",
			cast:  []role{crashes},
			steps: []step{ready, {send: "go movetime 100", until: "bestmove 0000", shows: "no member has a move"}},
		},
	})
}

func TestAnImpossiblePositionCostsNoLaterVote(t *testing.T) {
	const nineQueens = "position fen 7k/6pp/8/8/8/QQ6/QQQQ4/KQQQQ3 w - - 0 1;go movetime 100"
	fussy := does(act{crash: true, after: ms}, act{crash: true, after: ms}, act{move: "d2d4"})
	fussy.loading = 50 * ms
	refused := step{send: nineQueens, until: "bestmove e1e8", shows: `a abstains \(refuses a position that no game can reach`}
	perform(t, map[string]scene{"even after two": {
		top:   "policy = 'master'",
		cast:  []role{fussy, plays("e1e8", ms)},
		steps: []step{ready, refused, refused, {send: "position startpos;go depth 1", until: "bestmove d2d4"}},
	}})
}
