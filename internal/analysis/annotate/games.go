package annotate

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/plugins/engine"
)

// ErrNoRules refuses a game that has no board.
var ErrNoRules = errors.New("the votes are from a game with unchecked rules, which PGN cannot hold")

// NewWriter returns a writer of annotated games.
func NewWriter(w io.Writer) review.Writer { return writer{w} }

type writer struct{ out io.Writer }

func (writer) Position(*review.Game, *review.Position) error { return nil }
func (writer) End(review.Summary) error                      { return nil }

func (w writer) Game(game *review.Game) error {
	if game.Record != nil {
		return w.write(game, *game.Record, game.Positions)
	}
	// Positions that came without a game make one for as long as a move leads from each to the next.
	for rest := game.Positions; len(rest) > 0; {
		length := 1 + slices.IndexFunc(rest, func(p *review.Position) bool { return p.Played == engine.NoMove })
		if err := w.rebuild(game, rest[:length]); err != nil {
			return err
		}
		rest = rest[length:]
	}
	return nil
}

// rebuild writes a run of positions as a game. A position by itself goes on with the committee's move.
func (w writer) rebuild(game *review.Game, positions []*review.Position) error {
	first := positions[0]
	if first.Path == nil {
		return ErrNoRules
	}
	event := game.Title
	if game.Unrelated {
		event += ": " + first.Name
	}
	record := pgn.Game{Tags: []pgn.Tag{{Name: "Event", Value: event}}, Start: *first.Board(), Chess960: first.Chess960}
	for _, p := range positions[:len(positions)-1] {
		record.Moves = append(record.Moves, pgn.Move{Move: p.Read(p.Played)})
	}
	if chosen := first.Read(first.Move); game.Unrelated && chosen != board.NoMove {
		record.Moves, positions = []pgn.Move{{Move: chosen}}, []*review.Position{first, review.NewPosition(first.Path.After(chosen), false)}
	}
	return w.write(game, record, positions)
}

// write annotates a record, whose positions are one before each move and one after the last.
func (w writer) write(game *review.Game, record pgn.Game, positions []*review.Position) error {
	record.Moves = slices.Clone(record.Moves)
	lastComments := &record.Comments
	for i := range record.Moves {
		move, p := &record.Moves[i], positions[i]
		if lastComments = &move.Comments; move.Move == board.NoMove {
			continue
		}
		r := remarks{after: positions[i+1].Score, finding: p.Finding}
		switch {
		case p.Finding != nil:
			*move = withoutAnalysis(*move)
			r.text = addFinding(move, p.Board(), p.Finding)
			if ending := game.Ending(); i == len(record.Moves)-1 && ending != value.Ongoing && ending != value.Checkmate {
				r.text += " " + render.Ending(ending) + "."
			}
		case game.Record == nil && p.Vote != nil:
			v := render.NewView(game.Number, p)
			for _, member := range v.Members {
				addVariation(move, analysis.LegalPart(*p.Board(), member.PV...), member.Name+" "+member.ScoreAndDepth())
			}
			r.text = v.Vote()
		}
		r.add(move, p.Board())
	}
	if last := positions[len(record.Moves)]; last.Vote != nil && (record.Result == "" || record.Result == pgn.Unfinished) {
		text := nextSyntax.ReplaceAllString(strings.Join(*lastComments, " "), "")
		*lastComments = oneComment(text, note("next it "+render.NewView(game.Number, last).Vote()))
	}
	return write(w.out, record)
}
