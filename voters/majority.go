package voters

import "fmt"

// majority gives each member one vote.
type majority struct{ singleRound }

func (majority) Decide(r Round) Decision {
	return tally{votes: func(*Seat) int64 { return 1 }, explain: explainMajority}.decide(r)
}

func explainMajority(r Round, winner, rival bloc) string {
	switch {
	case len(r.Seats) == 1:
		return "the only member"
	case winner.seats == 1 && rival.seats == 0:
		return r.title(winner.head) + " cannot be outvoted"
	case winner.seats == 1:
		return "all differ, " + r.title(winner.head) + " decides"
	case winner.seats == rival.seats:
		return fmt.Sprintf("%d against %d, %s decides", winner.seats, rival.seats, r.title(winner.head))
	default:
		return fmt.Sprintf("%d of %d agree", winner.seats, len(r.Seats))
	}
}
