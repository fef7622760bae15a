package store

import (
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/chess/pgn"
)

// merge gives a game the tags, comments, glyphs and variations that only another export of it has.
func merge(game, other *pgn.Game) {
	for _, tag := range other.Tags {
		if game.Tag(tag.Name) == "" {
			game.Tags = append(slices.DeleteFunc(game.Tags, func(own pgn.Tag) bool { return own.Name == tag.Name }), tag)
		}
	}
	game.Comments, game.Moves = mergeComments(game.Comments, other.Comments), mergeLines(game.Moves, other.Moves)
}

// mergeLines merges two lines that begin with the same move. Where they part, the second becomes a variation.
func mergeLines(line, other []pgn.Move) []pgn.Move {
	for i, theirs := range other {
		if i == len(line) {
			return append(line, other[i:]...)
		}
		own := &line[i]
		if own.Move != theirs.Move {
			addVariation(own, pgn.Variation{Moves: other[i:]})
			break
		}
		if own.Comments = mergeComments(own.Comments, theirs.Comments); len(own.NAGs) == 0 {
			own.NAGs = theirs.NAGs
		}
		for _, variation := range theirs.Variations {
			addVariation(own, variation)
		}
	}
	return line
}

func addVariation(move *pgn.Move, variation pgn.Variation) {
	for i, own := range move.Variations {
		if len(own.Moves) > 0 && len(variation.Moves) > 0 && own.Moves[0].Move == variation.Moves[0].Move {
			move.Variations[i].Moves = mergeLines(own.Moves, variation.Moves)
			return
		}
	}
	if len(variation.Moves) > 0 {
		move.Variations = append(move.Variations, variation)
	}
}

func mergeComments(own, other []string) []string {
	words := func(comments []string) string { return strings.Join(strings.Fields(strings.Join(comments, " ")), " ") }
	switch {
	case strings.Contains(words(own), words(other)):
		return own
	case strings.Contains(words(other), words(own)):
		return other
	default:
		return slices.Concat(own, other)
	}
}
