package proxy

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

const (
	practical = "policy = 'practical'\n"
	sparring  = "policy = 'sparring'\nseed = 7\n"
	multiPV   = "MultiPV type spin default 1 min 1 max 256"
)

// expects is a search by Maia: moves with their percentages, and a score that means nothing.
func expects(shares ...string) act {
	var lines []string
	for _, share := range shares {
		move, percent, _ := strings.Cut(share, " ")
		lines = append(lines, fmt.Sprintf("string %s  (322 ) N:       0 (+ 0) (P: %5s%%) (WL:  -.-----) (Q: 0.1)", move, percent))
	}
	first, _, _ := strings.Cut(shares[0], " ")
	return act{info: strings.Join(lines, ";") + ";string node  (  20) N: 1 (+ 0) (P: 0.00%);depth 1 score cp 777 pv " + first, move: first}
}

func maia(first act, after map[engine.Move]act) role {
	return role{acts: []act{first}, after: after}.with("role = 'human'", "VerboseMoveStats type check default false", "PolicyTemperature type string default 1.359")
}

// trapper finds e2e4 best. But people often answer d2d4, which is 30 cp worse, with f7f6, and that loses.
func trapper(best string) []role {
	master := role{
		acts:  []act{{info: "depth 9 multipv 1 score " + best + " pv e2e4 e7e5;depth 9 multipv 2 score cp 0 pv d2d4 d7d5;depth 9 multipv 3 score cp -90 pv g2g4 d7d5", move: "e2e4"}},
		after: map[engine.Move]act{"f7f6": answers("e2e4", "cp 300"), "c7c5": answers("g1f3", "cp 30")},
	}
	model := maia(expects("e2e4 60", "d2d4 40"), map[engine.Move]act{"e2e4": expects("e7e5 70", "c7c5 30"), "d2d4": expects("d7d5 55", "f7f6 40", "h7h5 5")})
	return []role{master.with("", multiPV), model}
}

func TestPractical(t *testing.T) {
	failing := func(a act) []role { return []role{trapper("cp 30")[0], maia(a, nil)} }
	const trap = `vote d2d4 by practical \(risks 30 cp and hopes for f7f6, which 40% of people play and which loses 300 cp\): a e2e4 \+0.30/9\n`
	perform(t, map[string]scene{
		"it sets a trap, and shares the nodes between its lines and the replies": {
			top: practical, cast: trapper("cp 30"),
			steps: []step{
				{send: ready.send, until: ready.until, heard: heard{"b": "uci;VerboseMoveStats=true;PolicyTemperature=1.0;ucinewgame"}, hides: "b.Weight|var b"},
				{
					send: "go nodes 1000", until: "bestmove d2d4 ponder d7d5", shows: trap + "info depth 9 multipv 1 score cp 0 pv d2d4 d7d5", hides: "777",
					heard: heard{
						"a": "MultiPV=5;position startpos;go nodes 600;MultiPV=1;position startpos moves d2d4 f7f6;go nodes 200;position startpos moves e2e4 c7c5;go nodes 200",
						"b": "position startpos moves e2e4;go nodes 1;position startpos moves d2d4;go nodes 1",
					},
				},
				{send: "go movetime 1000", until: "bestmove d2d4", at: time.Second},
			},
		},
		"no move beyond the risk is played, and the time goes to the best": {
			top: practical + "[practical]\nrisk = 29", cast: trapper("cp 30"),
			steps: []step{ready, {send: "go nodes 1000", until: "bestmove e2e4", heard: heard{"a": ".*go nodes 600;MultiPV=1;position startpos;go nodes 400", "b": ""}}},
		},
		"a mate is not given up": {
			top: practical + "[practical]\nrisk = 10000", cast: trapper("mate 9"),
			steps: []step{ready, {send: "go nodes 1000", until: "bestmove e2e4"}},
		},
		"nor is a won game": {
			top: practical + "[practical]\nrisk = 10000", cast: trapper("cp 400"),
			steps: []step{ready, {send: "go nodes 1000", until: "bestmove e2e4", heard: heard{"b": ""}}},
		},
		"a computer gets the master's plain search": {
			top: practical, cast: trapper("cp 30"),
			steps: []step{ready, {
				send: "setoption name UCI_Opponent value none 2000 computer Toga;go nodes 1000", until: "bestmove e2e4", shows: "the opponent is a computer",
				heard: heard{"a": "position startpos;go nodes 1000", "b": ""},
			}},
		},
		"if the model crashes, the master's move is played": {
			top: practical, cast: failing(act{crash: true}),
			steps: []step{ready, {send: "go movetime 1000", until: "bestmove e2e4", at: 600 * ms, shows: "the model has no answer"}},
		},
		"if it hangs, that comes in time": {
			top: practical, cast: failing(act{after: never, deaf: never}),
			steps: []step{ready, {send: "go movetime 1000", until: "bestmove e2e4", at: 1100 * ms, shows: "the model has no answer"}},
		},
		"if it is down, the master has all of the time": {
			top: practical, cast: []role{trapper("cp 30")[0], {config: "role = 'human'", failedStarts: 99}},
			steps: []step{ready, {send: "go movetime 1000", until: "bestmove e2e4", heard: heard{"a": "position startpos;go movetime 1000"}}},
		},
		"it never votes or stands in": {
			cast:  []role{does(act{crash: true}), trapper("cp 30")[1]},
			steps: []step{ready, {send: "go movetime 1000", until: "bestmove a2a3", hides: "777", heard: heard{"b": ""}}},
		},
	})
}

func TestAModelThatDoesNotFitIsDropped(t *testing.T) {
	master := does(act{info: "depth 9 multipv 1 score cp 0 pv h2h3", move: "h2h3"}).with("", multiPV)
	model := maia(expects("e7e5 90", "a7a6 0.5", "b7b6 0.5", "c7c6 0.5"), nil)
	move := func(moves, shows, asked string) step {
		return step{send: "position startpos moves " + moves + ";go nodes 1000", until: "bestmove h2h3", shows: shows, heard: heard{"a": asked}}
	}
	const plain, divided = "position[^;]*;go nodes 1000", ".*go nodes 600;.*"
	perform(t, map[string]scene{
		"even if the GUI sends only FENs": {
			top: practical, cast: []role{does(answers("a2a3", "cp 0"), answers("a2a3", "cp 0"), answers("h2h3", "cp 0")).with("", multiPV), model},
			steps: []step{
				ready,
				{send: "go nodes 1000", until: "bestmove a2a3"},
				{send: "position fen rnbqkbnr/1ppppppp/p7/8/8/P7/1PPPPPPP/RNBQKBNR w KQkq - 0 2;go nodes 1000", until: "bestmove", shows: "no trap"},
				{send: "position fen rnbqkbnr/2pppppp/pp6/8/8/PP6/2PPPPPP/RNBQKBNR w KQkq - 0 3;go nodes 1000", until: "bestmove", shows: "does not fit"},
			},
		},
		"until the next game, or a move is taken back": {
			top: practical, cast: []role{master, model},
			steps: []step{
				ready,
				move("a2a3 a7a6", "no trap", divided),
				move("a2a3 a7a6 b2b3 b7b6", "does not fit", plain),
				move("a2a3 e7e5", "no trap", divided),
				move("a2a3 a7a6", "no trap", divided),
				move("a2a3 a7a6 b2b3 b7b6", "does not fit", plain),
				{send: "ucinewgame;isready", until: "readyok"},
				move("a2a3 a7a6 b2b3 b7b6 c2c3 c7c6", "no trap", divided),
			},
		},
	})
}

func TestSparring(t *testing.T) {
	master := role{acts: []act{answers("e2e4", "cp 30")}, after: map[engine.Move]act{"g2g4": answers("d7d5", "cp 171"), "a2a3": answers("e7e5", "cp 170")}}
	perform(t, map[string]scene{
		"a move that loses more than the floor is drawn again, and the master's score for the next is shown": {
			top: sparring, cast: []role{master, maia(expects("g2g4 99.9", "a2a3 0.1"), nil)},
			steps: []step{ready, {send: "go movetime 1000", until: "bestmove a2a3 ponder e7e5", shows: "1 drawn before it lost too much.*score cp -170 [^\n]*pv a2a3 e7e5", hides: "777"}},
		},
		"a model that gives only a move gives it all": {
			top: sparring, cast: []role{master, maia(act{move: "a2a3"}, nil)},
			steps: []step{ready, {send: "go nodes 1000", until: "bestmove a2a3", shows: "100% of people play it"}},
		},
		"if all lose too much, the master plays": {
			top: sparring + "[sparring]\nfloor = 199", cast: []role{master, maia(expects("g2g4 50", "a2a3 50"), nil)},
			steps: []step{ready, {send: "go nodes 1000", until: "bestmove e2e4", shows: "all that people play loses too much"}},
		},
		"a proof outranks the draw": {
			top: sparring, cast: []role{plays("e2e4", 0), maia(expects("g2g4 100"), nil)},
			steps: []step{ready, {send: "position startpos moves f2f3 e7e5;go nodes 1000", until: "bestmove e2e4"}},
		},
	})
}

func TestAScriptHasCandidatesSharesAndChance(t *testing.T) {
	script := func(text string) string {
		path := filepath.Join(t.TempDir(), "mine.star")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return "policy = 'script'\nseed = 7\nscript = {file = '" + path + "'}\n"
	}
	natural, err := os.ReadFile("../examples/natural.star")
	if err != nil {
		t.Fatal(err)
	}
	master := trapper("cp 30")[0]
	perform(t, map[string]scene{
		"the example plays a sound line that people play": {
			top: script(string(natural)), cast: []role{master, maia(expects("g2g4 70", "d2d4 30"), nil)},
			steps: []step{ready, {send: "go nodes 1000", until: "bestmove d2d4", shows: "30% of people play it.*score cp 0 pv d2d4 d7d5", heard: heard{"a": "MultiPV=4;.*"}}},
		},
		"a likely move may be examined, and played with a member's score": {
			top:   script("FIRST_SHARE = 0.5\ndef decide(r):\n  if r.thinking: return wait()\n  m = r.likely[0].move\n  return play(m, score_of = 'b') if r.asked else ask([('b', m)], 0.5)"),
			cast:  []role{master, does(answers("e2e4", "cp 9"), answers("e7e5", "cp 66")), maia(expects("h2h4 70"), nil)},
			steps: []step{ready, {send: "go nodes 1000", until: "bestmove h2h4", shows: "score cp -66 pv h2h4 e7e5"}},
		},
	})
}
