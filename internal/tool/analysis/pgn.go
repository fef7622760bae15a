package analysis

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/plugins/engine"
)

var errNoRules = errors.New("the votes are from a game with unchecked rules, which PGN cannot hold")

var annotator = pgn.Tag{Name: "Annotator", Value: "Quorum"}

// NewPGN returns a writer of annotated games. All that the input said stays, but for an earlier
// analysis of the same moves.
func NewPGN(w io.Writer) Writer { return pgnWriter{w} }

type pgnWriter struct{ out io.Writer }

func (pgnWriter) Position(*Game, *Position) error { return nil }
func (pgnWriter) End(Summary) error               { return nil }

func (w pgnWriter) Game(game *Game) error {
	if game.Record != nil {
		return w.write(game, *game.Record, game.Positions)
	}
	// Positions that came without a game make one for as long as a move leads from each to the next.
	for rest := game.Positions; len(rest) > 0; {
		length := 1 + slices.IndexFunc(rest, func(p *Position) bool { return p.Played == engine.NoMove })
		if err := w.rebuild(game, rest[:length]); err != nil {
			return err
		}
		rest = rest[length:]
	}
	return nil
}

// rebuild writes a run of positions as a game. A position by itself goes on with the committee's move.
func (w pgnWriter) rebuild(game *Game, positions []*Position) error {
	first := positions[0]
	if first.Board == nil {
		return errNoRules
	}
	event := game.Title
	if game.Unrelated {
		event += ": " + first.Name
	}
	record := pgn.Game{Tags: []pgn.Tag{{Name: "Event", Value: event}}, Start: *first.Board, Chess960: game.Chess960}
	for _, position := range positions[:len(positions)-1] {
		record.Moves = append(record.Moves, pgn.Move{Move: position.played()})
	}
	if chosen := first.legal(first.Move); game.Unrelated && len(chosen) > 0 {
		record.Moves, positions = []pgn.Move{{Move: chosen[0]}}, []*Position{first, numbered(first.Board.After(chosen[0]))}
	}
	return w.write(game, record, positions)
}

// write annotates a record, whose positions are one before each move and one after the last.
func (w pgnWriter) write(game *Game, record pgn.Game, positions []*Position) error {
	record.Moves = slices.Clone(record.Moves)
	lastComments := &record.Comments
	for i := range record.Moves {
		move, position := &record.Moves[i], positions[i]
		var remarks []string
		switch v := newView(game, position); {
		case position.Finding != nil:
			*move = withoutAnalysis(*move)
			remarks = addReview(move, position, v.Played)
		case game.Record == nil && position.Vote != nil:
			remarks = addVote(move, position, v)
		}
		text := strings.Join(move.Comments, " ")
		if eval := positions[i+1].evalCommand(); eval != "" && !noteSyntax.MatchString(text) {
			text = evalSyntax.ReplaceAllString(text, "") + " " + eval
		}
		move.Comments, lastComments = oneComment(slices.Insert(remarks, 0, text)...), &move.Comments
	}
	if last := positions[len(record.Moves)]; last.Vote != nil && (record.Result == "" || record.Result == pgn.Unfinished) {
		text := strings.Join(*lastComments, " ")
		*lastComments = oneComment(nextSyntax.ReplaceAllString(text, ""), note("next it "+newView(game, last).vote()))
	}
	if record.Tag(annotator.Name) == "" {
		record.Tags = append(slices.Clip(record.Tags), annotator)
	}
	return pgn.Write(w.out, &record)
}

// evalCommand gives a position's value as other programs read it. A checkmate has none.
func (p *Position) evalCommand() string {
	if p.Score == nil || p.Score.Mate && p.Score.Value == 0 {
		return ""
	}
	return "[%eval " + strings.TrimPrefix(p.describeScore(*p.Score).Score, "+") + "]"
}

// addReview gives a move its glyph and the better lines, and returns the arrow and the note for its comment.
func addReview(move *pgn.Move, position *Position, played *playedView) []string {
	text, arrow := played.sentence(), ""
	if nag, marked := glyphNAGs[played.Glyph]; marked && !slices.Contains(move.NAGs, nag) {
		move.NAGs, text = append(move.NAGs, nag), played.Glyph+" "+text
	}
	lines := variations{move: move, position: position, shown: []board.Move{move.Move}}
	if played.faulted() {
		const squares = len("e2e4")
		arrow = "[%cal G" + string(played.Better.Move[:squares]) + "]"
		lines.add(position.Finding.Member, *played.Better)
	}
	// Both sides of a dispute are shown: a better line, and the line that justifies the move.
	defence := ""
	for _, opinion := range played.Opinions {
		if opinion.faulted() {
			lines.add(opinion.Name, *opinion.Better)
		} else if defence == "" {
			defence = fmt.Sprintf(" %s expects %s (%s).", opinion.Name, opinion.Continuation.Line, opinion.Continuation.Score)
		}
	}
	return []string{arrow, note(text + defence)}
}

// addVote gives a move a variation for each other proposal, and returns the note for its comment.
func addVote(move *pgn.Move, position *Position, v view) []string {
	lines := variations{move: move, position: position, shown: []board.Move{move.Move}}
	for _, member := range v.Members {
		lines.add(member.Name, member.lineView)
	}
	return []string{note(v.vote())}
}

// variations adds lines to a move, each with a first move of its own.
type variations struct {
	move     *pgn.Move
	position *Position
	shown    []board.Move
}

func (v *variations) add(member string, line lineView) {
	moves := v.position.legal(line.PV...)
	if len(moves) == 0 || slices.Contains(v.shown, moves[0]) {
		return
	}
	variation := pgn.Variation{Moves: make([]pgn.Move, len(moves))}
	for ply, move := range moves {
		variation.Moves[ply].Move = move
	}
	variation.Moves[len(moves)-1].Comments = []string{note(member + " " + line.scoreAndDepth())}
	v.shown, v.move.Variations = append(v.shown, moves[0]), append(v.move.Variations, variation)
}

// vote puts the vote into a sentence.
func (v view) vote() string {
	ballots := make([]string, len(v.Members))
	for i, m := range v.Members {
		ballots[i] = oneLine(strings.Join([]string{m.Name, m.SAN, m.scoreAndDepth(), m.remarks()}, " "))
	}
	return fmt.Sprintf("plays %s by %s (%s): %s", v.Decision.SAN, v.Decision.Policy, v.Decision.Explanation, strings.Join(ballots, "; "))
}
