package tune

import (
	"math"
	"math/rand/v2"

	"github.com/quorum/quorum/internal/member"
)

// The schedule is OpenBench's default, so c_end and r_end mean here what they do there.
const (
	// alpha and gamma are the powers by which the gain and the spread fall.
	alpha = 0.602
	gamma = 0.101
	// stability is the share of the run that is added to a pair's number, to keep the first steps short.
	stability = 0.1
	// leastWholeSpread makes the two sides' whole numbers differ.
	leastWholeSpread = 0.5
)

// spsa is simultaneous perturbation stochastic approximation. In each pair every value is raised for
// one side and lowered for the other, at random, and then moves towards the side that won.
type spsa struct {
	parameters []parameter
	// pairs is the number of the pair in which the schedule reaches c_end and r_end.
	pairs int
	seed  uint64
}

// nudge is what one pair does to one parameter.
type nudge struct {
	// spread is added for side A and taken away for side B.
	spread float64
	// step is added to the value for each game by which A leads.
	step float64
	// dither rounds a whole number up as often as its fraction says.
	dither float64
}

// nudges depend only on the pair's number and the seed, so a resumed run plays the same games.
func (s spsa) nudges(pair int) []nudge {
	k, n := float64(pair), float64(s.pairs)
	widening := math.Pow(n/k, gamma)
	haste := math.Pow((stability*n+n)/(stability*n+k), alpha)
	random := rand.New(rand.NewPCG(s.seed, uint64(pair)))
	nudges := make([]nudge, len(s.parameters))
	for i, p := range s.parameters {
		spread := p.CEnd * widening
		if p.Type == whole {
			spread = max(spread, leastWholeSpread)
		}
		if random.IntN(2) == 0 {
			spread = -spread
		}
		gain := p.REnd * p.CEnd * p.CEnd * haste
		nudges[i] = nudge{spread: spread, step: gain / spread, dither: random.Float64()}
	}
	return nudges
}

// sides returns the options with which a pair is played.
func (s spsa) sides(values []float64, pair int) (a, b member.Settings) {
	for i, n := range s.nudges(pair) {
		p := s.parameters[i]
		a = append(a, member.Setting{Name: p.Name, Value: p.spell(values[i]+n.spread, n.dither)})
		b = append(b, member.Setting{Name: p.Name, Value: p.spell(values[i]-n.spread, n.dither)})
	}
	return a, b
}

// moved returns the values after a pair in which A won lead more games than B.
func (s spsa) moved(values []float64, pair, lead int) []float64 {
	moved := make([]float64, len(values))
	for i, n := range s.nudges(pair) {
		moved[i] = s.parameters[i].clamp(values[i] + float64(lead)*n.step)
	}
	return moved
}
