package report

import (
	"fmt"
	"math"

	"github.com/quorum/quorum/internal/stats"
)

// fewestPairs is the fewest that can prove anything at 95%: between equal sides, five pairs in a row
// go the same way once in sixteen matches.
const fewestPairs = 6

// roundingError is more than floating point leaves of the lead in a tied match, which must not read "-0".
const roundingError = 1e-9

// interval is a 95% confidence interval. An end is infinite if the games do not bound it.
type interval struct {
	low, high float64
}

// eloInterval needs an estimate with a spread. The interval is symmetric in the score, and so
// not in Elo: it reaches further on the side away from zero.
func eloInterval(e stats.Estimate) interval {
	return interval{stats.Elo(e.Score - e.ScoreMargin), stats.Elo(e.Score + e.ScoreMargin)}
}

// hasInterval reports whether the pairs are enough, and differ enough, to show their error.
func hasInterval(pairs stats.Pairs) bool {
	return pairs.Total() >= fewestPairs && pairs.Estimate().Spread
}

func (i interval) format(decimals int) string {
	return signed(i.low, decimals) + " to " + signed(i.high, decimals)
}

func signed(value float64, decimals int) string {
	switch {
	case math.IsInf(value, 1):
		return "+∞"
	case math.IsInf(value, -1):
		return "-∞"
	case math.Abs(value) < roundingError:
		return fmt.Sprintf("%+.*f", decimals, 0.0)
	default:
		return fmt.Sprintf("%+.*f", decimals, value)
	}
}

// ShortElo gives a lead with both ends of its 95% interval, such as "+56 [+28, +84]".
func ShortElo(pairs stats.Pairs) string {
	switch e := pairs.Estimate(); {
	case e.Score == 0 || e.Score == 1:
		return signed(stats.Elo(e.Score), 0)
	case !hasInterval(pairs):
		return signed(e.Elo, 0) + " [?]"
	default:
		ends := eloInterval(e)
		return fmt.Sprintf("%s [%s, %s]", signed(e.Elo, 0), signed(ends.low, 0), signed(ends.high, 0))
	}
}

func (s summary) eloInWords() string {
	switch {
	case s.Games == 0:
		return "unknown: no pair has ended"
	case s.Wins == s.Games:
		return "unbounded: every game was won by " + s.A.Name
	case s.Losses == s.Games:
		return "unbounded: every game was lost by " + s.A.Name
	case s.Pairs.Total() < fewestPairs:
		return fmt.Sprintf("%s for %s, with no interval: that takes %d games", signed(s.Elo, 1), s.A.Name, 2*fewestPairs)
	case s.NElo == nil:
		return fmt.Sprintf("%+.1f for %s, with no interval: every pair scored the same", s.Elo, s.A.Name)
	default:
		return withInterval(s.Elo, eloInterval(s.Pairs.Estimate())) + " for " + s.A.Name
	}
}

func withInterval(value float64, ends interval) string {
	return fmt.Sprintf("%s (95%%: %s)", signed(value, 1), ends.format(1))
}
