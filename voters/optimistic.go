package voters

// optimistic plays the move whose proposer rates it best. A ballot without a score ranks last.
type optimistic struct{ singleRound }

func (optimistic) Decide(r Round) Decision {
	scored := func(seat int) bool { return r.hasMove(seat) && r.Seats[seat].Ballot.Score != nil }
	expected := func(seat int) float64 { return r.Seats[seat].Ballot.Expected }

	leader := r.best(scored, expected)
	if leader == nobody {
		return r.conclude(r.first(r.hasMove), r.because(NoScores, r.first(r.hasMove)))
	}
	reason := r.because(ExpectsMost, leader)
	reason.Expected = expected(leader)
	return r.conclude(leader, reason)
}
