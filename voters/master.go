package voters

import "github.com/quorum/quorum/plugins/engine"

// master lets the first member in rank that does not abstain decide. The others only advise.
type master struct{ singleRound }

func (master) Decide(r Round) Decision {
	decider := r.first(func(seat int) bool { return r.hasMove(seat) || r.pending(seat) })
	switch {
	case decider == nobody:
		return noMoves
	case r.pending(decider):
		return Decision{Action: Wait, Leader: r.first(r.hasMove)}
	case decider == r.Master:
		return Decision{Action: Play, Leader: decider, Reason: engine.Reason{Rule: MasterDecides}}
	default:
		return Decision{Action: Play, Leader: decider, Reason: r.because(NextInRank, decider)}
	}
}
