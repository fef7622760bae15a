package review_test

import (
	"math"
	"testing"

	"github.com/quorum/quorum/internal/tool/analysis/review"
	"github.com/quorum/quorum/plugins/engine"
)

func TestMarks(t *testing.T) {
	cp := func(value int) review.Line { return review.Line{Score: engine.Score{Value: value}} }
	mate := func(moves int) review.Line { return review.Line{Score: engine.Score{Value: moves, Mate: true}} }
	for name, test := range map[string]struct {
		better, played  review.Line
		loss            float64
		glyph           string
		missed, allowed bool
	}{
		"just under a mark":  {better: cp(54), played: cp(0), loss: 4.95},
		"just a mark":        {better: cp(55), played: cp(0), loss: 5.05, glyph: "?!"},
		"a pawn":             {better: cp(100), played: cp(0), loss: 9.1, glyph: "?!"},
		"a mistake":          {better: cp(0), played: cp(-111), loss: 10.08, glyph: "?"},
		"a blunder":          {better: cp(0), played: cp(-169), loss: 15.07, glyph: "??"},
		"a pawn of many":     {better: cp(900), played: cp(800), loss: 1.48},
		"a gain":             {better: cp(0), played: cp(300)},
		"a slower mate":      {better: mate(1), played: mate(9)},
		"a quicker end":      {better: mate(-9), played: mate(-1)},
		"a missed mate":      {better: mate(2), played: cp(0), loss: 50, glyph: "??", missed: true},
		"a mate in ruins":    {better: cp(-1500), played: mate(-1), loss: 0.4, allowed: true},
		"from mate to mated": {better: mate(1), played: mate(-1), loss: 100, glyph: "??", missed: true, allowed: true},
	} {
		o := review.Opinion{Better: test.better, Played: test.played}
		if o.Loss() != test.loss || o.Judgement().Glyph() != test.glyph || o.MissedMate() != test.missed || o.AllowedMate() != test.allowed {
			t.Errorf("%s: loss %v, glyph %q, missed %t, allowed %t", name, o.Loss(), o.Judgement().Glyph(), o.MissedMate(), o.AllowedMate())
		}
	}
}

func TestAccuracy(t *testing.T) {
	for name, test := range map[string]struct {
		course []float64
		moves  []review.Graded
		want   float64
	}{
		"no loss":                {[]float64{50, 50, 50, 50}, []review.Graded{{0, 0}, {2, 0}}, 100},
		"one move":               {[]float64{50, 40}, []review.Graded{{0, 10}}, 64.58},
		"no position after it":   {[]float64{50}, []review.Graded{{0, 10}}, 64.58},
		"everything thrown away": {[]float64{100, 0}, []review.Graded{{0, 100}}, 0.5},
		// The moves have 100 and 41.02, so a harmonic mean of 58.17, and the weights 0.5 and 10, so a mean of 43.83.
		"a blunder outweighs": {[]float64{50, 50, 50, 30}, []review.Graded{{0, 0}, {2, 20}}, 51},
	} {
		if got := review.Accuracy(test.course, test.moves); math.Abs(got-test.want) > 0.01 {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
