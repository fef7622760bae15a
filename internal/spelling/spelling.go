// Package spelling finds the name that a user most likely meant.
package spelling

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	// lettersPerSlip sets the patience: one slip in this many letters, and one more, is still a typo.
	lettersPerSlip = 3
	// longestName bounds the work: nothing longer is anyone's attempt at a name.
	longestName = 256
)

// Nearest returns the name that word is closest to, in any case, if it is close enough to be a typo.
func Nearest[S ~string](word string, names []S) (nearest S, ok bool) {
	if len(word) > longestName {
		return "", false
	}
	word = strings.ToLower(word)
	fewest := len(word)/lettersPerSlip + 1
	for _, name := range names {
		slips := levenshtein.ComputeDistance(word, strings.ToLower(string(name)))
		if slips < fewest || (slips == fewest && !ok) {
			nearest, fewest, ok = name, slips, true
		}
	}
	return nearest, ok
}

// Advice ends a message about an unknown word: with the nearest name, or else with all of them.
func Advice[S ~string](word string, names []S) string {
	if nearest, ok := Nearest(word, names); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	list := make([]string, len(names))
	for i, name := range names {
		list[i] = string(name)
	}
	return "choose from " + strings.Join(list, ", ")
}
