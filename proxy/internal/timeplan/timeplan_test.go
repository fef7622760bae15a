package timeplan_test

import (
	"flag"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy/internal/timeplan"
)

func TestNoClockIsEverRunDown(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	const leastDeadline = 5 * time.Millisecond
	rapid.Check(t, func(t *rapid.T) {
		milliseconds := func(name string, most int) time.Duration {
			return time.Duration(rapid.IntRange(0, most).Draw(t, name)) * time.Millisecond
		}
		left := milliseconds("left", 1e7)
		move := timeplan.Move{
			Limits:   engine.Limits{WhiteTime: &left, WhiteInc: new(milliseconds("increment", 1e5)), MovesToGo: new(rapid.IntRange(0, 50).Draw(t, "moves"))},
			Overhead: milliseconds("overhead", 5000), OneSearch: rapid.Bool().Draw(t, "one search"), Typical: rapid.Float64Range(0.2, 1).Draw(t, "typical"),
		}
		first := timeplan.New(move)
		for _, plan := range []timeplan.Plan{first, first.Rest(milliseconds("spent", 1e4))} {
			if plan.Budget < timeplan.LeastTime || plan.Budget > plan.Deadline || plan.Deadline > max(left-move.Overhead, leastDeadline) {
				t.Fatalf("%+v gives %+v", move, plan)
			}
		}
	})
}
