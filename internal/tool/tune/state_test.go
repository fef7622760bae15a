package tune

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// fixture was written by a real run of the native engine.
const fixture = "testdata/v1.jsonl"

func TestVersion1IsReadAndWritten(t *testing.T) {
	text := content(t, fixture)
	first, rest, _ := strings.Cut(text, "\n")
	var head header
	must(t, json.Unmarshal([]byte(first), &head))
	parameters := []parameter{{"FutilityMargin", whole, 62, 30, 200, 18, 0.008}, {"RazorMargin", whole, 190, 80, 500, 50, 0.008}}
	open := func(path string, pairs int) *state {
		s, err := openState(path, pairs, parameters, head.Conditions)
		must(t, err)
		must(t, s.file.Close())
		return s
	}

	fresh := filepath.Join(t.TempDir(), "fresh")
	values := open(fresh, 4).values
	if got := content(t, fresh); got != first+"\n" {
		t.Errorf("the header is now %s", got)
	}

	resumed := open(write(t, filepath.Join(t.TempDir(), "resumed"), text), 99)
	for line := range strings.Lines(rest) {
		var r record
		must(t, json.Unmarshal([]byte(line), &r))
		if again, _ := json.Marshal(r); string(again)+"\n" != line {
			t.Errorf("a record is now %s", again)
		}
		values = resumed.moved(values, r.Pair, r.Lead)
	}
	if diff := cmp.Diff(values, resumed.values, cmpopts.EquateApprox(1e-9, 0)); diff != "" || resumed.games() != 8 || values[0] == 62 {
		t.Errorf("after %d games the values are %v, and their results now give %v", resumed.games(), resumed.values, values)
	}
}
