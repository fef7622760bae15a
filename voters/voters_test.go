package voters_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// seats reads one word for each of the members A, B, C...: its move, or "-" for none,
// then "?" if it is still thinking, then "*" and its weight unless that is 1.
func seats(text string) []voters.Seat {
	var seats []voters.Seat
	for i, word := range strings.Fields(text) {
		seat := voters.Seat{Weight: 1}
		word, weight, weighted := strings.Cut(word, "*")
		if weighted {
			seat.Weight, _ = strconv.ParseFloat(weight, 64)
		}
		word, seat.Thinking = strings.CutSuffix(word, "?")
		seat.Ballot = engine.Ballot{Member: string(rune('A' + i)), Move: engine.Move(strings.Trim(word, "-"))}
		seats = append(seats, seat)
	}
	return seats
}

func TestDecide(t *testing.T) {
	const waits = ""
	tests := []struct {
		policy voters.Name
		seats  string
		master int
		timeUp bool
		leader int
		reason string
	}{
		{voters.Majority, "e4", 0, false, 0, "the only member"},
		{voters.Majority, "-? e4 e4", 0, false, 1, "2 of 3 agree"},
		{voters.Majority, "e4? e4 e4", 0, false, 1, "2 of 3 agree"},
		{voters.Majority, "e4 d4 -?", 0, false, 0, waits},
		{voters.Majority, "e4 d4 d4?", 0, false, 1, waits},
		{voters.Majority, "e4 d4 d4?", 0, true, 1, "2 of 3 agree"},
		{voters.Majority, "e4 d4 c4", 2, false, 2, "all differ, the master decides"},
		{voters.Majority, "e4 d4 -", 2, false, 0, "all differ, A decides"},
		{voters.Majority, "-? e4", 1, false, 1, "the master cannot be outvoted"},
		{voters.Majority, "e4 -?", 1, false, 0, waits},
		{voters.Majority, "e4 d4 d4 e4", 2, false, 2, "2 against 2, the master decides"},
		{voters.Majority, "e4 e4 -? -?", 0, false, 0, "2 of 4 agree"},
		{voters.Majority, "e4 e4 -? -?", 3, false, 0, waits},
		{voters.Majority, "e4*9 d4 d4", 0, false, 1, "2 of 3 agree"},
		{voters.Majority, "-? -", 0, false, -1, waits},
		{voters.Majority, "-? -", 0, true, -1, "nobody has a move"},

		{voters.Master, "d4 d4 e4", 2, false, 2, "the master decides"},
		{voters.Master, "d4 d4 -?", 2, false, 0, waits},
		{voters.Master, "d4 d4 e4?", 2, false, 2, waits},
		{voters.Master, "d4 c4 -?", 2, true, 0, "the master has no move, A decides"},
		{voters.Master, "-? - c4", 1, false, 2, waits},
		{voters.Master, "- -", 0, false, -1, "nobody has a move"},

		{voters.Weighted, "-? -? e4*2.5", 0, false, 2, "weight 2.5 of 4.5"},
		{voters.Weighted, "-? -? e4*2", 0, false, 2, waits},
		{voters.Weighted, "d4 d4 e4*1.5", 2, false, 0, "weight 2 of 3.5"},
		{voters.Weighted, "d4*0.1 d4*0.2 e4*0.3", 2, false, 2, "tied at weight 0.3, the master decides"},
	}
	for _, test := range tests {
		want := voters.Decision{Action: voters.Play, Leader: test.leader}
		if test.reason == waits {
			want.Action = voters.Wait
		}
		got := voters.New(test.policy, nil).Decide(voters.Round{Seats: seats(test.seats), Master: test.master, TimeUp: test.timeUp})
		if want.Reason = got.Reason; !cmp.Equal(got, want) || voters.Words(got.Reason) != test.reason {
			t.Errorf("%s of %q, master %d, time up %t:\n got %+v\nwant %+v", test.policy, test.seats, test.master, test.timeUp, got, want)
		}
	}
}

func TestWaitingAllocatesNothing(t *testing.T) {
	round := voters.Round{Seats: seats("e4? d4 c4")}
	for _, name := range counting {
		voter := voters.New(name, nil)
		if n := testing.AllocsPerRun(10, func() { voter.Decide(round) }); n > 0 {
			t.Errorf("%s allocates %v times", name, n)
		}
	}
}

func BenchmarkDecide(b *testing.B) {
	round := voters.Round{Seats: seats("e2e4? d2d4 c2c4")}
	for _, name := range voters.Names() {
		voter := voters.New(name, nil)
		b.Run(string(name), func(b *testing.B) {
			for b.Loop() {
				voter.Decide(round)
			}
		})
	}
}
