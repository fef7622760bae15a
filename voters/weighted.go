package voters

import (
	"math"

	"github.com/quorum/quorum/plugins/engine"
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

func explainWeighted(r Round, winner, rival bloc) engine.Reason {
	reason := r.because(WeightsTied, winner.head)
	if rival.seats == 0 || winner.votes != rival.votes {
		var total int64
		for seat := range r.Seats {
			total += weightInVotes(&r.Seats[seat])
		}
		reason = engine.Reason{Rule: MostWeight, Of: float64(total) / votesPerWeight}
	}
	reason.Votes = float64(winner.votes) / votesPerWeight
	return reason
}
