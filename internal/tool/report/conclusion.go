package report

import (
	"fmt"
	"math"

	"github.com/quorum/quorum/internal/stats"
)

// conclusion is the sentence that a report opens with.
func (r report) conclusion() string {
	if r.Conditions.Odds != "" {
		return r.scoreAtOdds() + r.forfeitNote()
	}
	leader, other := r.A.Name, r.B.Name
	if r.Elo < 0 {
		leader, other = other, leader
	}
	stronger := fmt.Sprintf("%s is stronger than %s", leader, other)
	unproven := fmt.Sprintf("Neither %s nor %s is proven stronger", r.A.Name, r.B.Name)
	switch lead := provenLead(r.Pairs); {
	case r.Games == 0:
		return unproven + ": no pair has ended."
	case r.Pairs.Total() < fewestPairs:
		return fmt.Sprintf("%s: %d games are too few.%s", unproven, r.Games, r.forfeitNote())
	case lead == 0 && !hasInterval(r.Pairs):
		return unproven + ": every pair was tied." + r.forfeitNote()
	case lead == 0:
		ends := eloInterval(r.Pairs.Estimate())
		return fmt.Sprintf("%s: the lead of %s may be anything from %s Elo.%s", unproven, r.A.Name, ends.format(0), r.forfeitNote())
	case lead != provenLead(r.unforfeited):
		return fmt.Sprintf("%s: the lead of %s rests on forfeits, which ended %d of the %d games.", unproven, leader, r.Forfeits, r.Games)
	case !hasInterval(r.Pairs):
		return fmt.Sprintf("%s: it won all %d pairs.%s", stronger, r.Pairs.Total(), r.forfeitNote())
	default:
		return fmt.Sprintf("%s, by about %.0f Elo.%s", stronger, math.Abs(r.Elo), r.forfeitNote())
	}
}

// provenLead is 1 if the pairs prove a lead for A, -1 if they prove one for B, and otherwise 0.
func provenLead(pairs stats.Pairs) int {
	switch ends := eloInterval(pairs.Estimate()); {
	case pairs.Total() < fewestPairs:
		return 0
	case ends.low > 0:
		return 1
	case ends.high < 0:
		return -1
	default:
		return 0
	}
}

// scoreAtOdds names no stronger side, since a game at odds does not show one.
func (r report) scoreAtOdds() string {
	if r.Games == 0 {
		return "No pair has ended."
	}
	score := fmt.Sprintf("Without a %s, %s scored %.0f%% against %s in %d games", r.Conditions.Odds, r.A.Name, 100*r.Score, r.B.Name, r.Games)
	if !hasInterval(r.Pairs) {
		return score + ", which do not show how far that may be off."
	}
	margin := r.Pairs.Estimate().ScoreMargin
	return fmt.Sprintf("%s (95%%: %.0f%% to %.0f%%).", score, 100*max(r.Score-margin, 0), 100*min(r.Score+margin, 1))
}

func (s summary) forfeitNote() string {
	if s.Forfeits == 0 {
		return ""
	}
	return fmt.Sprintf(" Forfeits ended %d of the %d games.", s.Forfeits, s.Games)
}
