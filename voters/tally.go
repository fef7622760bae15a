package voters

import "github.com/quorum/quorum/plugins/engine"

// A tally plays the move with most votes behind it. Votes are whole numbers,
// so that a sum is exact whatever the order of its terms.
type tally struct {
	// votes is the number of votes that a seat casts.
	votes func(*Seat) int64
	// explain gives the reason for the win of a move over its closest rival.
	explain func(r Round, winner, rival bloc) engine.Reason
}

// A bloc is a set of seats that back, or could back, one move.
type bloc struct {
	// head is the seat of highest rank, or nobody in an empty bloc.
	head  int
	seats int
	votes int64
}

var emptyBloc = bloc{head: nobody}

func (t tally) decide(r Round) Decision {
	winner, rival := t.topTwo(r, func(seat int) bool { return r.hasMove(seat) && !r.pending(seat) })

	// The worst that can befall the winner is that all who are still thinking join its closest
	// rival. Every rival with as many votes is as close, but ranks lower, so gains no more.
	threat := rival
	for seat := range r.Seats {
		if r.pending(seat) {
			threat = t.join(r, threat, seat)
		}
	}

	switch {
	case winner.seats == 0 && threat.seats == 0:
		return noMoves
	case r.beats(winner, threat):
		return Decision{Action: Play, Leader: winner.head, Reason: t.explain(r, winner, rival)}
	default:
		leader, _ := t.topTwo(r, r.hasMove)
		return Decision{Action: Wait, Leader: leader.head}
	}
}

// topTwo returns the two strongest blocs among the seats that count.
// Committees are small: comparing every pair of seats is cheaper than a map.
func (t tally) topTwo(r Round, counts func(seat int) bool) (first, second bloc) {
	first, second = emptyBloc, emptyBloc
	for seat := range r.Seats {
		if !counts(seat) {
			continue
		}
		backers := emptyBloc
		for other := range r.Seats {
			if r.Seats[other].Ballot.Move == r.Seats[seat].Ballot.Move && counts(other) {
				backers = t.join(r, backers, other)
			}
		}
		switch {
		case backers.head != seat: // each bloc is entered once, by its head
		case r.beats(backers, first):
			first, second = backers, first
		case r.beats(backers, second):
			second = backers
		}
	}
	return first, second
}

func (t tally) join(r Round, b bloc, seat int) bloc {
	if r.outranks(seat, b.head) {
		b.head = seat
	}
	b.seats++
	b.votes += t.votes(&r.Seats[seat])
	return b
}

func (r Round) beats(a, b bloc) bool {
	if a.votes != b.votes {
		return a.votes > b.votes
	}
	return r.outranks(a.head, b.head)
}
