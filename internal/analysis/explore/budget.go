package explore

import (
	"iter"
	"math"
	"time"
)

// Endless is the budget of work that goes on until it is stopped.
const Endless time.Duration = math.MaxInt64

const (
	// A budget is spent in rounds, each growth times as long as the last, so that an answer is never
	// far off. The first takes at least shortestRound if it can, and they stop growing at longestRound.
	shortestRound = time.Second
	longestRound  = 20 * time.Minute
	growth        = 6
	// A step's effort is the geometric mean of its round's length and effortBase, so that as time grows
	// the tree gets both more positions and better searches.
	effortBase  = 400 * time.Microsecond
	leastEffort = 10 * time.Millisecond
)

// rounds yields the length of each round, until the time left is too short to better the last one's answer.
func rounds(left func() time.Duration) iter.Seq[time.Duration] {
	return func(yield func(time.Duration) bool) {
		for length := firstRound(left()); left() > leastEffort; length = min(growth*length, longestRound) {
			if left() < 2*length {
				length = left()
			}
			if !yield(length) || left() <= length/growth {
				return
			}
		}
	}
}

// firstRound returns the length from which growing rounds come to fill a budget.
func firstRound(budget time.Duration) time.Duration {
	length := min(budget, longestRound)
	for length/growth >= shortestRound {
		length /= growth
	}
	return length
}

func stepEffort(round time.Duration) time.Duration {
	return max(time.Duration(math.Sqrt(float64(round)*float64(effortBase))), leastEffort)
}
