package analysis_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/internal/tool/analysis"
	"github.com/quorum/quorum/voters"
)

// refuse checks that some text holds none of some others.
func refuse(t *testing.T, text *bytes.Buffer, unwanted ...string) {
	t.Helper()
	for _, word := range unwanted {
		if strings.Contains(strings.Join(strings.Fields(text.String()), " "), word) {
			t.Errorf("%q in\n%s", word, text)
		}
	}
}

const pawnGame = `[White "Ann"] [Black "Bob"] 1. e4 f5 2. exf5 1-0`

// dropsAPawn holds 1... f5 to be a blunder.
var dropsAPawn = map[string]string{"": "e4 30", "e4": "e5 -30", "e4 e5": "Nf3 30", "e4 f5": "exf5 230", "e4 f5 exf5": "Nf6 -230"}

func TestABlunderIsHeardAndShown(t *testing.T) {
	committee := alone(dropsAPawn)
	out := reviewed(t, analysis.Plan{Committee: committee}, pawnGame)
	const sentence = "Blunder, loses 17.2%. e5 was better (+0.30 against +2.30)."
	expect(t, &out.pgn, "1. e4 {[%eval 0.30]} 1... f5 $4 {[%eval 2.30] [%cal Ge7e5] [Quorum: ?? "+sentence+"]} "+
		"(1... e5 2. Nf3 {[Quorum: a +0.30/4]}) 2. exf5 {[%eval 2.30]} 1-0")
	if diff := cmp.Diff(read(t, "testdata/review.json"), out.json.String()); diff != "" {
		t.Error(diff)
	}
	expect(t, &out.table, "played f5?? a e5 +0.30/3 e5 f5?? "+sentence+" better e5 +0.30/4 e5 Nf3 played f5 +2.30/4 f5 exf5",
		"Turning points: 1... f5?? "+sentence+" Players: White, Ann accuracy 100.0% inaccuracies 0 mistakes 0 blunders 0 Black, Bob accuracy 46.6%")

	for history, want := range map[string]string{"": "[200]", "e4 f5 exf5": "[200]", "e4 f5": "[200 600]", "e4 e5": "[600]"} {
		if got := committee.searched(history); got != want {
			t.Errorf("after %q the searches had %s nodes, want %s", history, got, want)
		}
	}
}

func TestAHearingCanAcquitOrConvict(t *testing.T) {
	for name, test := range map[string]struct {
		says map[string]string
		want string
	}{
		"the move is better than it looked": {map[string]string{"": "d4 0", "e4": "e5 300 | e5 0"}, `"loss":0,`},
		"its rival is worse":                {map[string]string{"": "d4 300", "d4": "d5 0"}, `"loss":0,`},
		"the committee chose it at first":   {map[string]string{"": "e4 0 | d4 0", "e4": "e5 300"}, `"judgement":"blunder"`},
		"a close call":                      {map[string]string{"": "d4 0", "e4": "e5 60"}, `"loss":5.5,"judgement":"inaccuracy"`},
		"a mate is allowed":                 {map[string]string{"": "d4 0", "e4": "e5 #5"}, `"loss":50,"judgement":"blunder","glyph":"??","allowed_mate":true`},
		"a slower mate":                     {map[string]string{"": "d4 #3", "e4": "e5 #-7", "d4": "d5 #-2"}, `"loss":0,`},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, &reviewed(t, analysis.Plan{Committee: alone(test.says)}, "1. e4 *").json, test.want)
		})
	}
}

func TestTheLongestSearchesGoToCloseCalls(t *testing.T) {
	committee := alone(map[string]string{"": "d4 0", "e4": "e5 60"})
	reviewed(t, analysis.Plan{Committee: committee}, "1. e4 *")
	if played, better := committee.searched("e4"), committee.searched("d4"); played != "[200 600 1800]" || better != "[1800]" {
		t.Errorf("the move had %s nodes, and the better one %s", played, better)
	}
}

func TestAnInconclusiveSearchIsRepeated(t *testing.T) {
	for name, test := range map[string]struct{ before, after map[string]string }{
		"the better move fails its hearing": {
			map[string]string{"": "h4 0", "e4": "e5 300", "h4": "e5 300"},
			map[string]string{"": "d4 0", "e4": "e5 300", "h4": "e5 300"},
		},
		"the master has no score for its move": {
			map[string]string{"": "d4 0", "e4": "e5 300", "d4": "d5"},
			map[string]string{"": "d4 0", "e4": "e5 300", "d4": "d5 0"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			committee := alone(test.before)
			committee.onSearch = func() {
				if committee.nodes["h4"] != nil || committee.nodes["d4"] != nil {
					committee.says = test.after
				}
			}
			expect(t, &reviewed(t, analysis.Plan{Committee: committee}, "1. e4 *").pgn, "1. e4 $4", "d4 was better")
		})
	}
}

func TestDisputes(t *testing.T) {
	trio := func(follow int, says map[string]string) analysis.Plan {
		return analysis.Plan{Committee: &script{members: []string{"a", "b", "c"}, follow: follow, says: says}}
	}
	t.Run("two cannot outvote the master", func(t *testing.T) {
		out := reviewed(t, trio(1, map[string]string{"": "d4 0; c4 0", "e4": "e5 200; c5 0", "c4": "e5 190; e5 0"}), "1. e4 1-0")
		expect(t, &out.json, `"judgement":"blunder"`, `"disputed":true`)
		expect(t, &out.pgn, "$4", "d4 was better", "Disputed: a blunder (17.6%), b no mark (0.0%), c no mark (0.0%). b expects e4 c5 (+0.00).", "(1. d4 ")
		expect(t, &out.table, "a, played e4 -2.00/4 e4 e5 b, played e4 +0.00/4 e4 c5")
	})
	t.Run("one objects to the committee's own move", func(t *testing.T) {
		out := reviewed(t, trio(0, map[string]string{"": "e4 0; e4 0; d4 200", "d4": "d5 0; d5 0; d5 -200"}), "1. e4 1-0")
		expect(t, &out.pgn, "1. e4 {[%eval 0.00] [Quorum: Disputed: a no mark (0.0%), b no mark (0.0%), c blunder (17.6%).", "(1. d4 d5 {[Quorum: c +2.00/4]})")
		refuse(t, &out.pgn, "$", "%cal")
	})
	t.Run("a loud member is put on the master's scale", func(t *testing.T) {
		plan := trio(0, map[string]string{"": "d4 0", "e4": "e5 20; e5 80"})
		expect(t, &reviewed(t, plan, "1. e4 *").json, `"disputed":true`)
		plan.Calibrations = map[string]voters.Scale{"b": {Lead: 800}, "c": {Lead: 800}}
		refuse(t, &reviewed(t, plan, "1. e4 *").json, "disputed")
	})
	t.Run("another judges where the master has no score", func(t *testing.T) {
		out := reviewed(t, trio(0, map[string]string{"": "d4; d4 0", "e4": "e5; e5 200"}), "1. e4 *")
		expect(t, &out.pgn, "1. e4 $4 {[%eval -2.00]", "[Quorum: b +0.00/4]")
	})
}

func TestTheRulesOutrankSearches(t *testing.T) {
	for game, want := range map[string]string{
		`[FEN "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"] 1. Ra2 *`:     "1. Ra2 $4 {[%eval 0.00] [%cal Ga1a8] [Quorum: ?? Blunder, loses 50.0%. Misses a mate. Ra8# was better (#1 against +0.00).]",
		`[FEN "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"] 1. Ra8# 1-0`:  "1. Ra8# 1-0",
		`[FEN "7k/5K2/8/6Q1/8/8/8/8 w - - 0 1"] 1. Qg6 1/2-1/2`:  "1. Qg6 $4 {[%eval 0.00]",
		`[FEN "r3k3/8/8/8/8/8/5PPP/1R4K1 w - - 0 1"] 1. Rb2 0-1`: "1. Rb2 {[%eval 0.00]}",
		"1. f3 e5 2. g4 Qh4# 0-1":                                "2. g4 $4 {[%eval #-1]",
	} {
		expect(t, &reviewed(t, analysis.Plan{Committee: alone(nil)}, game).pgn, want)
	}
}

func TestAForcedMoveTakesItsValueFromTheNext(t *testing.T) {
	committee := alone(map[string]string{"": "e4 0", "e4": "f6 0", "e4 f6": "d4 0", "e4 f6 Qh5+": "g6", "e4 f6 Qh5+ g6": "Qd1 -300"})
	out := reviewed(t, analysis.Plan{Committee: committee}, "1. e4 f6 2. Qh5+ g6 1-0")
	expect(t, &out.pgn, "2. Qh5+ $4 {[%eval -3.00]", "2... g6 {[%eval -3.00]}")
	expect(t, &out.json, `"san":"g6","loss":0,`)
}

func TestTablesOutrankSearches(t *testing.T) {
	tables, faults := syzygy.Open([]string{testenv.SyzygyPath(t)})
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	defer tables.Close()
	// Only a step forward wins, and the member believes the contrary.
	const ending = `[FEN "8/4k3/8/8/4K3/4P3/8/8 w - - 0 1"] `
	plan := analysis.Plan{Tables: tables, Committee: alone(map[string]string{"": "Kd3 900", "Kd3": "Ke6 -900", "Ke5": "Kd7 0"})}
	expect(t, &reviewed(t, plan, ending+"1. Kd3 *").pgn, "1. Kd3 $4 {[%eval 0.00] [%cal Ge4d5]", "(proven: a win for White against a draw)")
	expect(t, &reviewed(t, plan, ending+"1. Ke5 *").json, `"san":"Ke5","loss":0,`, `"proven":true`)
}

func TestSelection(t *testing.T) {
	const games = `[White "Tal, Mikhail"] [Black "Botvinnik"] 1. e4 e5 2. Nf3 Nc6 *

[White "Broken"] 1. e5 *

[White "Talbot"] [Black "Tal"] 1. d4 d5 *

[White "Tal Jr"] [Black "Tal"] 1. c4 c5 *
`
	among := func(text string) (s analysis.Selection) {
		if err := s.Games.Add(text); err != nil {
			t.Fatal(err)
		}
		return s
	}
	run := func(s analysis.Selection) *outputs {
		return reviewed(t, analysis.Plan{Committee: alone(nil), Selection: s}, games)
	}
	out := run(among("3-"))
	expect(t, &out.json, `"games":["Talbot – Tal","Tal Jr – Tal"]`, `"skipped":0`)
	expect(t, &run(among("1-2, 4")).json, `"games":["Tal, Mikhail – Botvinnik","Tal Jr – Tal"]`, `"skipped":1`)

	out = run(analysis.Selection{Player: "TAL"})
	expect(t, &out.json, `{"game":1,"white":{"name":"Tal, Mikhail"`, `{"game":2,"black":{"name":"Tal"`, `{"game":3,"black":{"name":"Tal"`)
	refuse(t, &out.json, `"name":"Botvinnik"`, `"san":"e5","loss"`)
	expect(t, &run(analysis.Selection{Player: "mikhail tal"}).json, `"games":["Tal, Mikhail – Botvinnik"]`)

	out = run(analysis.Selection{FromMove: 2})
	expect(t, &out.pgn, "1. e4 e5 {[%eval 0.00]} 2. Nf3 {")
	refuse(t, &out.json, `"name":"1."`, `"name":"1..."`)

	for _, text := range []string{"", "-", "0", "7-3", "1,", "a", "1 2", "1-2-3"} {
		if new(analysis.Ranges).Add(text) == nil {
			t.Errorf("%q was taken for a range", text)
		}
	}
}
