package explore

import (
	"fmt"
	"testing"
	"time"
)

func TestRoundsGrowToFillTheBudget(t *testing.T) {
	const mostRounds = 6
	for budget, want := range map[time.Duration]string{
		time.Millisecond:        "[]",
		1500 * time.Millisecond: "[1.5s]",
		12 * time.Second:        "[2s 10s]",
		72 * time.Second:        "[2s 12s 58s]",
		Endless:                 "[5.6s 33.3s 3m20s 20m0s 20m0s 20m0s]",
	} {
		var got []time.Duration
		left := budget
		for length := range rounds(func() time.Duration { return left }) {
			left -= length
			if got = append(got, length.Round(100*time.Millisecond)); len(got) == mostRounds {
				break
			}
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%v is spent as %v, want %s", budget, got, want)
		}
	}
}
