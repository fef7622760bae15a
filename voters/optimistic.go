package voters

// optimistic plays the move whose proposer rates it best. A ballot without a score ranks last.
type optimistic struct{ singleRound }

func (optimistic) Decide(r Round) Decision {
	scored := func(seat int) bool { return r.hasMove(seat) && r.Seats[seat].Ballot.Score != nil }
	expected := func(seat int) float64 { return r.Seats[seat].Ballot.Expected }

	leader, reason := r.best(scored, expected), ""
	if leader != nobody {
		reason = r.title(leader) + " expects most, " + percent(expected(leader))
	} else if leader = r.first(r.hasMove); leader != nobody {
		reason = "nobody has a score, " + r.title(leader) + " decides"
	}
	return r.conclude(leader, reason)
}
