package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/stats"
)

const (
	// maxSamples bounds the points of a curve, however long the match.
	maxSamples = 400
	// wantedTicks is the most steps between the labels of an axis: as many as fit a phone.
	wantedTicks = 5
	// settling is the part of a match whose wild first estimates do not set the Elo axis.
	settling = 0.1
)

// referenceTest gives an LLR to a match that was not a sequential test.
var referenceTest = stats.SPRT{Elo0: 0, Elo1: 10}

// chart is a curve over games. Its coordinates are percentages of the plot, from the top left,
// so that the plot stretches to the screen while its labels keep their size.
type chart struct {
	Title          string
	Curve, Band    string
	XTicks, YTicks []tick
	// Marks are horizontal lines with a meaning.
	Marks []tick
}

type tick struct {
	At    float64
	Label string
}

// sample is a value after some games, with its interval if it has one.
type sample struct {
	games, value float64
	band         *interval
}

// level is a value worth marking.
type level struct {
	value float64
	label string
}

func charts(match *results.Match) []chart {
	total := match.Main.Pairs.Total()
	if total == 0 {
		return nil
	}
	test := cmp.Or(match.Conditions.SPRT, &referenceTest)
	var elos, llrs []sample
	stride := 1 + total/maxSamples
	for pairs := range match.Main.History() {
		if n := pairs.Total(); n%stride == 0 || n == total {
			games, estimate := float64(2*n), pairs.Estimate()
			elo := sample{games: games, value: estimate.Elo}
			if hasInterval(pairs) {
				elo.band = new(eloInterval(estimate))
			}
			elos = append(elos, elo)
			llrs = append(llrs, sample{games: games, value: test.LLR(pairs)})
		}
	}
	llrTitle := fmt.Sprintf("LLR for [%g, %g] nElo", test.Elo0, test.Elo1)
	if match.Conditions.SPRT == nil {
		llrTitle += ", for reference: this match was no SPRT"
	}
	return []chart{
		draw("The lead of "+match.Conditions.A.Name+" in Elo, with its 95% interval", elos, elos[int(settling*float64(len(elos))):], level{value: 0}),
		draw(llrTitle, llrs, llrs, level{stats.Threshold(), "accept H1"}, level{-stats.Threshold(), "accept H0"}),
	}
}

// draw plots samples on axes that hold all of framed and levels.
func draw(title string, samples, framed []sample, levels ...level) chart {
	x, y := axis{high: samples[len(samples)-1].games}, axis{low: -1, high: 1}
	for _, s := range framed {
		y.hold(s.value)
		if s.band != nil {
			y.hold(s.band.low)
			y.hold(s.band.high)
		}
	}
	for _, l := range levels {
		y.hold(l.value)
	}
	step := y.step()
	y.low, y.high = step*math.Floor(y.low/step), step*math.Ceil(y.high/step)
	across := func(games float64) float64 { return math.Round(1000*x.share(games)) / 10 }
	down := func(value float64) float64 { return math.Round(1000*(1-y.share(value))) / 10 }

	var curve, above, below []string
	for _, s := range samples {
		point := func(value float64) string { return fmt.Sprintf("%g,%g", across(s.games), down(value)) }
		curve = append(curve, point(s.value))
		if s.band != nil {
			above, below = append(above, point(s.band.high)), append(below, point(s.band.low))
		}
	}
	slices.Reverse(below)
	c := chart{
		Title: title,
		Curve: strings.Join(curve, " "), Band: strings.Join(append(above, below...), " "),
		XTicks: x.ticks(x.step(), across), YTicks: y.ticks(step, down),
	}
	for _, l := range levels {
		c.Marks = append(c.Marks, tick{down(l.value), l.label})
	}
	return c
}

// axis is a range of values.
type axis struct {
	low, high float64
}

// hold widens the axis to a value, unless that is infinite.
func (a *axis) hold(value float64) {
	if !math.IsInf(value, 0) {
		a.low, a.high = min(a.low, value), max(a.high, value)
	}
}

// share says how far along the axis a value lies. One beyond an end is drawn at that end.
func (a *axis) share(value float64) float64 {
	return min(max((value-a.low)/(a.high-a.low), 0), 1)
}

// step is a round, whole distance between labels.
func (a *axis) step() float64 {
	for power := 1.0; ; power *= 10 {
		for _, step := range []float64{power, 2 * power, 5 * power} {
			if step*wantedTicks >= a.high-a.low {
				return step
			}
		}
	}
}

func (a *axis) ticks(step float64, place func(float64) float64) []tick {
	var ticks []tick
	for value := a.low; value <= a.high; value += step {
		ticks = append(ticks, tick{place(value), fmt.Sprint(int(value))})
	}
	return ticks
}
