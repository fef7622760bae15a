package voters_test

import (
	"testing"

	"github.com/quorum/quorum/voters"
)

func TestDeepest(t *testing.T) {
	for _, c := range []struct {
		ballots string
		depths  []int
		leader  int
		want    string
	}{
		{"e4:10; d4:20", []int{10, 10}, 1, "play d4: 54% of the votes"},
		{"e4:10; d4:20", []int{13, 10}, 0, "play e4: 52% of the votes"},
		{"e4:10; d4:10", []int{10, 10}, 0, "play e4: 50% of the votes"},
		{"e4:40; d4:10; d4:10", []int{10, 10, 11}, 2, "play d4: 56% of the votes"},
		{"e4:10; e4:5", []int{10, 11}, 1, "play e4: all agree"},
		{"e4:900; e4:900; d4:#7", []int{30, 30, 5}, 2, "play d4: C mates in 7"},
		{"e4:#-2; d4:#-9", []int{10, 10}, 1, "play d4: 86% of the votes"},
		{"e4; d4:-300", []int{30, 1}, 1, "play d4: 100% of the votes"},
		{"e4; d4", []int{1, 30}, 0, "play e4: nobody has a score, the master decides"},
	} {
		round := voters.Round{Seats: scored(c.ballots)}
		for i, depth := range c.depths {
			round.Seats[i].Ballot.Depth = depth
		}
		decision := voters.New(voters.Deepest, nil).Decide(round)
		if got := tell(round, decision); got != c.want || decision.Leader != c.leader {
			t.Errorf("%s at depths %v: seat %d, %q; want seat %d, %q", c.ballots, c.depths, decision.Leader, got, c.leader, c.want)
		}
	}
}
