package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/stats"
)

func TestAWorkerWhoseResultsDifferIsPointedOut(t *testing.T) {
	level, lucky, lopsided := stats.Pairs{5, 20, 50, 20, 5}, stats.Pairs{2, 16, 50, 24, 8}, stats.Pairs{0, 2, 10, 20, 8}
	for _, c := range []struct {
		workers []stats.Pairs
		want    string
	}{
		{[]stats.Pairs{level, level, lucky}, ""},
		{[]stats.Pairs{level, {4: 5}}, ""},
		{[]stats.Pairs{level, lopsided, level}, "b"},
		{[]stats.Pairs{level, lopsided}, "b"},
	} {
		match := &results.Match{Main: results.Tally{Workers: map[string]results.WorkerTally{}}}
		for i, pairs := range c.workers {
			match.Main.Workers[string(rune('a'+i))] = results.WorkerTally{Pairs: pairs}
			for score, count := range pairs {
				match.Main.Pairs[score] += count
			}
		}
		got, workers := "", newReport(match).Workers
		if i := slices.IndexFunc(workers, func(w worker) bool { return w.Differs }); i >= 0 {
			got = workers[i].Name
		}
		var text strings.Builder
		err := Text(&text, match)
		if warned := strings.Contains(text.String(), "worker b differ from the rest"); err != nil || got != c.want || warned != (got != "") || len(workers) != len(c.workers) {
			t.Errorf("%v: got %q, want %q, in\n%s", c.workers, got, c.want, &text)
		}
	}
}
