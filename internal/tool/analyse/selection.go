package analyse

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/chess/board"
)

// Selection narrows an analysis. Its zero value takes everything.
type Selection struct {
	Games Ranges
	// FromMove is the number of the first move to analyse.
	FromMove int
	// Player takes only the games of a player, and judges only that player's moves.
	Player string
}

// check refuses a selection that means nothing for a source.
func (s Selection) check(source *source) error {
	switch {
	case source.unrelated && (len(s.Games) > 0 || s.FromMove > 0 || s.Player != ""):
		return UsageError("--games, --from-move and --player choose among games, and these are single positions")
	case source.voted && s.Player != "":
		return UsageError("--player: a vote log names no players")
	default:
		return nil
	}
}

// apply marks what is wanted of the game at a place in its file, and reports whether the game is wanted at all.
func (s Selection) apply(place int, game *review.Game) bool {
	sides := []bool{board.White: s.plays(game, board.White), board.Black: s.plays(game, board.Black)}
	for _, p := range game.Positions {
		p.Wanted = p.Path == nil || p.Board().FullmoveNumber() >= s.FromMove
		p.Judged = p.Wanted && game.Record != nil && p.Played != "" && sides[p.Board().SideToMove()]
	}
	return s.Games.has(place) && slices.Contains(sides, true)
}

// plays reports whether the player has a side: whether its name has all the words of the player's, in
// any case and order. An opponent whose name is just those words has the better claim.
func (s Selection) plays(game *review.Game, side board.Color) bool {
	if s.Player == "" {
		return true
	}
	wanted, own, other := nameWords(s.Player), nameWords(game.Tag(side.String())), nameWords(game.Tag(side.Other().String()))
	lacks := slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(own, word) })
	return slices.Equal(own, wanted) || !lacks && !slices.Equal(other, wanted)
}

func nameWords(name string) []string {
	return slices.Sorted(strings.FieldsFuncSeq(strings.ToLower(name), func(char rune) bool {
		return unicode.IsSpace(char) || char == ',' || char == '.'
	}))
}

// Ranges are places in a file, counted from 1. None means all.
type Ranges []struct{ first, last int }

var rangeSyntax = regexp.MustCompile(`^\s*(\d*)\s*([-–]?)\s*(\d*)\s*$`)

// Add reads ranges such as "3", "3-7" or "1,4-".
func (r *Ranges) Add(text string) error {
	for part := range strings.SplitSeq(text, ",") {
		words := rangeSyntax.FindStringSubmatch(part)
		if words == nil || words[1]+words[3] == "" || words[2] == "" && words[3] != "" {
			return errRange
		}
		if words[2] == "" {
			words[3] = words[1]
		}
		first, last := bound(words[1], 1), bound(words[3], math.MaxInt)
		if first < 1 || last < first {
			return errRange
		}
		*r = append(*r, struct{ first, last int }{first, last})
	}
	return nil
}

var errRange = errors.New("want numbers from 1 and rising ranges, such as 3, 3-7 or 1,4-")

// bound reads one end of a range. A number too large for an int is past any file's end, as the largest is.
func bound(digits string, open int) int {
	if digits == "" {
		return open
	}
	number, _ := strconv.Atoi(digits)
	return number
}

func (r Ranges) has(place int) bool {
	for _, span := range r {
		if span.first <= place && place <= span.last {
			return true
		}
	}
	return len(r) == 0
}

// endBefore reports whether no place from this one on is wanted.
func (r Ranges) endBefore(place int) bool {
	for _, span := range r {
		if place <= span.last {
			return false
		}
	}
	return len(r) > 0
}
