package voters

import "github.com/quorum/quorum/plugins/engine"

// majority gives each member one vote.
type majority struct{ singleRound }

func (majority) Decide(r Round) Decision {
	return tally{votes: func(*Seat) int64 { return 1 }, explain: explainMajority}.decide(r)
}

func explainMajority(r Round, winner, rival bloc) engine.Reason {
	reason := r.because(VotesTied, winner.head)
	switch {
	case len(r.Seats) == 1:
		reason.Rule = OnlyMember
	case winner.seats == 1 && rival.seats == 0:
		reason.Rule = Unopposed
	case winner.seats == 1:
		reason.Rule = AllDiffer
	case winner.seats == rival.seats:
		reason.Votes = float64(winner.seats)
	default:
		reason = engine.Reason{Rule: MostVotes, Votes: float64(winner.seats), Of: float64(len(r.Seats))}
	}
	return reason
}
