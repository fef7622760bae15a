package scale

import (
	"math"

	"github.com/quorum/quorum/plugins/engine"
)

const (
	// memory is what a report keeps of its weight with each later one. An engine's lead drifts
	// as the pieces come off.
	memory = 0.995
	// leastVariance is how far scores must spread, in centipawns squared, to show a slope.
	leastVariance = 4
	// An estimate outside these leads comes from a WDL that has little to do with the score.
	leastLead, greatestLead = 20, 2000
)

// fit is a running, weighted least-squares line through the log-odds of a win against the score.
// A report gives two points, since a loss at one score is a win at its negative.
type fit struct {
	weight, x, y, xx, xy float64
}

func (f *fit) add(centipawns int, wdl engine.WDL) {
	total := float64(wdl.Win) + float64(wdl.Draw) + float64(wdl.Loss)
	if min(wdl.Win, wdl.Draw, wdl.Loss) < 0 || float64(max(wdl.Win, wdl.Draw, wdl.Loss)) == total {
		return // a certain result has no odds
	}
	*f = fit{f.weight * memory, f.x * memory, f.y * memory, f.xx * memory, f.xy * memory}
	f.point(float64(centipawns), float64(wdl.Win)/total)
	f.point(-float64(centipawns), float64(wdl.Loss)/total)
}

// point adds the chance of a win at a score. Near 0 and 1, rounding swamps the odds, so those weigh least.
func (f *fit) point(x, chance float64) {
	if chance == 0 {
		return
	}
	weight, y := chance*(1-chance), math.Log(chance/(1-chance))
	f.weight += weight
	f.x += weight * x
	f.y += weight * y
	f.xx += weight * x * x
	f.xy += weight * x * y
}

// lead returns the score at which the line has even odds, or 0 if the reports do not tell.
func (f *fit) lead() (lead float64, known bool) {
	x, y := f.x/f.weight, f.y/f.weight
	variance := f.xx/f.weight - x*x
	slope := (f.xy/f.weight - x*y) / variance
	if lead = x - y/slope; variance >= leastVariance && slope > 0 && leastLead <= lead && lead <= greatestLead {
		return lead, true
	}
	return 0, false
}
