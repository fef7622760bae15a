package tune

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/results"
)

func TestTheScheduleEndsAtCEndAndREnd(t *testing.T) {
	s := spsa{parameters: []parameter{{"A", fractional, 0, -100, 100, 4, 0.002}}, pairs: 1000}
	// In the first pair the spread is 4·1000^0.101, and the gain 0.002·4²·(1100/101)^0.602.
	for pair, want := range map[int]nudge{1: {spread: 8.0364, step: 0.016765}, 1000: {spread: 4, step: 0.008}} {
		got := s.nudges(pair)[0]
		if ratio := got.spread / want.spread; math.Abs(math.Abs(ratio)-1) > 1e-3 || math.Abs(got.step/want.step-ratio) > 1e-3 {
			t.Errorf("pair %d: got %+v, want ±%+v", pair, got, want)
		}
	}
}

func TestWholeNumbersDifferAndAverageTheValue(t *testing.T) {
	const value, pairs = 3.3, 4000
	s := spsa{parameters: []parameter{{"A", whole, value, 0, 10, 0.1, 0.002}}, pairs: pairs, seed: 1}
	var sum, higher int
	for pair := 1; pair <= pairs; pair++ {
		sideA, sideB := s.sides([]float64{value}, pair)
		a, _ := strconv.Atoi(sideA[0].Value)
		b, _ := strconv.Atoi(sideB[0].Value)
		if a == b {
			t.Fatalf("pair %d: both sides have %d", pair, a)
		} else if a > b {
			higher++
		}
		sum += a + b
	}
	if mean, share := float64(sum)/(2*pairs), float64(higher)/pairs; math.Abs(mean-value) > 0.03 || math.Abs(share-0.5) > 0.03 {
		t.Errorf("the mean is %v, and A has the higher value in %v of the pairs", mean, share)
	}
}

func TestValuesStayInTheirRange(t *testing.T) {
	s := spsa{parameters: []parameter{{"A", whole, 0, -1, 1, 50, 1}}, pairs: 10}
	a, b := s.sides([]float64{0}, 1)
	if both := a[0].Value + " " + b[0].Value; both != "1 -1" && both != "-1 1" {
		t.Errorf("the sides have %s", both)
	}
	if got := decimal(s.moved([]float64{0}, 1, 2)[0]); got != a[0].Value {
		t.Errorf("after two wins with %s the value is %s", a[0].Value, got)
	}
}

func TestItConvergesWithResultsThatComeLate(t *testing.T) {
	const pairs = 4000
	for _, inFlight := range []int{1, 100} {
		parameters := []parameter{{"Margin", whole, 30, 0, 100, 10, 0.005}, {"Scale", fractional, 1.1, 0, 2, 0.15, 0.005}}
		s, err := openState(os.DevNull, pairs, parameters, results.Conditions{Seed: 1})
		must(t, err)
		r := &runner{state: s, waiting: s.missing(pairs), onPair: func(results.Pair) {}}
		random := rand.New(rand.NewPCG(1, 1))
		var playing []results.Pair
		for len(s.played) < pairs {
			if number, left := r.Next(); left {
				a, b := r.Options(number)
				pair := results.Pair{Number: number, Games: [2]results.Game{{Result: results.Loss}, {Result: results.Loss}}}
				for i := range pair.Games {
					if random.Float64() < strength(a)/(strength(a)+strength(b)) {
						pair.Games[i].Result = results.Win
					}
				}
				if playing = append(playing, pair); len(playing) < inFlight {
					continue
				}
			}
			ending := random.IntN(len(playing))
			must(t, r.Record(t.Context(), playing[ending], nil))
			playing = slices.Delete(playing, ending, ending+1)
		}
		must(t, s.file.Close())
		if t.Log(inFlight, s.values); math.Abs(s.values[0]-bestMargin) > 5 || math.Abs(s.values[1]-bestScale) > 0.075 {
			t.Errorf("with %d pairs in flight it ends at %v", inFlight, s.values)
		}
	}
}

// strength falls with the distance of a Margin and a Scale from the best.
func strength(options member.Settings) float64 {
	margin, _ := strconv.ParseFloat(options.Value("Margin"), 64)
	scale, _ := strconv.ParseFloat(options.Value("Scale"), 64)
	distance := math.Hypot((margin-bestMargin)/40, (scale-bestScale)/0.6)
	return math.Exp(-distance * distance)
}
