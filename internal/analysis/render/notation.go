// Package render puts analysis into words, tables and JSON. It decides nothing.
//
// Moves are in SAN and scores are from White's side. In a game whose rules are unknown there is no
// board, so moves stay as they are and scores are the mover's.
package render

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// Score writes a score of the side to move in a position, as +0.35, #-3 or "White wins".
func Score(at *board.Position, score analysis.Score) string {
	switch score = score.ForWhite(at); score {
	case analysis.TableWin:
		return "White wins"
	case -analysis.TableWin:
		return "Black wins"
	default:
		return score.UCI().String()
	}
}

// SAN writes legal moves.
func SAN(at board.Position, moves ...board.Move) (words []string) {
	for _, move := range moves {
		words = append(words, at.SAN(move))
		at.Play(move)
	}
	return words
}

// Moves writes legal moves with their numbers, as "12...Nf6 13.e5".
func Moves(at board.Position, moves ...board.Move) string {
	words := SAN(at, moves...)
	for i, move := range moves {
		if i == 0 || at.SideToMove() == board.White {
			words[i] = pgn.MoveNumber(&at) + words[i]
		}
		at.Play(move)
	}
	return strings.Join(words, " ")
}

// OneLine keeps text from a file from steering a terminal.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(char rune) bool { return unicode.IsControl(char) || unicode.IsSpace(char) }), " ")
}

// List joins names, as "a, b and c".
func List(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// capital begins a word of ASCII with a capital.
func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// percent writes a share of people.
func percent(share float64) string {
	if 100*share < 1 {
		return "under 1%"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// Round keeps so many decimals.
func Round(value float64, decimals int) float64 {
	steps := math.Pow10(decimals)
	return math.Round(value*steps) / steps
}
