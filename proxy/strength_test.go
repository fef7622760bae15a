package proxy

import "testing"

func TestLimitedStrength(t *testing.T) {
	const (
		limit    = "UCI_LimitStrength type check default false"
		elo      = "UCI_Elo type spin default 1350 min 1350 max 2850"
		skill    = "Skill Level type spin default 20 min 0 max 20"
		backRank = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1;"
	)
	on := set("UCI_LimitStrength value true", "", nil)
	strong := plays("e2e4", ms)
	// Like Stockfish, it shows its best line and plays another move.
	holdsBack := act{info: "depth 5 score cp 10 pv e2e4", move: "h2h3", after: 10 * ms}
	weak := does(holdsBack).with("", limit, elo, skill)
	late := does(act{info: holdsBack.info, move: "h2h3", after: never, deaf: 300 * ms}).with("", limit, elo)

	perform(t, map[string]scene{
		"members get values within their own ranges": {
			top: "strict = true", cast: []role{strong, weak, weak.with("", "Skill Level type spin default 20 min -20 max 20")},
			steps: []step{
				{send: "uci;isready", until: "readyok", shows: "name UCI_LimitStrength type check default false\n.*name UCI_Elo type spin default 1500 min 100 max 4000\n.*name Skill Level type spin default 20 min -20 max 20\n"},
				set("UCI_LimitStrength value true", "b decides alone, at UCI_Elo 1500", heard{"a": "", "b": "UCI_Elo=1500;UCI_LimitStrength=true", "c": ""}),
				set("UCI_Elo value 800", "at UCI_Elo 1350", heard{"b": "UCI_Elo=1350"}),
				set("UCI_LimitStrength value false", "^readyok$", heard{"b": "UCI_LimitStrength=false"}),
				set("Skill Level value -5", "b decides alone, at Skill Level 0", heard{"b": "Skill Level=0", "c": "Skill Level=-5"}),
				set("Skill Level value 21", "from -20 to 20", heard{"b": ""}),
			},
		},
		"one that can limit itself decides, until the limit is lifted": {
			top: "phase = [{from_move = 1, members = ['a', 'b', 'c']}]", cast: []role{strong, strong, weak, weak},
			steps: []step{
				ready, on,
				{
					send: "go wtime 1020 btime 1020", until: "bestmove h2h3", shows: `by master.*a abstains \(sits out: cannot limit its strength\).*d abstains \(on standby\)`,
					heard: heard{"a": "", "c": ".*;go wtime 1000 btime 1000", "d": ""},
				},
				set("Master value d", "", nil),
				{send: "go depth 5", until: "bestmove h2h3", heard: heard{"c": "", "d": ".*go depth 5"}},
				set("UCI_LimitStrength value false", "", nil),
				{send: "go depth 5", until: "bestmove e2e4", shows: "by majority"},
			},
		},
		"UCI_Elo alone limits nothing, and tunes a limit in the file": {
			cast: []role{strong, weak.with("options = {UCI_LimitStrength = true, UCI_Elo = 2000}", limit, elo)},
			steps: []step{
				ready,
				set("UCI_Elo value 1800", "^readyok$", heard{"b": "UCI_Elo=1800"}),
				{send: "go depth 5", until: "bestmove e2e4", shows: "by majority"},
			},
		},
		"no proof overrules it": {
			top:  "trust_mates = true",
			cast: []role{plays("a1a8", ms), does(act{info: "depth 5 score mate 1 pv a1a8", move: "a1a2"}).with("", skill), plays("a1a8", ms).with("", skill)},
			steps: []step{
				ready, set("Skill Level value 3", "", nil),
				{send: backRank + "go depth 5", until: "bestmove a1a2"},
				{send: "go infinite", wait: 200 * ms},
				{send: "stop", until: "bestmove a1a2", hides: "mate in"},
			},
		},
		"the line of one that is late is not played": {
			cast:  []role{strong, late},
			steps: []step{ready, on, {send: "go movetime 100", until: "bestmove a2a3", hides: "would allow"}},
		},
		"without a stand-in its answer is waited for": {
			top: "strict = true", cast: []role{strong, late},
			steps: []step{ready, on, {send: "go movetime 100", until: "bestmove h2h3"}},
		},
		"another that can takes over from one that fails": {
			cast:  []role{strong, does(act{crash: true}).with("", limit, elo), weak},
			steps: []step{ready, on, {send: "go movetime 100", until: "bestmove h2h3", heard: heard{"a": ""}}},
		},
		"the stand-in keeps to the limit": {
			cast: []role{does(act{crash: true}).with("", skill)},
			steps: []step{
				ready,
				{send: "setoption name Skill Level value 3;go movetime 100", until: "bestmove a2a3", heard: heard{"fallback": "Skill Level=3;position.*"}},
			},
		},
		"if none can, that is said with every move": {
			cast: []role{strong, weak.with("", skill)},
			steps: []step{
				ready,
				set("UCI_LimitStrength value true", "no member can limit its strength", nil),
				{send: "go depth 5", until: "bestmove e2e4", shows: "plays at full strength.*by majority"},
			},
		},
		"in a variant, it is one that plays the variant": {
			cast: []role{weak, plays("P@e4", ms).with("standby = true", limit, elo, "UCI_Variant type combo default chess var chess var crazyhouse")},
			steps: []step{
				ready, on, set("UCI_Variant value crazyhouse", "played by b", nil),
				{send: "go depth 5", until: "bestmove P@e4", shows: "does not play crazyhouse"},
			},
		},
	})
}
