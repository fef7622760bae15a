package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

// near checks a value against one that was published with two decimals.
func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 0.005) {
		t.Errorf("%s = %.4f, want %.2f", what, got, want)
	}
}

func TestKnownEstimates(t *testing.T) {
	fastchess := Pairs{34, 54, 63, 64, 75}.Estimate()
	near(t, "fastchess's Elo", fastchess.Elo, 55.58)
	near(t, "fastchess's margin", fastchess.EloMargin, 27.65)
	near(t, "fastchess's nElo", fastchess.NElo, 57.94)
	near(t, "fastchess's nElo margin", fastchess.NEloMargin, 28.28)

	openBench := Pairs{319, 1696, 3249, 1875, 330}.Estimate()
	near(t, "OpenBench's Elo", openBench.Elo, 4.68)
	near(t, "OpenBench's margin", openBench.EloMargin, 3.58)

	tetrarch := estimate([]int{88, 12, 415, 39, 1002, 45, 681, 16, 202})
	near(t, "Tetrarch's score", 100*tetrarch.Score, 55.03)
	near(t, "Tetrarch's Elo", tetrarch.Elo, 35.07)
	near(t, "Tetrarch's margin", tetrarch.EloMargin, 6.51)

	// The mean is 0.55 and the deviation 0.1, so the likelihood is Φ(√5/2).
	near(t, "LOS", 100*Pairs{0, 0, 4, 1, 0}.Estimate().LOS, 86.82)
}

func TestKnownRatios(t *testing.T) {
	for _, c := range []struct {
		pairs Pairs
		test  SPRT
		llr   float64
		state State
	}{
		{Pairs{365, 16618, 36229, 16974, 390}, SPRT{0, 2}, 2.25, Undecided},
		{Pairs{127, 4883, 10712, 5150, 104}, SPRT{-1.75, 0.25}, 3.01, AcceptH1},
		{Pairs{319, 1696, 3249, 1875, 330}, SPRT{0, 5}, 2.95, AcceptH1},
		{Pairs{330, 1875, 3249, 1696, 319}, SPRT{-5, 0}, -2.95, AcceptH0},
		{Pairs{}, SPRT{0, 5}, 0, Undecided},
	} {
		llr := c.test.LLR(c.pairs)
		near(t, "LLR", llr, c.llr)
		if got := Judge(llr); got != c.state {
			t.Errorf("%v under %v is %s, want %s", c.pairs, c.test, got, c.state)
		}
	}
}

func TestPairsThatAllScoreTheSame(t *testing.T) {
	for _, c := range []struct {
		pairs Pairs
		elo   float64
		state State
	}{
		{Pairs{}, 0, Undecided},
		{Pairs{4: 1}, 1199.83, Undecided},
		{Pairs{0: 500}, -1199.83, AcceptH0},
		{Pairs{2: 5000}, 0, AcceptH0},
		{Pairs{3: 500}, 190.85, AcceptH1},
		{Pairs{4: 500}, 1199.83, AcceptH1},
	} {
		got := c.pairs.Estimate()
		near(t, "Elo", got.Elo, c.elo)
		if got != (Estimate{Score: got.Score, Elo: got.Elo}) {
			t.Errorf("%v claims to know its error: %+v", c.pairs, got)
		}
		if got := Judge(SPRT{0, 10}.LLR(c.pairs)); got != c.state {
			t.Errorf("%v is %s, want %s", c.pairs, got, c.state)
		}
	}
}

func TestSparseCountsStayFinite(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		var pairs Pairs
		for i := range pairs {
			pairs[i] = random.IntN(2) * random.IntN(1<<random.IntN(20))
		}
		test := SPRT{-maxBound * random.Float64(), maxBound * random.Float64()}
		e := pairs.Estimate()
		if sum := e.Elo + e.EloMargin + e.NElo + e.NEloMargin + e.LOS + test.LLR(pairs); math.IsNaN(sum) || math.IsInf(sum, 0) {
			t.Fatalf("%v gives %+v, and LLR %v under %v", pairs, e, test.LLR(pairs), test)
		}
	}
}

// typical is the spread of pairs between equal engines.
var typical = distribution{0.06, 0.24, 0.40, 0.24, 0.06}

func (d distribution) draw(random *rand.Rand) int {
	left := random.Float64()
	for i, share := range d {
		if left -= share; left < 0 {
			return i
		}
	}
	return len(d) - 1
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	const matches, pairsEach = 2000, 200
	random := rand.New(rand.NewPCG(2, 2))
	var covered float64
	for range matches {
		var pairs Pairs
		for range pairsEach {
			pairs[typical.draw(random)]++
		}
		if e := pairs.Estimate(); math.Abs(e.Elo) <= e.EloMargin {
			covered++
		}
	}
	share := covered / matches
	t.Logf("%.1f%% of %d intervals hold the true Elo", 100*share, matches)
	if share < 0.935 || share > 0.965 {
		t.Error("want 95%")
	}
}

func TestSimulatedTestsHoldTheirErrorRates(t *testing.T) {
	const runs = 500
	test := SPRT{0, 60}
	for _, c := range []struct {
		truth float64
		wrong State
	}{{test.Elo0, AcceptH1}, {test.Elo1, AcceptH0}} {
		source := likeliest(typical, c.truth)
		mean, deviation := moments(source[:])
		near(t, "the simulated nElo", nEloScale*(mean-even)/(deviation*math.Sqrt2), c.truth)

		random := rand.New(rand.NewPCG(3, 3))
		var wrong float64
		for range runs {
			var pairs Pairs
			state := Undecided
			for state == Undecided {
				pairs[source.draw(random)]++
				state = Judge(test.LLR(pairs))
			}
			if state == c.wrong {
				wrong++
			}
		}
		rate, noise := wrong/runs, math.Sqrt(ErrorRate*(1-ErrorRate)/runs)
		t.Logf("at a true nElo of %g, %.1f%% of %d tests were wrong", c.truth, 100*rate, runs)
		if math.Abs(rate-ErrorRate) > 3*noise {
			t.Errorf("want %g%%", 100*ErrorRate)
		}
	}
}
