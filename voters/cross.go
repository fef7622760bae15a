package voters

import "github.com/quorum/quorum/plugins/engine"

// crossFirst is the share of the time for the first ballots.
const crossFirst = 0.4

// cross has every member score every proposal when they differ, and plays the one with the best
// weighted verdict. A member's own move is examined like the rest, so that all are judged alike.
type cross struct{}

func (cross) Pace() Pace { return Pace{First: crossFirst, Typical: 0.8} }

func (cross) Decide(r Round) Decision {
	proposals := r.proposals()
	if len(proposals) <= 1 {
		return r.conclude(r.first(r.hasMove), allAgree)
	}

	leader, reason := r.heaviest(r.hasMove), engine.Reason{Rule: Unexamined}
	if panel := r.panel(proposals, r.verdict); len(panel) > 0 {
		verdict := func(seat int) float64 { return r.mean(panel, r.move(seat), r.verdict) }
		leader = r.best(r.hasMove, verdict)
		rival := r.best(func(seat int) bool { return r.hasMove(seat) && r.move(seat) != r.move(leader) }, verdict)
		reason = engine.Reason{Rule: Examined, Expected: verdict(leader), Rival: verdict(rival), Move: r.move(rival)}
	}
	if !r.mayAsk(0) {
		return r.conclude(leader, reason)
	}

	ask := Decision{Action: Ask, Leader: leader, Share: 1 - crossFirst}
	for seat := range r.Seats {
		for _, move := range proposals {
			if r.hasMove(seat) {
				ask.Questions = append(ask.Questions, Question{Seat: seat, Move: move})
			}
		}
	}
	return ask
}
