// Package analysis gives a committee's view of games and positions.
//
// A [Source] reads games, [Run] has the committee vote on each of their positions, and each
// [Writer] is told of a position as soon as it is done. Only one game is in memory at a time.
package analysis

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/textfile"
	"github.com/quorum/quorum/plugins/engine"
)

// Game is a run of positions: a game, a part of a suite, or a game in a vote log.
type Game struct {
	// Number counts from 1.
	Number int
	Title  string
	// Record is the game as it was read, if it came from PGN. Then Positions has one entry
	// before each of its moves, and one after the last.
	Record *pgn.Game
	// Unrelated says that the positions do not follow from each other.
	Unrelated bool
	Chess960  bool
	Positions []*Position
}

// Position is one position, and what the committee made of it.
type Position struct {
	// Board is nil in a game whose rules are unknown.
	Board *board.Position
	// Name is a move number, or what a suite calls the position.
	Name string
	// Played is the move that the game went on with, if that is known.
	Played engine.Move
	// Best and Avoid are a suite's answers.
	Best, Avoid []board.Move

	// Move is the committee's choice, and Vote how it came about. Vote is nil where there
	// is no legal move, or the analysis was cut short.
	Move engine.Move
	Vote *engine.Vote

	// question is the position with its history. It is nil if the vote came from a log.
	question *engine.Position
}

// Writer puts an analysis into one form.
type Writer interface {
	// Position is called for each position that has a vote, as soon as it has.
	Position(*Game, *Position) error
	// Game is called after the game's last position.
	Game(*Game) error
	// End is called last, even if the analysis was cut short.
	End(Summary) error
}

// Plan says what to analyse, and how.
type Plan struct {
	Source *Source
	// Committee may be nil if the source is a vote log.
	Committee engine.Engine
	Limits    engine.Limits
	Writers   []Writer
	// OnSkip is told of each entry of the source that cannot be read.
	OnSkip func(error)
}

// Run analyses all that the source holds. If ctx ends or a search fails, the writers still get
// what was done by then.
func Run(ctx context.Context, plan Plan) (Summary, error) {
	var summary Summary
	err := plan.run(ctx, &summary)
	return summary, errors.Join(err, plan.write(func(w Writer) error { return w.End(summary) }))
}

func (plan Plan) run(ctx context.Context, summary *Summary) error {
	for {
		game, err := plan.Source.read()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.As(err, new(*textfile.Error)):
			summary.Skipped++
			plan.OnSkip(err)
			continue
		case err != nil:
			return err
		}
		summary.Games++
		game.Number = summary.Games
		err = plan.analyse(ctx, game, summary)
		if err := errors.Join(err, plan.write(func(w Writer) error { return w.Game(game) })); err != nil {
			return err
		}
	}
}

func (plan Plan) analyse(ctx context.Context, game *Game, summary *Summary) error {
	for i, position := range game.Positions {
		if position.question != nil {
			if err := plan.vote(ctx, game, position, i == 0 || game.Unrelated); err != nil {
				return fmt.Errorf("%s, at %s: %w", oneLine(game.Title), oneLine(position.Name), err)
			}
		}
		if position.Vote == nil {
			continue
		}
		summary.add(position)
		if err := plan.write(func(w Writer) error { return w.Position(game, position) }); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// vote asks the committee about a position. In a new game its members first forget the last one.
func (plan Plan) vote(ctx context.Context, game *Game, position *Position, newGame bool) error {
	if newGame {
		err := errors.Join(
			plan.Committee.SetOption(ctx, "UCI_Chess960", strconv.FormatBool(game.Chess960)),
			plan.Committee.NewGame(ctx),
			plan.Committee.Ready(ctx))
		if err != nil {
			return err
		}
	}
	result, err := plan.Committee.Search(ctx, engine.Request{Position: *position.question, Limits: plan.Limits})
	if err := errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	position.Move, position.Vote = result.Move, result.Vote
	return nil
}

func (plan Plan) write(call func(Writer) error) (err error) {
	for _, w := range plan.Writers {
		err = errors.Join(err, call(w))
	}
	return err
}
