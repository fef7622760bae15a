// Package stats turns the scores of paired games into Elo, intervals and sequential tests.
//
// A pair is one opening played with both colours. Its two games are not independent, since a
// lopsided opening favours the same colour in each, so the pair is the unit of every estimate.
package stats

import "math"

const (
	// z95 is the half-width of a 95% interval, in standard deviations.
	z95 = 1.959964
	// nEloScale turns a lead measured in standard deviations of one game into normalized Elo.
	nEloScale = 800 / math.Ln10
	// minScore keeps Elo finite: scores of 0 and 1 give about ∓1200.
	minScore = 0.001
	// even is the score of equal sides.
	even = 0.5
)

// Pairs counts the pairs in which a side scored 0, ½, 1, 1½ and 2 points.
type Pairs [5]int

// Total is the number of pairs.
func (p Pairs) Total() int {
	return total(p[:])
}

// Estimate is what a match says of one side's lead. Margins are half of a 95% interval.
// Every field is finite.
type Estimate struct {
	// Score is the side's share of the points, from 0 to 1.
	Score, ScoreMargin float64
	Elo, EloMargin     float64
	// Spread reports whether the pairs differ in score. If not, nothing is known of the error,
	// and the margins and the fields below are zero.
	Spread bool
	// NElo is normalized Elo: the lead in units of the results' own noise.
	NElo, NEloMargin float64
	// LOS is the likelihood of superiority, from 0 to 1.
	LOS float64
}

// Estimate measures the side's lead.
func (p Pairs) Estimate() Estimate {
	return estimate(p[:])
}

// estimate takes counts of scores that are evenly spaced from 0 to 1.
func estimate(counts []int) Estimate {
	n := float64(total(counts))
	if n == 0 {
		return Estimate{Score: even}
	}
	shares := make([]float64, len(counts))
	for i, count := range counts {
		shares[i] = float64(count) / n
	}
	mean, deviation := moments(shares)
	result := Estimate{Score: mean, Elo: elo(mean)}
	if deviation == 0 {
		return result
	}
	standardError := deviation / math.Sqrt(n)
	result.Spread = true
	result.ScoreMargin = z95 * standardError
	result.EloMargin = (elo(mean+result.ScoreMargin) - elo(mean-result.ScoreMargin)) / 2
	result.NElo = nEloScale * (mean - even) / (deviation * math.Sqrt2)
	result.NEloMargin = z95 * nEloScale / math.Sqrt(2*n)
	result.LOS = math.Erfc((even-mean)/standardError/math.Sqrt2) / 2
	return result
}

// Elo is the lead at which a side expects this score. It is infinite from 0 and 1 outwards.
func Elo(score float64) float64 {
	score = min(max(score, 0), 1)
	return 400 * math.Log10(score/(1-score))
}

// elo is Elo, kept finite.
func elo(score float64) float64 {
	return Elo(min(max(score, minScore), 1-minScore))
}

// moments gives the mean and standard deviation of a distribution over evenly spaced scores.
func moments(shares []float64) (mean, deviation float64) {
	for i, share := range shares {
		mean += share * scoreAt(i, len(shares))
	}
	var variance float64
	for i, share := range shares {
		distance := scoreAt(i, len(shares)) - mean
		variance += share * distance * distance
	}
	return mean, math.Sqrt(variance)
}

// scoreAt is the i-th of n evenly spaced scores from 0 to 1.
func scoreAt(i, n int) float64 {
	return float64(i) / float64(n-1)
}

func total(counts []int) int {
	var sum int
	for _, count := range counts {
		sum += count
	}
	return sum
}
