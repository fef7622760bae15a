// Package analyse is the command that reviews games and positions.
//
// source.go reads the games, selection.go picks among them, and run.go has each reviewed and written
// as soon as it is done, so that only one is in memory at a time. job.go does that from files to files.
package analyse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/progress"
	"github.com/quorum/quorum/internal/textfile"
)

// run is a job under way.
type run struct {
	Job
	source  *source
	writers []review.Writer
	// session and reviewer are nil for a vote log.
	session  *session.Session
	reviewer *review.Reviewer
	summary  review.Summary
	// unjudged counts the moves for which no member gave the scores.
	unjudged int
}

// all analyses all that is selected. If ctx ends or the members fail, the writers still get what was done by then.
func (r *run) all(ctx context.Context) error {
	err := r.games(ctx)
	r.summary.CutShort = err != nil
	if r.session != nil {
		r.summary.Limit = r.Limits.String()
		r.summary.Searches.Made, r.summary.Searches.Reused = r.session.Runner.Searches()
	}
	return errors.Join(err, r.write(func(w review.Writer) error { return w.End(r.summary) }))
}

func (r *run) games(ctx context.Context) error {
	for place := 1; !r.Selection.Games.endBefore(place); place++ {
		game, err := r.source.read()
		damaged := errors.As(err, new(*textfile.Error))
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, io.EOF):
			return nil
		case damaged && r.source.voted:
			place-- // it is only a line of some game
			r.skip(err)
		case damaged && r.Selection.Games.has(place):
			r.skip(err)
		case err != nil && !damaged:
			return err
		case err == nil && r.Selection.apply(place, game):
			if err := r.game(ctx, game); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) skip(err error) {
	r.summary.Skip(err)
	r.notify("skipped " + err.Error())
}

func (r *run) game(ctx context.Context, game *review.Game) (err error) {
	r.summary.Games++
	game.Number = r.summary.Games
	for i := 0; game.Record != nil && i < len(game.Record.Faults); i++ {
		r.summary.Skip(game.Record.Faults[i])
		r.notify(fmt.Sprintf("%v; the rest of that line of play is not read", game.Record.Faults[i]))
	}
	alone := game.Unrelated || len(game.Positions) == 1
	if r.reviewer != nil && !alone {
		err = r.review(ctx, game)
	}
	for _, p := range game.Positions {
		if r.reviewer != nil && alone && p.Wanted && err == nil {
			err = cmp.Or(r.forget(), r.reviewer.Position(ctx, p))
		}
		if p.Vote != nil && p.Wanted {
			r.summary.Add(p)
			if failure := r.write(func(w review.Writer) error { return w.Position(game, p) }); failure != nil {
				err = cmp.Or(err, failure)
				break
			}
		}
	}
	if game.CutShort = game.CutShort || alone && err != nil; err != nil {
		err = fmt.Errorf("%s: %w", render.OneLine(game.Title), err)
	}
	return errors.Join(err, r.write(func(w review.Writer) error { return w.Game(game) }))
}

func (r *run) review(ctx context.Context, game *review.Game) error {
	bar := progress.NewBar(r.Stderr, "positions")
	defer bar.Clear()
	bar.Describe(fmt.Sprint("game ", game.Number))
	r.reviewer.Engines = r.session.Runner.Engines()
	r.reviewer.Progress = func(done int) { bar.Show(done, len(game.Positions)) }
	if err := cmp.Or(r.forget(), r.reviewer.Game(ctx, game)); err != nil {
		return err
	}
	r.unjudged += game.Unjudged()
	return nil
}

// forget has the members begin a new game. Without a file the store is emptied too, so that memory stays flat.
func (r *run) forget() error {
	if r.Store == "" {
		return r.session.Forget()
	}
	r.session.Runner.NewGame()
	return nil
}

func (r *run) write(call func(review.Writer) error) (err error) {
	for _, w := range r.writers {
		err = errors.Join(err, call(w))
	}
	return err
}
