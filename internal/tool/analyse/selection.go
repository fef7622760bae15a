package analyse

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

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

// check refuses a selection that means nothing for an input.
func (s Selection) check(input kind) error {
	switch {
	case input == singlePositions && (len(s.Games) > 0 || s.FromMove > 0 || s.Player != ""):
		return UsageError("--games, --from-move and --player choose among games, and these are single positions")
	case input == loggedVotes && s.Player != "":
		return UsageError("--player: a vote log names no players")
	default:
		return nil
	}
}

// apply marks what is wanted of the game at a place in the input, and reports whether the game is wanted at all.
func (s Selection) apply(place int, game *review.Game) bool {
	return s.Games.has(place) && game.Want(s.FromMove, s.Player)
}

// side returns the player's side in a game from PGN, if the player has just one.
func (s Selection) side(game *review.Game) (side board.Color, known bool) {
	white, black := game.Record.PlayedBy(s.Player, board.White), game.Record.PlayedBy(s.Player, board.Black)
	if black {
		return board.Black, !white
	}
	return board.White, white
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
