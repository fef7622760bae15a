package voters

import (
	"math"

	"github.com/quorum/quorum/plugins/engine"
)

// deepestBase is what every ballot counts for beyond its lead over the lowest, in centipawns of
// the default scale. The larger it is, the more depth and numbers count beside the score.
var deepestBase = Setting{Key: "base", Default: 50, Min: 1, Max: 10_000}

// deepest has each member add (its score - the lowest score + a base) x its depth to its move,
// and plays the move with the greatest sum. The shortest mate wins outright. Depths compare only
// among copies of one engine, so it is for those.
type deepest struct {
	singleRound
	base float64
}

func newDeepest(s Settings) Voter { return deepest{base: s.value(deepestBase)} }

func (d deepest) Decide(r Round) Decision {
	scored := func(seat int) bool { return r.hasMove(seat) && r.Seats[seat].Ballot.Score != nil }
	expected := func(seat int) float64 { return r.Seats[seat].Ballot.Expected }
	highest := r.best(scored, expected)
	switch {
	case len(r.proposals()) <= 1 && highest != nobody:
		return r.conclude(r.best(scored, r.depth), allAgree)
	case highest == nobody:
		return optimistic{}.Decide(r)
	}
	if score := r.Seats[highest].Ballot.Score; score.Mate && score.Value > 0 {
		reason := r.because(ShortestMate, highest)
		reason.Mate = score.Value
		return r.conclude(highest, reason)
	}

	lowest := centipawns(expected(r.best(scored, func(seat int) float64 { return -expected(seat) })))
	var total float64
	votes := make([]float64, len(r.Seats)) // for each seat's move
	for voter := range r.Seats {
		if !scored(voter) {
			continue
		}
		vote := (centipawns(expected(voter)) - lowest + d.base) * r.depth(voter)
		total += vote
		for seat := range r.Seats {
			if r.move(seat) == r.move(voter) {
				votes[seat] += vote
			}
		}
	}
	winner := r.best(scored, func(seat int) float64 { return votes[seat] })
	backs := func(seat int) bool { return scored(seat) && r.move(seat) == r.move(winner) }
	return r.conclude(r.best(backs, r.depth), engine.Reason{Rule: MostDepth, Share: math.Floor(100*votes[winner]/total) / 100})
}

func (r Round) depth(seat int) float64 {
	return float64(max(r.Seats[seat].Ballot.Depth, 1))
}
