package analyse_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/internal/analysis/toy"
	"github.com/quorum/quorum/internal/tool/analyse"
)

// acquits holds all the moves of the pawn game to be sound.
var acquits = map[string]string{"": "e4 0", "e4": "f5 0", "e4 f5": "exf5 0"}

func annotate(t *testing.T, says map[string]string, input string) outputs {
	t.Helper()
	return run(t, alone(says), input)
}

func TestAnalysingAgainChangesNothing(t *testing.T) {
	for _, input := range []string{
		pawnGame,
		"{Start} *",
		"1. e4 {[%clk 0:01:00] [%cal Gd2d4]} f5?? {Bold} {indeed} (1... c5 {Mine}) {is safer} 2. exf5 {End} *",
		"1. e4 f5! {[%cal Gd7d5]} *",
		"1. e4 f5 {[%cal Ge7e5]} *",
	} {
		first := annotate(t, dropsAPawn, input).pgn
		if diff := cmp.Diff(first, annotate(t, dropsAPawn, first).pgn); diff != "" {
			t.Error(diff)
		}
	}
}

func TestAnalysingAgainKeepsOnlyTheUsersNotes(t *testing.T) {
	const plain = "1... f5 {[%eval 0.00]} 2. exf5"
	first := strings.Join(strings.Fields(annotate(t, dropsAPawn, pawnGame).pgn), " ")
	for name, test := range map[string]struct{ input, want string }{
		"untouched":              {first, plain},
		"words after the note":   {strings.Replace(first, "+2.30).]", "+2.30).] I knew it", 1), "1... f5 {I knew it [%eval 0.00]} 2. exf5"},
		"words in the variation": {strings.Replace(first, "(1... e5", "(1... e5 {Of course}", 1), "{[%eval 0.00]} (1... e5 {Of course} 2. Nf3) 2. exf5"},
		"a longer variation":     {strings.Replace(first, "/4]})", "/4]} Nc6)", 1), "(1... e5 2. Nf3 Nc6) 2. exf5"},
		"the same glyph":         {annotate(t, dropsAPawn, "1. e4 f5?? 2. exf5 1-0").pgn, "1... f5 $4 {[%eval 0.00]} 2. exf5"},
		"another program's":      {"1. e4 f5 {[%eval 1.5] [%clk 0:00:09] [%cal Ge7e5]} 2. exf5 1-0", "{[%clk 0:00:09] [%cal Ge7e5] [%eval 0.00]}"},
		"the first release's": {
			"1. e4 f5 {Bold} {Quorum plays e5 by master (so): a b e5 +0.30/9} (1... c5 {me +0.10/5}) (1... e5 2. Nf3 {a b +0.30/9}) 2. exf5 {Next: Quorum plays a6 by master (so): a} 1-0",
			"1... f5 {Bold [%eval 0.00]} (1... c5 {me +0.10/5}) 2. exf5 {[%eval 0.00]} 1-0",
		},
	} {
		t.Run(name, func(t *testing.T) {
			out := annotate(t, acquits, test.input)
			toy.Expect(t, out.pgn, test.want)
			toy.Expect(t, out.out, "not Quorum", "not %eval", "not %clk")
		})
	}
}

func TestMovesThatAreNotAnalysedKeepTheirNotes(t *testing.T) {
	first := annotate(t, dropsAPawn, pawnGame).pgn
	out := run(t, alone(acquits), first, func(j *analyse.Job) { j.Selection.Player = "Ann" })
	toy.Expect(t, out.pgn, "1. e4 {[%eval 0.00]} 1... f5 $4 {[%eval 2.30] [%cal Ge7e5] [Quorum: ?? Blunder")
}

func TestNothingOfTheUsersIsSaidTwice(t *testing.T) {
	toy.Expect(t, annotate(t, dropsAPawn, "1. e4 f5? {Hm [%cal Rd1h5]} (1... e5 2. f4) 2. exf5 1-0").pgn,
		"1... f5 $2 {Hm [%eval 2.30] [%cal Rd1h5,Ge7e5] [Quorum: Blunder, loses 17.2%. e5 was better (+0.30 against +2.30).]} (1... e5 2. f4) 2. exf5")
}
