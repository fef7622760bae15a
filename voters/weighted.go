package voters

import (
	"fmt"
	"math"
	"strconv"
)

// The range of a seat's weight. Weights count to the nearest MinWeight,
// so that 0.1 and 0.2 together tie with 0.3, as they do on paper.
const (
	MinWeight = 1 / votesPerWeight
	MaxWeight = 1e6

	votesPerWeight = 1e6
)

// weighted gives each member as many votes as its weight.
type weighted struct{ singleRound }

func (weighted) Decide(r Round) Decision {
	return tally{votes: weightInVotes, explain: explainWeighted}.decide(r)
}

func weightInVotes(seat *Seat) int64 {
	return int64(math.Round(seat.Weight * votesPerWeight))
}

func explainWeighted(r Round, winner, rival bloc) string {
	if rival.seats > 0 && winner.votes == rival.votes {
		return fmt.Sprintf("tied at weight %s, %s decides", formatWeight(winner.votes), r.title(winner.head))
	}
	var total int64
	for seat := range r.Seats {
		total += weightInVotes(&r.Seats[seat])
	}
	return fmt.Sprintf("weight %s of %s", formatWeight(winner.votes), formatWeight(total))
}

func formatWeight(votes int64) string {
	return strconv.FormatFloat(float64(votes)/votesPerWeight, 'f', -1, 64)
}
