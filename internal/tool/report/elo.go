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
	if e.NElo == 0 {
		return interval{-e.EloMargin, e.EloMargin}
	}
	// nElo is the lead in score in other units, so its margin is the same part of it.
	margin := (e.Score - 0.5) * e.NEloMargin / e.NElo
	return interval{eloOf(e.Score - margin), eloOf(e.Score + margin)}
}

func eloOf(score float64) float64 {
	score = min(max(score, 0), 1)
	return 400 * math.Log10(score/(1-score))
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
		return signed(eloOf(e.Score), 0)
	case !e.Spread:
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
		return "unbounded: every game was won"
	case s.Losses == s.Games:
		return "unbounded: every game was lost"
	case s.NElo == nil:
		return fmt.Sprintf("%+.1f, with no interval: every pair scored the same", s.Elo)
	default:
		return withInterval(s.Elo, eloInterval(s.Pairs.Estimate()))
	}
}

func withInterval(value float64, ends interval) string {
	return fmt.Sprintf("%s (95%%: %s)", signed(value, 1), ends.format(1))
}

// conclusion is the sentence that names the stronger side, or says that neither is proven.
func (s summary) conclusion() string {
	e := s.Pairs.Estimate()
	leader, other := s.A.Name, s.B.Name
	if e.Elo < 0 {
		leader, other = other, leader
	}
	unproven := fmt.Sprintf("Neither %s nor %s is proven stronger", s.A.Name, s.B.Name)
	switch ends := eloInterval(e); {
	case s.Games == 0:
		return unproven + ": no pair has ended."
	case s.Pairs.Total() < fewestPairs:
		return fmt.Sprintf("%s: %d games are too few.", unproven, s.Games)
	case !e.Spread && e.Elo == 0:
		return unproven + ": every pair was tied."
	case !e.Spread:
		return fmt.Sprintf("%s is stronger than %s: it won all %d pairs.", leader, other, s.Pairs.Total())
	case ends.low > 0 || ends.high < 0:
		return fmt.Sprintf("%s is stronger than %s, by about %.0f Elo.", leader, other, math.Abs(e.Elo))
	default:
		return fmt.Sprintf("%s: the lead of %s may be anything from %s Elo.", unproven, s.A.Name, ends.format(0))
	}
}
