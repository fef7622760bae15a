package library

import (
	"cmp"
	"context"
	"fmt"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/store"
)

// Progress is how far the reviews have come.
type Progress struct {
	// Reviewed counts those of the Games that these members have finished, under these limits.
	Reviewed, Games int
	// Game is the one under review, or 0. Done is the share of its positions that have been searched.
	// On a pool it is one of several, and Done adds up their shares.
	Game store.GameID
	Done float64
}

// terms tell the reviews that are wanted now from those by other members, or under other limits.
func (l *Library) terms(engines []analysis.EngineID) string {
	return fmt.Sprint(engines, l.reviewer.Limits)
}

// Progress returns how far these engines have come.
func (l *Library) Progress(engines []analysis.EngineID) Progress {
	l.mu.Lock()
	defer l.mu.Unlock()
	progress, terms := Progress{Games: len(l.games)}, l.terms(engines)
	for id, done := range l.underReview {
		progress.Game, progress.Done = max(progress.Game, id), progress.Done+done
	}
	for _, g := range l.games {
		if g.Terms == terms {
			progress.Reviewed++
		}
	}
	return progress
}

// Prefer has a game reviewed next, if it is to be reviewed at all.
func (l *Library) Prefer(id store.GameID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.first = id
}

// next returns the game to review, or 0: the one that is preferred, or else the newest, but first those that have never had a review.
func (l *Library) next(terms string) store.GameID {
	l.mu.Lock()
	defer l.mu.Unlock()
	wanted := func(g *game) bool {
		_, begun := l.underReview[store.GameID(g.Number)]
		return g.Terms != terms && !begun
	}
	if g := l.games[l.first]; g != nil && wanted(g) {
		return l.first
	}
	var next *game
	for _, g := range l.games {
		switch {
		case !wanted(g):
		case next == nil, g.Terms == "" && next.Terms != "":
			next = g
		case (g.Terms == "") == (next.Terms == "") && compareAge(&g.Entry, &next.Entry) > 0:
			next = g
		}
	}
	if next == nil {
		return 0
	}
	return store.GameID(next.Number)
}

// ReviewNext has these engines review one game, or on a pool all that are waiting, and reports whether there was any.
// It needs the members to itself.
func (l *Library) ReviewNext(ctx context.Context, engines []analysis.EngineID) (found bool, err error) {
	terms := l.terms(engines)
	waiting := func(yield func(*review.Game) bool) {
		for game := l.unread(l.next(terms)); game != nil; game = l.unread(l.next(terms)) {
			found = true
			l.noteProgress(game, 0)
			if !yield(game) || l.reviewer.Pool == nil {
				return
			}
		}
	}
	err = analysis.Spread(ctx, l.reviewer.Pool, l.reviewer.Runner, waiting, func(ctx context.Context, runner analysis.Runner, game *review.Game) error {
		reviewer := l.reviewer.With(runner)
		reviewer.Engines, reviewer.Progress, reviewer.Model = engines, func(done int) { l.noteProgress(game, done) }, nil
		if err := reviewer.Game(ctx, game); err != nil {
			return err
		}
		l.read(store.GameID(game.Number), l.evidence(), terms)
		l.change(func() { delete(l.underReview, store.GameID(game.Number)) })
		return l.store.Err()
	})
	l.mu.Lock()
	clear(l.underReview)
	l.mu.Unlock()
	return found, cmp.Or(err, l.store.Err())
}

func (l *Library) noteProgress(game *review.Game, done int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.underReview[store.GameID(game.Number)] = float64(done) / float64(len(game.Positions))
}
