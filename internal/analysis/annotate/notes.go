package annotate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// Quorum's words in a PGN file stand in a note, "[Quorum: ...]", by which a later analysis knows
// them from the user's, even inside one comment. A note also claims the last arrow just before it,
// the glyph that it opens with, and the variation that it ends.
var (
	noteSyntax = regexp.MustCompile(`\[Quorum:\s*(\?[?!]?)?[^\]]*\]`)
	// arrowAndNote has Quorum's arrow, by itself or after the user's.
	arrowAndNote = regexp.MustCompile(`(?:\[%cal\s+G\w+\]|,G\w+(\]))\s*\[Quorum:[^\]]*\swas\s+better\s[^\]]*\]`)
	arrowsSyntax = regexp.MustCompile(`\[%cal\s+([^\]]*)\]`)
	nextSyntax   = regexp.MustCompile(`\[Quorum:\s+next\s[^\]]*\]`)
	evalSyntax   = regexp.MustCompile(`\[%eval\s[^\]]*\]`)
	// commandSyntax matches what a comment says to programs, such as a clock's reading.
	commandSyntax = regexp.MustCompile(`\[%\w+\s[^\]]*\]`)
	noteEscaper   = strings.NewReplacer("[", "(", "]", ")")

	// The first release wrote a comment of its own for each vote, and ended variations with a member's score.
	bareVote  = regexp.MustCompile(`^(?:Next:\s+)?Quorum\s+plays\s+\S+\s+by\s+\w+\s+\(`)
	bareScore = regexp.MustCompile(`\s(?:[+-]\d+\.\d\d|#-?\d+)/\d+$`)
)

var glyphNAGs = map[string]pgn.NAG{"?!": 6, "?": 2, "??": 4}

func note(text string) string {
	if text == "" {
		return ""
	}
	return "[Quorum: " + noteEscaper.Replace(text) + "]"
}

// oneComment joins comments, since some programs keep only a move's last.
func oneComment(comments ...string) []string {
	if text := render.OneLine(strings.Join(comments, " ")); text != "" {
		return []string{text}
	}
	return nil
}

// withoutNotes returns comments as one text, less all that Quorum wrote but its evaluation.
func withoutNotes(comments []string) string {
	comments = slices.DeleteFunc(slices.Clone(comments), bareVote.MatchString)
	text := strings.Join(comments, " ")
	return render.OneLine(noteSyntax.ReplaceAllString(arrowAndNote.ReplaceAllString(text, "$1"), ""))
}

// UsersWords returns what comments say to people, less Quorum's notes.
func UsersWords(comments []string) string {
	return render.OneLine(commandSyntax.ReplaceAllString(withoutNotes(comments), ""))
}

// withoutAnalysis returns a move less the notes, glyph and variations of an earlier analysis.
func withoutAnalysis(move pgn.Move) pgn.Move {
	clean := pgn.Move{Move: move.Move, NAGs: slices.Clone(move.NAGs), Comments: oneComment(withoutNotes(move.Comments))}
	for _, found := range noteSyntax.FindAllStringSubmatch(strings.Join(move.Comments, " "), -1) {
		if nag, claimed := glyphNAGs[found[1]]; claimed {
			clean.NAGs = slices.DeleteFunc(clean.NAGs, func(other pgn.NAG) bool { return other == nag })
		}
	}
	bareVotes := slices.DeleteFunc(slices.Clone(move.Comments), func(comment string) bool { return !bareVote.MatchString(comment) })
	for _, variation := range move.Variations {
		if variation, keep := usersVariation(variation, render.OneLine(strings.Join(bareVotes, " "))); keep {
			clean.Variations = append(clean.Variations, variation)
		} else {
			clean.Comments = append(clean.Comments, variation.After...)
		}
	}
	return clean
}

// usersVariation returns a variation less Quorum's notes, and whether to keep it. One of Quorum's
// to which the user has added anything has become the user's.
func usersVariation(variation pgn.Variation, bareVotes string) (_ pgn.Variation, keep bool) {
	variation.Moves = slices.Clone(variation.Moves)
	keep = len(variation.Before) > 0 || len(variation.Moves) == 0
	for i := range variation.Moves {
		move := &variation.Moves[i]
		text := render.OneLine(strings.Join(move.Comments, " "))
		noted := noteSyntax.MatchString(text)
		keep = keep || len(move.NAGs)+len(move.Variations) > 0
		if member := bareScore.ReplaceAllString(text, " "); member != text && strings.Contains(bareVotes, member) {
			noted, move.Comments = true, nil
		}
		*move = withoutAnalysis(*move)
		keep = keep || len(move.Comments) > 0 || i == len(variation.Moves)-1 && !noted
	}
	return variation, keep
}
