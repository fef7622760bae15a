package pgn_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/pgn"
)

func TestABadMoveCostsOnlyTheRestOfItsLine(t *testing.T) {
	for _, c := range []struct {
		text, want string
		lines      []int
		partial    bool
	}{
		{"1. e4 e5 2. Nf3 Qg5 3. Nxg5 h6 4. Ke4 *", "1. e4 e5 2. Nf3 Qg5 3. Nxg5 h6 {Not read: 4. Ke4} *", []int{1}, true},
		{"1. e4 {a} e4!? {[%eval 1]}\n(1... ♞c6) 2.d4 1-0 {b}", "1. e4 {a Not read: e4!? ([ %eval 1]) (1... ♞c6) 2.d4 b} 1-0", []int{1}, true},
		{"1. e4 (1. d4\nd4 (1... d5) 2. c4) e5\n(1... c5 2. c5) 2. Nf3 *",
			"1. e4 (1. d4 {Not read: d4 (1... d5) 2. c4}) 1... e5 (1... c5 {Not read: 2. c5}) 2. Nf3 *", []int{2, 3}, false},
		{"1. e4 (the best) e5 *", "1. e4 {Not read: the best} 1... e5 *", []int{1}, false},
		{"1. e4 f5 2. Qh5+ -- 3. d4 *", "1. e4 f5 2. Qh5+ {Not read: -- 3. d4} *", []int{1}, true},
		{"1. e4 e5) 2. d4 0-1", "1. e4 e5 {Not read: ) 2. d4} 0-1", []int{1}, true},
		{"1. e4\n(1. d4 (1. c4 e5", "1. e4 (1. d4 (1. c4 e5)) *", []int{2}, true},
		{"1. e4 {oops e5", "1. e4 {Not read: (oops e5} *", []int{1}, true},
		{"[Site \"x]\n[White \"A\"]\n1. e4 *", `{Not read: [Site "x]} 1. e4 *`, []int{1}, false},
	} {
		game, err := pgn.NewReader(strings.NewReader(c.text), "x.pgn", pgn.Options{}).Read()
		if game == nil || err == nil {
			t.Fatalf("%q: got %v, %v; want a game and an error", c.text, game, err)
		}
		var lines []int
		for _, fault := range game.Faults {
			lines = append(lines, fault.Line)
		}
		if got := export(t, game); got != c.want || !slices.Equal(lines, c.lines) || game.Partial != c.partial {
			t.Errorf("%q:\n got %s, faults on %v, partial %v\nwant %s", c.text, got, lines, game.Partial, c.want)
		}
		if again := export(t, readOne(t, write(t, game))); again != c.want {
			t.Errorf("%q: its copy is read as %s", c.text, again)
		}
	}
}

func TestNoGameIsGivenWhoseStartIsInDoubt(t *testing.T) {
	for _, text := range []string{`[FEN "8/8 w - -"] e4`, "[Site \"\"]\n[FEN \"8/8\ne4", `[Variant "Atomic"] e4`, "Dear Sir"} {
		if game, err := pgn.NewReader(strings.NewReader(text), "x.pgn", pgn.Options{}).Read(); game != nil || err == nil {
			t.Errorf("%q: got %v, %v", text, game, err)
		}
	}
}
