// Package analyse is the command that reviews games and positions.
//
// input.go opens the files, source.go reads their games, selection.go picks among them, and run.go has each
// reviewed and written as soon as it is done, so that only one is in memory at a time. job.go does that from files to files.
// ahead.go has a pool review the next games meanwhile.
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
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/totals"
	"github.com/quorum/quorum/internal/progress"
	"github.com/quorum/quorum/internal/textfile"
)

// run is a job under way.
type run struct {
	Job
	input   *input
	writers []review.Writer
	// annotated is the annotated copy, or nil.
	annotated io.Writer
	// session and reviewer are nil for a vote log.
	session  *session.Session
	reviewer *review.Reviewer
	summary  review.Summary
	// seen has the keys of the games so far.
	seen map[string]bool
	// played has the player's games, for the totals.
	played []totals.Game
	// unjudged counts the moves for which no member gave the scores.
	unjudged int
	ahead
}

// all analyses all that is selected. If ctx ends or the members fail, the writers still get what was done by then.
func (r *run) all(ctx context.Context) error {
	err := r.inOrder(ctx, r.games)
	r.summary.CutShort = err != nil
	if r.Selection.Player != "" {
		r.summary.Totals = totals.Sum(r.played)
	}
	if r.session != nil {
		r.summary.Limit = r.Limits.String()
		r.summary.Searches.Made, r.summary.Searches.Reused = r.session.Runner.Searches()
	}
	return errors.Join(err, r.write(func(w review.Writer) error { return w.End(r.summary) }))
}

func (r *run) games(ctx context.Context) error {
	for place := 1; !r.Selection.Games.endBefore(place); place++ {
		game, err := r.input.read(ctx)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.As(err, new(unreadFile)), errors.As(err, new(*textfile.Error)) && r.input.kind == loggedVotes:
			place-- // it is no game
			r.skipInTurn(err)
		case errors.Is(err, io.EOF):
			return nil
		case errors.As(err, new(*textfile.Error)):
			if r.Selection.Games.has(place) {
				r.skipInTurn(err)
			}
		case err != nil:
			return err
		case r.Selection.apply(place, game) && !r.isDuplicate(game):
			if err := r.game(ctx, game); err != nil {
				return err
			}
		}
	}
	return nil
}

// isDuplicate reports whether a game has been read before, and counts it if so.
func (r *run) isDuplicate(game *review.Game) bool {
	if game.Record == nil {
		return false
	}
	key := store.GameKey(game.Record)
	if r.seen[key] {
		r.summary.Duplicates++
		return true
	}
	r.seen[key] = true
	return false
}

// keepText gives the annotated copy the text of a game that could not be read.
func (r *run) keepText(fault error) {
	if damaged, isGame := errors.AsType[damagedGame](fault); isGame && r.annotated != nil {
		_, _ = io.WriteString(r.annotated, damaged.text) // The draft's end reports it.
	}
}

func (r *run) skipInTurn(fault error) {
	_ = r.inTurn(func() error {
		r.summary.Skip(fault)
		r.notify("skipped " + fault.Error())
		r.keepText(fault)
		return nil
	})
}

// game begins a game's searches, and has it written in its turn.
func (r *run) game(ctx context.Context, game *review.Game) error {
	r.summary.Games++
	game.Number = r.summary.Games
	var err error
	if r.Store != "" && game.Record != nil && len(game.Record.Moves) > 0 {
		_, err = r.session.Store.AddGames(game.Record)
	}
	whole, each := func() error { return err }, map[*review.Position]func() error{}
	if r.reviewer != nil && !isAlone(game) && err == nil {
		whole = r.review(ctx, game)
	}
	for _, p := range game.Positions {
		if r.reviewer != nil && isAlone(game) && p.Wanted && err == nil {
			each[p] = r.search(ctx, func(reviewer *review.Reviewer) error { return reviewer.Position(ctx, p) })
		}
	}
	return r.inTurn(func() error { return r.finish(game, whole, each) })
}

// isAlone reports whether each of a game's positions is analysed by itself.
func isAlone(game *review.Game) bool { return game.Unrelated || len(game.Positions) == 1 }

// finish writes a game, once the searches of the whole of it or of each position have ended.
func (r *run) finish(game *review.Game, whole func() error, each map[*review.Position]func() error) error {
	for i := 0; game.Record != nil && i < len(game.Record.Faults); i++ {
		r.summary.Skip(game.Record.Faults[i])
		r.notify(fmt.Sprintf("%v; the rest of that line of play is not read", game.Record.Faults[i]))
	}
	err := whole()
	for _, p := range game.Positions {
		if wait := each[p]; wait != nil {
			if err = wait(); err != nil {
				break
			}
		}
		if p.Vote != nil && p.Wanted {
			r.summary.Add(p)
			if failure := r.write(func(w review.Writer) error { return w.Position(game, p) }); failure != nil {
				err = cmp.Or(err, failure)
				break
			}
		}
	}
	if game.CutShort = game.CutShort || err != nil && isAlone(game); err != nil {
		err = fmt.Errorf("%s: %w", render.OneLine(game.Title), err)
	}
	return errors.Join(err, r.write(func(w review.Writer) error { return w.Game(game) }))
}

// review returns a function that waits for a game's review, and counts it.
func (r *run) review(ctx context.Context, game *review.Game) func() error {
	game.CutShort = true // until its review has ended
	wait := r.search(ctx, func(reviewer *review.Reviewer) error {
		if r.Pool == nil {
			bar := progress.NewBar(r.Stderr, "positions")
			defer bar.Clear()
			bar.Describe(fmt.Sprint("game ", game.Number))
			reviewer.Progress = func(done int) { bar.Show(done, len(game.Positions)) }
		}
		return reviewer.Game(ctx, game)
	})
	return func() error {
		if err := wait(); err != nil {
			return err
		}
		r.unjudged += game.Unjudged()
		if side, known := r.Selection.side(game); known {
			if summary, counts := game.Summarise(side); counts {
				r.played = append(r.played, summary)
			}
		}
		return nil
	}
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
