package stats

import (
	"fmt"
	"math"
	"slices"
)

const (
	// ErrorRate is the chance that a test accepts one bound when the other is the truth.
	ErrorRate = 0.05

	// maxBound is the largest bound that a test can have, in normalized Elo.
	maxBound = 200
	// emptyCount stands in for a count of zero, so that every score stays possible.
	emptyCount = 0.001
	// tolerance is the change below which an iteration has settled.
	tolerance = 1e-12
	// maxIterations ends an iteration that does not settle.
	maxIterations = 100
)

// SPRT is a sequential probability ratio test between two leads, in normalized Elo.
type SPRT struct {
	Elo0 float64 `json:"elo0"`
	Elo1 float64 `json:"elo1"`
}

// Validate says why the bounds make no test, if they do not.
func (t SPRT) Validate() error {
	if -maxBound <= t.Elo0 && t.Elo0 < t.Elo1 && t.Elo1 <= maxBound {
		return nil
	}
	return fmt.Errorf("an SPRT needs a lower and then a higher bound, from %d to %d nElo", -maxBound, maxBound)
}

// State is how far a test has come.
type State string

// The states of a test.
const (
	Undecided State = "undecided"
	AcceptH0  State = "H0" // the lead is nearer to Elo0
	AcceptH1  State = "H1" // the lead is nearer to Elo1
)

// Threshold is the log-likelihood ratio that accepts H1. Its negative accepts H0.
func Threshold() float64 {
	return math.Log((1 - ErrorRate) / ErrorRate)
}

// Judge says what a log-likelihood ratio decides.
func Judge(llr float64) State {
	switch {
	case llr >= Threshold():
		return AcceptH1
	case llr <= -Threshold():
		return AcceptH0
	default:
		return Undecided
	}
}

// distribution holds the chance of each score of a pair.
type distribution [len(Pairs{})]float64

// LLR is the log-likelihood ratio of Elo1 to Elo0, each at its likeliest distribution of scores.
func (t SPRT) LLR(pairs Pairs) float64 {
	if pairs.Total() == 0 {
		return 0
	}
	var observed distribution
	var n float64
	for i, count := range pairs {
		observed[i] = max(float64(count), emptyCount)
		n += observed[i]
	}
	for i := range observed {
		observed[i] /= n
	}
	under0, under1 := likeliest(observed, t.Elo0), likeliest(observed, t.Elo1)
	var llr float64
	for i, share := range observed {
		llr += n * share * math.Log(under1[i]/under0[i])
	}
	return llr
}

// likeliest finds the distribution with this normalized Elo that best explains what was observed.
// The constraint is not linear, so it is linearized at the current answer until that settles.
func likeliest(observed distribution, nElo float64) distribution {
	lead := math.Sqrt2 * nElo / nEloScale // in standard deviations of a pair
	var current distribution
	for i := range current {
		current[i] = 1 / float64(len(current))
	}
	for range maxIterations {
		mean, deviation := moments(current[:])
		var constraint distribution
		for i := range constraint {
			score := scoreAt(i, len(constraint))
			z := (score - mean) / deviation
			constraint[i] = score - even - lead*deviation/2*(1+z*z)
		}
		theta := multiplier(observed, constraint)
		var change float64
		for i, share := range observed {
			next := share / (1 + theta*constraint[i])
			change = max(change, math.Abs(next-current[i]))
			current[i] = next
		}
		if change < tolerance {
			break
		}
	}
	return current
}

// multiplier finds the Lagrange multiplier at which the constraint's mean is zero. That mean
// falls from +∞ to −∞ over the range that keeps every chance positive, so bisection cannot miss.
func multiplier(observed, constraint distribution) float64 {
	low, high := -1/slices.Max(constraint[:]), -1/slices.Min(constraint[:])
	for i := 0; i < maxIterations && high-low > tolerance; i++ {
		theta := (low + high) / 2
		var mean float64
		for j, share := range observed {
			mean += share * constraint[j] / (1 + theta*constraint[j])
		}
		if mean > 0 {
			low = theta
		} else {
			high = theta
		}
	}
	return (low + high) / 2
}
