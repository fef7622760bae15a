package voters

import "fmt"

// fading is what a member's choice at one depth counts for, beside its choice at the next.
const fading = 0.5

// runoff is a majority that settles a tie by second preferences: the moves that members favoured
// at their last few depths. A move that one has held all along, or that the others have only just
// given up, is sounder than a late whim.
type runoff struct{ singleRound }

func (runoff) Decide(r Round) Decision {
	count := tally{votes: oneVote}
	winner, rival := count.topTwo(r, r.settled)
	if winner.seats > count.threat(r, rival).seats {
		return Decision{Action: Play, Leader: winner.head, Reason: explainMajority(r, winner, rival)}
	}

	// If any who are thinking could bring about a tie, their second preferences matter too.
	winner, _ = count.topTwo(r, r.hasMove)
	tied := func(seat int) bool { return r.hasMove(seat) && r.backers(seat) == winner.seats }
	leader := r.best(tied, r.earlierSupport)
	if r.anyPending() || leader == nobody {
		return r.conclude(leader, "")
	}
	tie := "all differ"
	if winner.seats > 1 {
		tie = fmt.Sprintf("%d against %[1]d", winner.seats)
	}
	return r.conclude(leader, tie+", "+r.title(leader)+" wins the runoff")
}

// backers counts the members that have a seat's move.
func (r Round) backers(seat int) (count int) {
	for other := range r.Seats {
		if r.move(other) == r.move(seat) {
			count++
		}
	}
	return count
}

// earlierSupport sums the members' earlier choices of a seat's move.
func (r Round) earlierSupport(seat int) (support float64) {
	for other := range r.Seats {
		worth := 1.0
		for _, move := range r.Seats[other].Earlier {
			if worth *= fading; move == r.move(seat) && r.hasMove(other) {
				support += worth
			}
		}
	}
	return support
}
