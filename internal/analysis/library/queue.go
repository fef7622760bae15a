package library

import (
	"context"
	"fmt"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/store"
)

// Progress is how far the reviews have come.
type Progress struct {
	// Reviewed counts those of the Games that these members have finished, under these limits.
	Reviewed, Games int
	// Game is the one under review, or 0. Done is the share of its positions that have been searched.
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
	progress, terms := l.progress, l.terms(engines)
	progress.Games = len(l.games)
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
	if g := l.games[l.first]; g != nil && g.Terms != terms {
		return l.first
	}
	var next *game
	for _, g := range l.games {
		switch {
		case g.Terms == terms:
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

// ReviewNext has these engines review one game, and reports whether there was one. It needs the members to itself.
func (l *Library) ReviewNext(ctx context.Context, engines []analysis.EngineID) (found bool, err error) {
	terms := l.terms(engines)
	id := l.next(terms)
	game := l.unread(id)
	if game == nil {
		return false, l.store.Err()
	}
	report := func(id store.GameID, done int) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.progress = Progress{Game: id, Done: float64(done) / float64(len(game.Positions))}
	}
	report(id, 0)
	defer report(0, 0)
	reviewer := l.reviewer
	reviewer.Engines, reviewer.Progress, reviewer.Model = engines, func(done int) { report(id, done) }, nil
	if err := reviewer.Game(ctx, game); err != nil {
		return true, err
	}
	l.read(id, l.evidence(), terms)
	return true, l.store.Err()
}
