package proxy

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
)

// save writes a file, and returns its path.
func save(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// picking is a script that hears everyone, and then returns an expression, on line 4.
func picking(answer string) string {
	return "def decide(round):\n  if round.thinking and not round.time_up:\n    return wait()\n  return " + answer + "\n"
}

func TestScripts(t *testing.T) {
	script := func(text string) string {
		return "\nscript.file = '" + save(t, filepath.Join(t.TempDir(), "mine.star"), text) + "'\n"
	}
	const used = "policy = 'script'"
	last := script(picking(`play(round.ballots[-1].move, "%s %s %s" % (round.pieces, round.move_number, round.in_check))`))
	cast := []role{plays("e2e4", ms), plays("e2e4", ms), plays("d2d4", 2*ms)}
	search := func(move, shows string) step {
		return step{send: "go movetime 100", until: "bestmove " + move, shows: shows}
	}

	scenes := map[string]scene{
		"it is not offered without a file": {
			cast:  cast,
			steps: []step{{send: "uci", until: "uciok", hides: "script"}, set("Policy value script", "takes one of", nil)},
		},
		"the option chooses it": {
			top: last, cast: cast,
			steps: []step{
				{send: "uci;isready", until: "readyok", shows: "name Policy [^\n]* var script"},
				search("e2e4", "by majority"),
				set("Policy value script", "", nil),
				search("d2d4", `by script \(32 1 False\)`),
			},
		},
		"a phase chooses it": {
			top: last + "phase = [{max_pieces = 5, policy = 'script'}]", cast: []role{plays("e1e2", ms), plays("e1d2", ms)},
			steps: []step{ready, {send: "position fen 4k3/8/8/8/8/8/8/r3K3 w - - 0 40;go depth 1", until: "bestmove e1d2", shows: `\(3 40 True\)`}},
		},
		"a variant has no facts": {
			top: used + last, cast: []role{plays("P@e4", ms).with("", "UCI_Variant type combo default chess var chess var crazyhouse")},
			steps: []step{ready, set("UCI_Variant value crazyhouse", "", nil), search("P@e4", `\(None None None\)`)},
		},
		"its questions are put": {
			top: used + script("FIRST_SHARE = 0.5\n"+picking(`play("d2d4") if round.asked else ask([("a", "d2d4")], 0.5)`)), cast: []role{does(act{move: "e2e4"}, act{move: "d7d5"}), cast[2]},
			steps: []step{ready, {send: "go movetime 100", until: "bestmove d2d4", heard: heard{"a": ".*movetime 50;position startpos moves d2d4;go movetime 50"}}},
		},
		"a proof outranks it": {
			top: used + last, cast: []role{plays("a1a8", ms), plays("a1a2", ms)},
			steps: []step{ready, {send: "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1;go depth 1", until: "bestmove a1a8", shows: "mate in one"}},
		},
	}
	for name, text := range map[string]string{
		"an error":               picking("1 // 0"),
		"an endless loop":        picking("[0 for i in range(1 << 30) if False]"),
		"a move that nobody has": picking(`play("a2a3")`),
		"bad syntax":             picking("play(]"),
	} {
		top := used + script(text) + "master = 'c'\n"
		reported := search("d2d4", `^info string \S*mine.star:4: [^\n]*; the master decides this move\n`)
		reported.hides = `(?s)mine.star.*mine.star`
		if name != "bad syntax" {
			reported.shows = reported.shows[1:] // Lines come first.
		}
		scenes[name+" costs no move"] = scene{top: top, cast: cast, steps: []step{ready, reported, reported}}
		scenes[name+" ends a strict committee"] = scene{
			top: top + "strict = true", cast: cast, fails: ErrMemberFailed,
			steps: []step{ready, {send: "go movetime 100", wait: 200 * ms, shows: `the policy failed.*mine.star:4: `, hides: "bestmove|vote"}},
		}
	}
	perform(t, scenes)
}

func TestAScriptIsReadAgainWithItsConfig(t *testing.T) {
	folder := t.TempDir()
	const members = "\nengine = [{name = 'a', command = 'x'}, {name = 'b', command = 'x'}]"
	reload := "Config File value " + save(t, filepath.Join(folder, "other.toml"), "script.file = 'mine.star'"+members)
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t, scene{cast: []role{plays("e2e4", 0), plays("d2d4", 0)}})
		defer s.end(nil)
		for i, edit := range []struct{ answer, says, move string }{
			{`play("e2e4")`, "other.toml", "e2e4"},
			{`play("d2d4")`, "^readyok$", "d2d4"},
			{`play(]`, "mine.star:4: .*stays as it was", "d2d4"},
		} {
			save(t, filepath.Join(folder, "mine.star"), picking(edit.answer))
			s.take(i, set(reload, edit.says, nil))
			s.take(i, step{send: "setoption name Policy value script;go depth 1", until: "bestmove " + edit.move, shows: "by script"})
		}
		s.take(3, set("Config File value <empty>", "no policy script", nil))
		s.take(4, step{send: "go depth 1", until: "bestmove e2e4", shows: "by majority"})
	})
}
