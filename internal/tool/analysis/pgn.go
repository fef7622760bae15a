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

// NewPGN returns a writer of annotated games. Each move gains a comment with the vote on the
// position before it, and a variation for each other proposal. All that the input said stays.
func NewPGN(w io.Writer) Writer { return pgnWriter{w} }

type pgnWriter struct{ out io.Writer }

func (pgnWriter) Position(*Game, *Position) error { return nil }
func (pgnWriter) End(Summary) error               { return nil }

func (w pgnWriter) Game(game *Game) error {
	if game.Record == nil {
		return w.rebuild(game)
	}
	record := *game.Record
	record.Moves = slices.Clone(record.Moves)
	for i := range record.Moves {
		annotate(&record.Moves[i], game, game.Positions[i])
	}
	if last := game.Positions[len(record.Moves)]; last.Vote != nil {
		comments := &record.Comments
		if len(record.Moves) > 0 {
			comments = &record.Moves[len(record.Moves)-1].Comments
		}
		*comments = append(*comments, "Next: "+newView(game, last).comment())
	}
	if record.Tag("Annotator") == "" {
		record.Tags = append(slices.Clip(record.Tags), annotator)
	}
	return pgn.Write(w.out, &record)
}

var annotator = pgn.Tag{Name: "Annotator", Value: "Quorum"}

// rebuild writes positions that came without a game. The committee's move is the main line, and
// a log's positions stay in one game for as long as a reply leads from each to the next.
func (w pgnWriter) rebuild(game *Game) error {
	var records []*pgn.Game
	var end board.Position
	for _, position := range game.Positions {
		if position.Board == nil {
			return errNoRules
		}
		var link []pgn.Move
		linked := false
		if len(records) > 0 && !game.Unrelated {
			link, linked = connect(end, position.Board)
		}
		if !linked {
			event := game.Title
			if game.Unrelated {
				event += ": " + position.Name
			}
			records = append(records, &pgn.Game{Tags: []pgn.Tag{{Name: "Event", Value: event}, annotator}, Start: *position.Board, Chess960: game.Chess960})
		}
		record := records[len(records)-1]
		record.Moves, end = append(record.Moves, link...), *position.Board
		for _, chosen := range position.legal(position.Move) {
			move := pgn.Move{Move: chosen}
			annotate(&move, game, position)
			record.Moves = append(record.Moves, move)
			end.Play(chosen)
		}
	}
	for _, record := range records {
		if err := pgn.Write(w.out, record); err != nil {
			return err
		}
	}
	return nil
}

// connect finds the one move, or none, that leads from a position to another.
func connect(from board.Position, to *board.Position) (link []pgn.Move, found bool) {
	if from.Key() == to.Key() {
		return nil, true
	}
	var moves board.MoveList
	from.LegalMoves(&moves)
	for _, move := range moves.Moves() {
		if next := from.After(move); next.Key() == to.Key() {
			return []pgn.Move{{Move: move}}, true
		}
	}
	return nil, false
}

func annotate(move *pgn.Move, game *Game, position *Position) {
	if position.Vote == nil {
		return
	}
	v := newView(game, position)
	move.Comments = append(slices.Clip(move.Comments), v.comment())
	shown := []board.Move{move.Move}
	for i, ballot := range position.Vote.Ballots {
		line := position.legal(ballot.PV...)
		if len(line) == 0 || slices.Contains(shown, line[0]) {
			continue
		}
		shown = append(shown, line[0])
		variation := pgn.Variation{Moves: make([]pgn.Move, len(line))}
		for ply := range line {
			variation.Moves[ply].Move = line[ply]
		}
		variation.Moves[len(line)-1].Comments = []string{ballot.Member + " " + v.Members[i].scoreAndDepth()}
		move.Variations = append(slices.Clip(move.Variations), variation)
	}
}

// comment puts the vote into a sentence.
func (v view) comment() string {
	ballots := make([]string, len(v.Members))
	for i, m := range v.Members {
		words := []string{m.Name, m.scoreAndDepth(), m.remarks()}
		if m.Move != engine.NoMove {
			words = slices.Insert(words, 1, m.SAN)
		}
		ballots[i] = oneLine(strings.Join(words, " "))
	}
	return fmt.Sprintf("Quorum plays %s by %s (%s): %s", v.Decision.SAN, v.Decision.Policy, v.Decision.Reason, strings.Join(ballots, "; "))
}
