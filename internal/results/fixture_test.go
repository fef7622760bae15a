package results

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/stats"
)

// fixture was written by a real match, with a committee, a null test and forfeits.
const fixture = "testdata/v1.jsonl"

// ponderFixture was written by a real match in which both sides pondered.
const ponderFixture = "testdata/v1-ponder.jsonl"

func TestVersion1IsRead(t *testing.T) {
	matches, err := Merge(fixture)
	must(t, err)
	m := matches[0]
	if got := m.Conditions.A.Limits.String() + "; " + m.Conditions.B.Limits.String(); got != "tc 40/0.05+0.001; 500 ms a move, 3000 nodes, depth 4" {
		t.Errorf("the limits are %s", got)
	}
	if m.Main.Pairs != (stats.Pairs{0: 2}) || m.Null.Pairs != (stats.Pairs{2: 2}) {
		t.Errorf("the pairs are %v, and those of the null test %v", m.Main.Pairs, m.Null.Pairs)
	}
	if a := m.Main.A; a.Forfeits[Time] != 4 || a.Moves != 34 || a.Splits != 16 || a.Member("ethereal").Followed != 26 {
		t.Errorf("side A is %+v", a)
	}
}

func TestPonderingIsRead(t *testing.T) {
	matches, err := Merge(ponderFixture)
	must(t, err)
	if m := matches[0]; !m.Conditions.B.Ponder || m.Main.A.Ponders != 150 || m.Main.A.PonderHits != 65 {
		t.Errorf("got %+v", m)
	}
}

func TestVersion1IsWritten(t *testing.T) {
	for _, path := range []string{fixture, ponderFixture} {
		wantRewritten(t, path)
	}
}

func wantRewritten(t *testing.T, fixture string) {
	t.Helper()
	matches, err := Merge(fixture)
	must(t, err)
	path := tempFile(t, "")
	store, err := Open(matches[0].Conditions, path, "")
	must(t, err)
	want := strings.ReplaceAll(content(t, fixture), "\r", "")
	_, pairs, _ := strings.Cut(want, "\n")
	for line := range strings.Lines(pairs) {
		var pair Pair
		must(t, json.Unmarshal([]byte(line), &pair))
		must(t, store.Record(pair, nil))
	}
	must(t, store.Close())
	if got := content(t, path); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
