package voters

import (
	"slices"

	"github.com/quorum/quorum/plugins/engine"
)

// allAgree is the reason of a policy that had no need to ask.
var allAgree = engine.Reason{Rule: AllAgree}

// conclude plays the leader's move, as soon as nobody is thinking.
func (r Round) conclude(leader int, reason engine.Reason) Decision {
	switch {
	case r.anyPending():
		return Decision{Action: Wait, Leader: leader}
	case leader == nobody:
		return noMoves
	default:
		return Decision{Action: Play, Leader: leader, Reason: reason}
	}
}

// mayAsk reports whether the voter has asked so many times, all have answered, and time is left.
func (r Round) mayAsk(asked int) bool {
	return r.Asked == asked && !r.TimeUp && !r.anyPending()
}

// proposals lists the members' different moves, in file order.
func (r Round) proposals() []engine.Move {
	var moves []engine.Move
	for seat := range r.Seats {
		if move := r.move(seat); move != engine.NoMove && !slices.Contains(moves, move) {
			moves = append(moves, move)
		}
	}
	return moves
}

func (r Round) move(seat int) engine.Move {
	return r.Seats[seat].Ballot.Move
}

// verdictOn returns what a member found of a move. It has no score unless the member was asked.
func (r Round) verdictOn(seat int, move engine.Move) engine.Evaluation {
	for _, verdict := range r.Seats[seat].Ballot.Verdicts {
		if verdict.Move == move {
			return verdict.Evaluation
		}
	}
	return engine.Evaluation{}
}

// verdict returns the result that a member expects of a move that it was asked about.
func (r Round) verdict(seat int, move engine.Move) (expected float64, given bool) {
	verdict := r.verdictOn(seat, move)
	return verdict.Expected, verdict.Score != nil
}

// An opinion is a number that a member may have for a move.
type opinion func(seat int, move engine.Move) (value float64, given bool)

// panel returns the members that have an opinion of every one of the moves. Those with gaps are
// left out, or a move would gain by being missed by a harsh judge.
func (r Round) panel(moves []engine.Move, of opinion) (seats []int) {
	for seat := range r.Seats {
		missing := func(move engine.Move) bool {
			_, given := of(seat, move)
			return !given
		}
		if r.hasMove(seat) && !slices.ContainsFunc(moves, missing) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// mean returns the weighted mean of a panel's opinions of a move. The panel is not empty.
func (r Round) mean(panel []int, move engine.Move, of opinion) float64 {
	var sum, weight float64
	for _, seat := range panel {
		value, _ := of(seat, move)
		sum, weight = sum+r.Seats[seat].Weight*value, weight+r.Seats[seat].Weight
	}
	return sum / weight
}

// heaviest returns the seat whose move has most weight behind it, among those that count.
func (r Round) heaviest(counts func(seat int) bool) int {
	leader, _ := tally{votes: weightInVotes}.topTwo(r, counts)
	return leader.head
}
