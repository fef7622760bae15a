package voters

import (
	"fmt"
	"slices"
)

// deliberations holds each round's share of the time.
var deliberations = [...]float64{0.2, 0.3, 0.5}

// fading is what a ballot counts for, beside the same member's next one.
const fading = 0.5

// deliberate spends time where the master lacks support. After a short round the master's move is
// played if most members share it; if not, all think again for longer. In the last round earlier
// ballots count too, since a move that a member has held all along is sounder than a late whim.
type deliberate struct{}

func (deliberate) Pace() Pace { return Pace{First: deliberations[0], Typical: 0.45} }

func (deliberate) Decide(r Round) Decision {
	if chief, backers := r.endorsed(); chief != nobody {
		return Decision{Action: Play, Leader: chief, Reason: fmt.Sprintf("%d of %d agree in round %d", backers, len(r.Seats), r.Asked+1)}
	}

	ifCutShort := r
	ifCutShort.TimeUp = true
	leader, _ := ifCutShort.endorsed()
	if leader == nobody {
		leader = r.best(r.hasMove, r.support)
	}
	if next := r.Asked + 1; leader != nobody && next < len(deliberations) && r.mayAsk(r.Asked) {
		ask := Decision{Action: Ask, Leader: leader, Share: deliberations[next]}
		for seat := range r.Seats {
			if r.hasMove(seat) {
				ask.Questions = append(ask.Questions, Question{Seat: seat})
			}
		}
		return ask
	}
	return r.conclude(leader, fmt.Sprintf("most support by round %d", r.Asked+1))
}

// endorsed returns the master, or whoever stands in for it, if most members have settled on
// its move, and how many have. Otherwise it returns nobody.
func (r Round) endorsed() (chief, backers int) {
	present := func(seat int) bool { return r.hasMove(seat) || r.pending(seat) }
	if chief = r.first(present); chief != nobody && !r.pending(chief) {
		backers = r.number(func(seat int) bool { return !r.pending(seat) && r.move(seat) == r.move(chief) })
	}
	if 2*backers <= r.number(present) {
		return nobody, 0
	}
	return chief, backers
}

// support sums the weight of every ballot for a seat's move, present and past.
func (r Round) support(seat int) float64 {
	var votes int64
	for i := range r.Seats {
		worth := weightInVotes(&r.Seats[i])
		if r.move(i) == r.move(seat) {
			votes += worth
		}
		for _, move := range slices.Backward(r.Seats[i].Earlier) {
			if worth = int64(fading * float64(worth)); move == r.move(seat) {
				votes += worth
			}
		}
	}
	return float64(votes)
}

// number counts the seats that qualify.
func (r Round) number(qualifies func(seat int) bool) (n int) {
	for seat := range r.Seats {
		if qualifies(seat) {
			n++
		}
	}
	return n
}
