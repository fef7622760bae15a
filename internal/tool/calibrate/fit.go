package calibrate

import (
	"math"
	"slices"

	"github.com/quorum/quorum/internal/stats"
)

const (
	// eloPerDecade is the lead at which the odds of winning a point are ten to one.
	eloPerDecade = 400
	// Both fits have settled long before this many steps.
	fitSteps = 1000
	// weightSteps is how finely a weight is written, and so its least value.
	weightSteps = 100
)

// meeting is the games between two members, from the side of the first.
type meeting struct {
	a, b  int
	pairs stats.Pairs
}

// fitElo returns the ratings that make the meetings likeliest (Bradley and Terry's model, by
// Zermelo's iteration), with the best at zero. One drawn game is added to each meeting,
// so that a clean sweep gives a finite lead.
func fitElo(members int, meetings []meeting) []float64 {
	strength := slices.Repeat([]float64{1}, members)
	for range fitSteps {
		points, chances := make([]float64, members), make([]float64, members)
		for _, m := range meetings {
			played := float64(2 * m.pairs.Total())
			games, won := played+1, played*m.pairs.Estimate().Score+0.5
			points[m.a], points[m.b] = points[m.a]+won, points[m.b]+games-won
			chance := games / (strength[m.a] + strength[m.b])
			chances[m.a], chances[m.b] = chances[m.a]+chance, chances[m.b]+chance
		}
		for i := range strength {
			strength[i] = math.Sqrt(strength[i] * points[i] / chances[i]) // Half a step cannot oscillate.
		}
	}
	best, elo := slices.Max(strength), make([]float64, members)
	for i := range elo {
		elo[i] = eloPerDecade * math.Log10(strength[i]/best)
	}
	return elo
}

// weightFor gives a member its odds against the best one.
func weightFor(elo float64) float64 {
	return max(1, math.Round(weightSteps*math.Pow(10, elo/eloPerDecade))) / weightSteps
}

// sample is a member's score in a position, and the points that the side to move made.
type sample struct {
	centipawns int
	points     float64
}

const (
	// Scores are fitted in units of the default lead, and those beyond widestScore say nothing more.
	scoreUnit   = 200.0
	widestScore = 10 * scoreUnit
	// priorWeight is how hard a fit is pulled to the default scale, so that few samples give a sane one.
	priorWeight = 2.0
	// flattestSlope bounds the scale of a member whose scores mean nothing.
	flattestSlope = 0.05
)

// fitScale fits points = 1/(1 + e^-(slope·score + bias)) by Newton's method, with the curvature
// held at its greatest, which cannot overshoot.
func fitScale(samples []sample) fittedScale {
	const steepest = 0.25       // the logistic curve's greatest slope
	defaultSlope := math.Log(3) // at one unit, the odds are three to one
	slope, bias := defaultSlope, 0.0
	for range fitSteps {
		bySlope, byBias := priorWeight*(defaultSlope-slope), -priorWeight*bias
		xx, x1, one := priorWeight, 0.0, priorWeight
		for _, s := range samples {
			x := max(-widestScore, min(float64(s.centipawns), widestScore)) / scoreUnit
			miss := s.points - 1/(1+math.Exp(-slope*x-bias))
			bySlope, byBias = bySlope+miss*x, byBias+miss
			xx, x1, one = xx+steepest*x*x, x1+steepest*x, one+steepest
		}
		determinant := xx*one - x1*x1
		slope += (one*bySlope - x1*byBias) / determinant
		bias += (xx*byBias - x1*bySlope) / determinant
	}
	slope = max(slope, flattestSlope)
	return fittedScale{Lead: max(1, math.Round(scoreUnit*defaultSlope/slope)), Offset: math.Round(-scoreUnit * bias / slope)}
}
