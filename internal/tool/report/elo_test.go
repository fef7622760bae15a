package report

import (
	"math"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/stats"
)

func TestConclusion(t *testing.T) {
	const neither = "Neither a nor b is proven stronger: "
	for _, c := range []struct {
		pairs           stats.Pairs
		sentence, short string
	}{
		{stats.Pairs{34, 54, 63, 64, 75}, "a is stronger than b, by about 56 Elo. Forfeits ended 1 of the 580 games.", "+56 [+28, +84]"},
		{stats.Pairs{75, 64, 63, 54, 34}, "b is stronger than a, by about 56 Elo. Forfeits ended 1 of the 580 games.", "-56 [-84, -28]"},
		// Written as a margin, this interval would seem to include zero.
		{stats.Pairs{1, 0, 1, 1, 5}, "a is stronger than b, by about 221 Elo.", "+221 [+31, +∞]"},
		{stats.Pairs{1, 2, 3, 3, 1}, neither + "the lead of a may be anything from -108 to +148 Elo.", "+17 [-108, +148]"},
		{stats.Pairs{1, 2, 3, 2, 1}, neither + "the lead of a may be anything from -138 to +138 Elo.", "+0 [-138, +138]"},
		{stats.Pairs{0: 6}, "b is stronger than a: it won all 6 pairs.", "-∞"},
		{stats.Pairs{4: 5}, neither + "10 games are too few.", "+∞"},
		{stats.Pairs{3: 2, 4: 1}, neither + "6 games are too few.", "+280 [?]"},
		{stats.Pairs{2: 50}, neither + "every pair was tied.", "+0 [?]"},
		{stats.Pairs{}, neither + "no pair has ended.", "+0 [?]"},
	} {
		match := played("a", "b", c.pairs)
		if first, _, _ := strings.Cut(render(t, Text, match), "\n"); first != c.sentence {
			t.Errorf("%v opens with %q, want %q", c.pairs, first, c.sentence)
		}
		if got := ShortElo(c.pairs); got != c.short {
			t.Errorf("%v is %q, want %q", c.pairs, got, c.short)
		}
		if page := render(t, HTML, match); strings.Contains(page, "NaN") || strings.Contains(page, "Inf") {
			t.Errorf("%v gives\n%s", c.pairs, page)
		}
	}
}

func TestForfeitsProveNothing(t *testing.T) {
	match := played("a", "b", stats.Pairs{1, 2, 3, 2, 1})
	crash := results.Game{Result: results.Win, B: results.Part{Forfeit: results.Crash}}
	for number := 10; number <= 30; number++ {
		match.Add(results.Pair{Number: number, Games: [2]results.Game{crash, crash}})
	}
	wantAll(t, render(t, Text, match),
		"Neither a nor b is proven stronger: the lead of a rests on forfeits, which ended 42 of the 60 games.\n",
		"in the 9 pairs with no forfeit, Elo +0 [-138, +138] for a")
}

func TestTooFewPairsShowNoCertainty(t *testing.T) {
	match := played("a", "b", stats.Pairs{3: 2, 4: 1})
	for _, text := range []string{render(t, Text, match), render(t, HTML, match)} {
		if strings.Contains(text, "LOS") || strings.Contains(text, "(95%") || strings.Contains(text, "<polygon") {
			t.Errorf("three pairs give\n%s", text)
		}
	}
}

func TestOddsNameNoStrongerSide(t *testing.T) {
	match := played("a", "b", stats.Pairs{5, 10, 20, 30, 35})
	match.Conditions.Odds = "rook"
	text := render(t, Text, match)
	if wantAll(t, text, "Without a rook, a scored 70% against b in 200 games (95%: 64% to 76%).\n"); strings.Contains(text, "stronger") {
		t.Errorf("the report is\n%s", text)
	}
}

func TestIntervalIsAsWideAsThePublishedMargins(t *testing.T) {
	for pairs, margin := range map[stats.Pairs]float64{
		{34, 54, 63, 64, 75}:         27.65, // fastchess
		{319, 1696, 3249, 1875, 330}: 3.58,  // OpenBench
	} {
		if ends := eloInterval(pairs.Estimate()); math.Abs((ends.high-ends.low)/2-margin) > 0.005 {
			t.Errorf("%v gives %v, want a margin of %v", pairs, ends, margin)
		}
	}
}
