package setup

import (
	"fmt"
	"math"
	"slices"

	"github.com/quorum/quorum/internal/stats"
)

// Confidences, as the half-width of an interval in standard deviations.
const (
	sure   = 1.96 // 95%
	likely = 1    // 68%
)

// record is one engine's score against another.
type record struct{ stats.Pairs }

func (r record) plus(more stats.Pairs) record {
	for i, count := range more {
		r.Pairs[i] += count
	}
	return r
}

func (r record) reversed() record {
	slices.Reverse(r.Pairs[:])
	return r
}

func (r record) games() int {
	return 2 * r.Total()
}

// interval is a range of Elo, whose ends may be infinite.
type interval struct{ low, high float64 }

// lead is Wilson's interval, which unlike a match's holds for a handful of games and for a clean
// sweep. It treats games as won or lost, so draws make it wider than it need be.
func (r record) lead(z float64) interval {
	n, score := float64(r.games()), r.Estimate().Score
	lead := interval{math.Inf(-1), math.Inf(1)}
	centre := (n*score + z*z/2) / (n + z*z)
	margin := z * math.Sqrt(n*score*(1-score)+z*z/4) / (n + z*z)
	if n > 0 && score > 0 {
		lead.low = stats.Elo(centre - margin)
	}
	if n > 0 && score < 1 {
		lead.high = stats.Elo(centre + margin)
	}
	return lead
}

func (r record) provesClearLead() bool {
	return r.lead(sure).low > clearGap
}

func (i interval) String() string {
	switch {
	case math.IsInf(i.low, 0):
		return fmt.Sprintf("under %+.0f", i.high)
	case math.IsInf(i.high, 0):
		return fmt.Sprintf("over %+.0f", i.low)
	default:
		return fmt.Sprintf("%+.0f to %+.0f", i.low, i.high)
	}
}
