// Package analysis gives a committee's view of games and positions.
//
// A [Source] reads games, [Run] has the committee vote on each of their positions and review each
// of their moves, and each [Writer] is told of a position as soon as it is done. Only one game is
// in memory at a time. A [Job] does all that from files to files.
package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/scale"
	"github.com/quorum/quorum/internal/textfile"
	"github.com/quorum/quorum/internal/tool/analysis/review"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// Writer puts an analysis into one form.
type Writer interface {
	// Position is called for each position that has a vote, as soon as its move has been judged.
	Position(*Game, *Position) error
	// Game is called after the game's last position.
	Game(*Game) error
	// End is called last, even if the analysis was cut short.
	End(Summary) error
}

// Plan says what to analyse, and how.
type Plan struct {
	Source    *Source
	Selection Selection
	// Committee may be nil if the source is a vote log.
	Committee engine.Engine
	// Calibrations say what members' centipawns mean, where the config does.
	Calibrations map[string]voters.Scale
	// Tables may be nil.
	Tables *syzygy.Tables
	Limits results.Limits
	// MultiPV is how many lines to show for each position. Zero means one.
	MultiPV int
	Writers []Writer
	// OnSkip is told of each entry of the source that cannot be read.
	OnSkip func(error)
}

// run is a plan under way.
type run struct {
	Plan
	reviewer review.Reviewer
	summary  Summary
}

// Run analyses all that the plan selects. If ctx ends or a search fails, the writers still get
// what was done by then.
func Run(ctx context.Context, plan Plan) (Summary, error) {
	r := run{Plan: plan, reviewer: review.Reviewer{
		Committee: plan.Committee, Limits: plan.Limits.FirstMove(), Lines: plan.MultiPV,
		Scales: scale.NewMap(plan.Calibrations), Tables: plan.Tables,
	}}
	r.reviewer.Limits.SearchMoves = plan.Source.searchMoves
	if !plan.Source.Voted {
		r.summary.Limit = plan.Limits.String()
	}
	err := r.games(ctx)
	r.summary.CutShort = err != nil
	return r.summary, errors.Join(err, r.write(func(w Writer) error { return w.End(r.summary) }))
}

func (r *run) games(ctx context.Context) error {
	if r.MultiPV > 1 {
		if err := r.Committee.SetOption(ctx, "MultiPV", strconv.Itoa(r.MultiPV)); err != nil {
			return err
		}
	}
	for place := 1; !r.Selection.Games.endBefore(place); place++ {
		game, err := r.Source.read()
		damaged := errors.As(err, new(*textfile.Error))
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, io.EOF):
			return nil
		case damaged && r.Source.Voted:
			place-- // it is only a line of some game
			r.skip(err)
		case damaged && r.Selection.Games.has(place):
			r.skip(err)
		case err != nil && !damaged:
			return err
		case err == nil && r.Selection.takes(place, game):
			if err := r.game(ctx, game); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) skip(err error) {
	r.summary.skip(err)
	r.OnSkip(err)
}

func (r *run) game(ctx context.Context, game *Game) (err error) {
	r.summary.Games++
	game.Number = r.summary.Games
	var next *review.Node
	for ply, position := range game.Positions {
		if !r.Source.Voted {
			next, err = r.position(ctx, game, ply, next)
		} else if position.Vote != nil {
			r.reviewer.Recall(&position.Answer)
		}
		if err != nil {
			err = fmt.Errorf("%s, at %s: %w", oneLine(game.Title), oneLine(position.Name), err)
		}
		if position.Vote != nil && r.Selection.reaches(position) {
			r.summary.add(position)
			err = errors.Join(err, r.write(func(w Writer) error { return w.Position(game, position) }))
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			break
		}
	}
	game.CutShort = err != nil
	return errors.Join(err, r.write(func(w Writer) error { return w.Game(game) }))
}

// position analyses one position, whose node is at if it has a past, and returns the next one's.
func (r *run) position(ctx context.Context, game *Game, ply int, at *review.Node) (next *review.Node, err error) {
	position := game.Positions[ply]
	if ply == 0 || game.Unrelated {
		if err := r.newGame(ctx, game); err != nil {
			return nil, err
		}
	}
	if at == nil {
		at = review.NewNode(*position.Board, game.Chess960)
	}
	played := position.played()
	switch {
	case !r.Selection.reaches(position):
	case len(game.Positions) == 1 || game.Unrelated:
		err = r.reviewer.Search(ctx, at)
	default:
		err = r.reviewer.Glance(ctx, at, game.movesFrom(ply, review.Lookahead))
		if err == nil && played != board.NoMove && r.Selection.judges(game, position) {
			position.Finding, err = r.reviewer.Judge(ctx, at, played)
		}
	}
	position.Answer = at.Answer
	if played == board.NoMove {
		return nil, err // engines know no null move, so the history starts again
	}
	next = at.After(played)
	game.Positions[ply+1].Score = next.Score // in case the analysis ends here
	return next, err
}

// newGame has the members forget what they have seen.
func (r *run) newGame(ctx context.Context, game *Game) error {
	return errors.Join(
		r.Committee.SetOption(ctx, "UCI_Chess960", strconv.FormatBool(game.Chess960)),
		r.Committee.NewGame(ctx),
		r.Committee.Ready(ctx))
}

func (plan Plan) write(call func(Writer) error) (err error) {
	for _, w := range plan.Writers {
		err = errors.Join(err, call(w))
	}
	return err
}
