// Package annotate writes analysis into PGN: a reviewed game, a checked repertoire, or an explored tree as one game with variations.
// All that the user wrote stays, and an earlier analysis of the same moves is replaced.
package annotate

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// lastJudgement is the last of the glyphs that judge a move: !, ?, !!, ??, !? and ?!.
const lastJudgement pgn.NAG = 6

// remarks are what Quorum adds to one move.
type remarks struct {
	// after is the value of the position after the move, or nil.
	after *analysis.Score
	// finding may be nil.
	finding *review.Finding
	// text goes into the note, after what the finding says.
	text string
}

// add writes remarks into a move that is played in a position.
func (r remarks) add(move *pgn.Move, at *board.Position) {
	words, text := strings.Join(move.Comments, " "), render.OneLine(render.Finding(at, r.finding)+" "+r.text)
	arrows := ""
	if f := r.finding; f != nil && f.Judgement != marks.Sound {
		// A move has one judgement, and the user's own stands.
		if !slices.ContainsFunc(move.NAGs, func(nag pgn.NAG) bool { return 0 < nag && nag <= lastJudgement }) {
			move.NAGs, text = append(move.NAGs, glyphNAGs[f.Judgement.Glyph()]), f.Judgement.Glyph()+" "+text
		}
		words, arrows = withArrow(words, "G"+f.Better.PV[0].UCI(at.IsChess960())[:len("e2e4")])
	}
	// A checkmate has no evaluation, and a move that keeps an earlier note keeps the evaluation that goes with it.
	if r.after != nil && *r.after != -analysis.Mate && !noteSyntax.MatchString(words) {
		next := at.After(move.Move)
		score := strings.TrimPrefix(r.after.ForWhite(&next).UCI().String(), "+")
		words = evalSyntax.ReplaceAllString(words, "") + " [%eval " + score + "]"
	}
	move.Comments = oneComment(words, arrows, note(text))
}

// withArrow takes the user's arrows out of a comment, and returns them in one command with one more.
// If they have that one already, it changes nothing.
func withArrow(comment, arrow string) (rest, command string) {
	var arrows []string
	for _, found := range arrowsSyntax.FindAllStringSubmatch(comment, -1) {
		arrows = append(arrows, strings.Fields(strings.ReplaceAll(found[1], ",", " "))...)
	}
	if slices.Contains(arrows, arrow) {
		return comment, ""
	}
	return arrowsSyntax.ReplaceAllString(comment, ""), "[%cal " + strings.Join(append(arrows, arrow), ",") + "]"
}

// addVariation gives a move a line that ends with a note, unless the move or one of its variations begins alike.
func addVariation(move *pgn.Move, line []board.Move, text string) {
	beginsAlike := func(v pgn.Variation) bool { return len(v.Moves) > 0 && v.Moves[0].Move == line[0] }
	if len(line) == 0 || line[0] == move.Move || slices.ContainsFunc(move.Variations, beginsAlike) {
		return
	}
	variation := pgn.Variation{Moves: plain(line)}
	variation.Moves[len(line)-1].Comments = []string{note(text)}
	move.Variations = append(slices.Clip(move.Variations), variation)
}

// addFinding gives a move the lines that are better, and returns what the other side of a dispute expects.
func addFinding(move *pgn.Move, at *board.Position, f *review.Finding) (defence string) {
	for _, o := range slices.Insert(slices.Clone(f.Dispute), 0, f.Opinion) {
		if o.Judgement != marks.Sound {
			addVariation(move, o.Better.PV, fmt.Sprintf("%s %s/%d", o.Member, render.Score(at, o.Better.Score), o.Better.Depth))
		} else if defence == "" && f.Dispute != nil {
			defence = fmt.Sprintf("%s expects %s (%s).", o.Member, strings.Join(render.SAN(*at, o.Played.PV...), " "), render.Score(at, o.Played.Score))
		}
	}
	return defence
}

func plain(line []board.Move) []pgn.Move {
	moves := make([]pgn.Move, len(line))
	for i, move := range line {
		moves[i].Move = move
	}
	return moves
}

func write(w io.Writer, game pgn.Game) error {
	if game.Tag("Annotator") == "" {
		game.Tags = append(slices.Clip(game.Tags), pgn.Tag{Name: "Annotator", Value: "Quorum"})
	}
	return pgn.Write(w, &game)
}
