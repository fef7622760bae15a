package search

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// OpenBench takes the file as it is, so it holds nothing but parameters.
func TestParameterLinesAgreeWithTheTable(t *testing.T) {
	text, err := os.ReadFile("../../params.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		agrees := func(row Tunable) bool {
			return strings.HasPrefix(line, fmt.Sprintf("%s, int, %d, %d, %d, ", row.Name, row.Default, row.Min, row.Max))
		}
		if !slices.ContainsFunc(Tunables(), agrees) {
			t.Errorf("Tuning has no row with the name, default and range of %q", line)
		}
	}
}
