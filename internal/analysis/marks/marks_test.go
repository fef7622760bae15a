package marks_test

import (
	"testing"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/plugins/engine"
)

func mate(moves int) analysis.Score { return analysis.ScoreOf(engine.Score{Value: moves, Mate: true}) }

func TestMarks(t *testing.T) {
	for name, test := range map[string]struct {
		best, played    analysis.Score
		loss            float64
		glyph           string
		missed, allowed bool
	}{
		"just under a mark":           {best: 54, loss: 4.95},
		"just a mark":                 {best: 55, loss: 5.05, glyph: "?!"},
		"a mistake":                   {played: -111, loss: 10.08, glyph: "?"},
		"a blunder":                   {played: -169, loss: 15.07, glyph: "??"},
		"a pawn of many":              {best: 900, played: 800, loss: 1.48},
		"a gain":                      {played: 300},
		"a slower mate":               {best: mate(1), played: mate(9)},
		"a win by the tables instead": {best: mate(3), played: analysis.TableWin},
		"a quicker end":               {best: mate(-9), played: mate(-1)},
		"a mate lost, at 700":         {best: mate(2), played: 700, loss: 7.06, glyph: "??", missed: true},
		"a mate lost, at 701":         {best: mate(2), played: 701, loss: 7.04, glyph: "?", missed: true},
		"a mate lost, at 999":         {best: mate(2), played: 999, loss: 2.46, glyph: "?", missed: true},
		"a mate lost, at 1000":        {best: mate(2), played: 1000, loss: 2.46, glyph: "?!", missed: true},
		"a mate allowed, at -700":     {best: -700, played: mate(-1), loss: 7.06, glyph: "??", allowed: true},
		"a mate allowed, at -999":     {best: -999, played: mate(-1), loss: 2.46, glyph: "?", allowed: true},
		"a mate allowed, at -1000":    {best: -1000, played: mate(-1), loss: 2.46, glyph: "?!", allowed: true},
		"from mate to mated":          {best: mate(1), played: mate(-1), loss: 100, glyph: "??", missed: true, allowed: true},
	} {
		m := marks.Judge(test.best, test.played)
		if m.Loss != test.loss || m.Judgement.Glyph() != test.glyph || m.MissedMate != test.missed || m.AllowedMate != test.allowed {
			t.Errorf("%s: %+v", name, m)
		}
	}
}

func TestAccuracy(t *testing.T) {
	for name, test := range map[string]struct {
		course []float64
		moves  []marks.Graded
		want   float64
	}{
		"no loss":                {[]float64{50, 50, 50, 50}, []marks.Graded{{Ply: 0}, {Ply: 2}}, 100},
		"a loss of 10":           {[]float64{50, 40}, []marks.Graded{{Played: -110}}, 64.6},
		"no position after it":   {[]float64{50}, []marks.Graded{{Played: -110}}, 64.6},
		"a mate counts as 1000":  {[]float64{97, 97}, []marks.Graded{{Best: mate(1), Played: 1000}}, 100},
		"everything thrown away": {[]float64{97, 3}, []marks.Graded{{Best: mate(1), Played: mate(-1)}}, 0.5},
		// The moves have 100 and 41.02, so a harmonic mean of 58.17, and the weights 0.5 and 10, so a mean of 43.83.
		"a blunder outweighs": {[]float64{50, 50, 50, 30}, []marks.Graded{{Ply: 0}, {Ply: 2, Played: -230}}, 51},
	} {
		if got := marks.Accuracy(test.course, test.moves); got != test.want {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
