package lmr_test

import (
	"fmt"
	"testing"

	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/plugins/engine"
)

const (
	limited = "UCI_LimitStrength=true"
	italian = "startpos moves e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6"
)

// thought is all of a search that should repeat.
func thought(tb testing.TB, e engine.Engine, position, limits string) string {
	tb.Helper()
	result, last := think(tb, e, position, limits)
	return fmt.Sprint(result.Move, last.Score, last.Depth, last.Nodes, last.PV)
}

func TestStrengthOptionsThatMeanTheSame(t *testing.T) {
	for name, c := range map[string]struct{ one, other []string }{
		"UCI_Elo alone sets no limit":  {nil, []string{"UCI_Elo=1000"}},
		"nor does the top Skill Level": {nil, []string{"Skill Level=3", "Skill Level=20"}},
		"a Skill Level is a rating":    {[]string{"Skill Level=7"}, []string{limited, "UCI_Elo=1700"}},
		"UCI_Elo outranks it":          {[]string{limited}, []string{limited, "Skill Level=0"}},
		"threads and hash do not help": {[]string{limited, "UCI_Elo=2500"}, []string{limited, "UCI_Elo=2500", "Threads=4", "Hash=1"}},
	} {
		one, other := thought(t, newEngine(t, c.one...), italian, "depth 7"), thought(t, newEngine(t, c.other...), italian, "depth 7")
		if one != other {
			t.Errorf("%s: %s, but %s", name, one, other)
		}
	}
}

func TestLimitedStrengthGainsNothingFromTimeOrEarlierSearches(t *testing.T) {
	e := newEngine(t, limited, "UCI_Elo=2300")
	want := thought(t, e, italian, "movetime 60000")
	for _, limits := range []string{"wtime 600000 btime 600000", "depth 40", "nodes 100000000", "infinite"} {
		if got := thought(t, e, italian, limits); got != want {
			t.Errorf("go %s: %s, want %s", limits, got, want)
		}
	}
}

func TestLimitedStrengthLeavesNoTrace(t *testing.T) {
	e := newEngine(t, "Skill Level=5")
	think(t, e, italian, "depth 7")
	configure(t, e, "Skill Level=20")
	if got, want := thought(t, e, italian, "depth 7"), thought(t, newEngine(t), italian, "depth 7"); got != want {
		t.Errorf("after a limited search: %s, want %s", got, want)
	}
}

func TestEachSkillLevelSeesMoreAndNoneMissesAMateInOne(t *testing.T) {
	e := newEngine(t)
	var seen int64
	for level := range 20 {
		configure(t, e, fmt.Sprint("Skill Level=", level))
		_, last := think(t, e, "startpos", "infinite")
		if last.Nodes <= seen {
			t.Errorf("level %d looks at %d nodes, and the one below at %d", level, last.Nodes, seen)
		}
		seen = last.Nodes
		if result, _ := think(t, e, "startpos moves f2f3 e7e5 g2g4", "infinite"); result.Move != "d8h4" {
			t.Errorf("level %d plays %s, and not the mate", level, result.Move)
		}
	}
}

func TestLimitedStrengthUsesNoTables(t *testing.T) {
	with, without := newEngine(t, limited, "SyzygyPath="+testenv.SyzygyPath(t)), newEngine(t, limited)
	if got, want := thought(t, with, rookWins, "infinite"), thought(t, without, rookWins, "infinite"); got != want {
		t.Errorf("with tables: %s, want %s", got, want)
	}
}

// A player that errs at random would sooner or later fail to take back.
func TestTheWeakestLevelTakesAQueenBack(t *testing.T) {
	e := newEngine(t, "Skill Level=0")
	for _, white := range []string{"a2a3", "a2a4", "b2b3", "b2b4", "g2g3", "h2h3", "h2h4"} {
		for _, black := range []string{"a7a6", "a7a5", "b7b6", "g7g6", "h7h6", "h7h5"} { // Each pair brings other errors.
			position := "startpos moves d2d4 e7e5 d4e5 d7d6 e5d6 c7d6 " + white + " " + black + " d1d6"
			if result, _ := think(t, e, position, "infinite"); result.Move != "f8d6" && result.Move != "d8d6" {
				t.Errorf("%s: it plays %s, and leaves the queen", position, result.Move)
			}
		}
	}
}
