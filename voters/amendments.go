package voters

import (
	"github.com/quorum/quorum/plugins/engine"
)

// TrustMates amends a policy: when the round would end or go on to questions, the shortest
// forced mate that any member has reported is played. A member that is still thinking counts
// with its latest line, so the order in which members answer can change the move.
func TrustMates(voter Voter) Voter { return mateTruster{voter} }

type mateTruster struct{ Voter }

func (m mateTruster) Decide(r Round) Decision {
	decision := m.Voter.Decide(r)
	mates := func(seat int) bool { return r.hasMove(seat) && r.mateBy(r.move(seat)) > 0 }
	finder := r.best(mates, func(seat int) float64 { return -float64(r.mateBy(r.move(seat))) })
	switch {
	case finder == nobody:
		return decision
	case decision.Action == Wait:
		return Decision{Action: Wait, Leader: finder}
	case decision.Action == Play && decision.MoveIn(r) == r.move(finder):
		return decision
	default:
		return Decision{Action: Play, Leader: finder, Reason: engine.Reason{Rule: TrustedMate, Mate: r.mateBy(r.move(finder))}}
	}
}

// mateBy returns the length of the shortest mate that anyone has reported for a move, or zero.
func (r Round) mateBy(move engine.Move) (moves int) {
	consider := func(about engine.Move, score *engine.Score) {
		if about == move && score != nil && score.Mate && score.Value > 0 && (moves == 0 || score.Value < moves) {
			moves = score.Value
		}
	}
	for seat := range r.Seats {
		ballot := &r.Seats[seat].Ballot
		consider(ballot.Move, ballot.Score)
		for _, verdict := range ballot.Verdicts {
			consider(verdict.Move, verdict.Score)
		}
	}
	return moves
}

// HearAll amends a policy so that no member is cut short, for those who want every opinion.
func HearAll(voter Voter) Voter { return hearer{voter} }

type hearer struct{ Voter }

func (h hearer) Decide(r Round) Decision {
	decision := h.Voter.Decide(r)
	if r.anyPending() {
		return Decision{Action: Wait, Leader: decision.Leader}
	}
	return decision
}
