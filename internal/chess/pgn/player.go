package pgn

import (
	"slices"
	"strings"
	"unicode"

	"github.com/quorum/quorum/internal/chess/board"
)

// PlayedBy reports whether a player has a side, as [Plays] tells it.
func (g *Game) PlayedBy(player string, side board.Color) bool {
	return Plays(player, g.Tag(side.String()), g.Tag(side.Other().String()))
}

// Plays reports whether one side's name has all the words of a player's, in any case and order.
// An opponent whose name is just those words has the better claim. An empty name is everyone's.
func Plays(player, name, opponent string) bool {
	if player == "" {
		return true
	}
	wanted, own, other := nameWords(player), nameWords(name), nameWords(opponent)
	lacks := slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(own, word) })
	return slices.Equal(own, wanted) || !lacks && !slices.Equal(other, wanted)
}

func nameWords(name string) []string {
	return slices.Sorted(strings.FieldsFuncSeq(strings.ToLower(name), func(char rune) bool {
		return unicode.IsSpace(char) || char == ',' || char == '.'
	}))
}
