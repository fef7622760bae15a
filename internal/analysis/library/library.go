// Package library is the user's games in a store, with what their reviews say.
//
// entry.go has what a list shows of one, and player.go says which side is the user's. library.go keeps the list, add.go reads files into it,
// summary.go keeps each game's cached summary true, and queue.go says which game is reviewed next.
package library

import (
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/annotate"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/analysis/totals"
	"github.com/quorum/quorum/internal/chess/board"
)

// Library is a store's games. Any goroutine may use it.
type Library struct {
	store    *store.Store
	reviewer review.Reviewer
	settings string

	// writing is held from the reading of a game until its summary is kept, so that a later one is never replaced by an earlier.
	writing sync.Mutex

	mu    sync.Mutex
	games map[store.GameID]*game
	// version grows whenever the list or the totals may have changed.
	version int
	// first is a game to review before the others, and underReview has the share that is done of each review under way.
	first       store.GameID
	underReview map[store.GameID]float64
}

// game is the brief of a game's summary. It is replaced, never changed, apart from its details.
type game struct {
	Entry
	// Judge and Evidence say what it was read from.
	Judge    analysis.EngineID
	Evidence string
	// Terms are those of the last review that was finished.
	Terms string
	// Checksum is that of all that it says.
	Checksum uint32

	// details has each side's, once they have been read.
	details [2]*totals.Game
}

// Open returns the library of a reviewer's store. Settings stand for all else that its figures depend on, such as endgame tables.
func Open(reviewer *review.Reviewer, settings string) (*Library, error) {
	l := &Library{store: reviewer.Store, reviewer: *reviewer, settings: settings, games: map[store.GameID]*game{}, underReview: map[store.GameID]float64{}}
	return l, l.load()
}

// load takes in the games that are new or have lost their summary. It reads no more than their tags.
func (l *Library) load() error {
	const gamesPerSave = 500
	l.writing.Lock()
	defer l.writing.Unlock()
	briefs := map[store.GameID][]byte{}
	l.store.Briefs(func(id store.GameID, brief []byte) { briefs[id] = brief })
	var missing []store.GameID
	l.mu.Lock()
	for id, brief := range briefs {
		if len(brief) > 0 && l.games[id] != nil {
			continue
		}
		if g := new(game); json.Unmarshal(brief, g) == nil {
			l.games[id] = g
		} else {
			missing = append(missing, id)
		}
	}
	l.mu.Unlock()
	for batch := range slices.Chunk(missing, gamesPerSave) {
		var summaries []summary
		for _, id := range batch {
			if unread := l.unread(id); unread != nil {
				summaries = append(summaries, summary{game: &game{Entry: NewEntry(unread)}})
			}
		}
		l.keep(summaries...)
	}
	return l.store.Err()
}

// unread returns a game with all its moves to be judged, or nil.
func (l *Library) unread(id store.GameID) *review.Game {
	record := l.store.Game(id)
	if record == nil {
		return nil
	}
	game := review.NewGame(record, annotate.UsersWords)
	game.Number = int(id)
	game.Want(0, "")
	return game
}

// Version changes whenever the list or the totals may have.
func (l *Library) Version() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.version
}

func (l *Library) judge() analysis.EngineID {
	l.store.Lock()
	defer l.store.Unlock()
	return l.store.Judge()
}

// newestFirst returns the games that are wanted.
func (l *Library) newestFirst(wanted func(*game) bool) []*game {
	l.mu.Lock()
	games := slices.Collect(maps.Values(l.games))
	l.mu.Unlock()
	games = slices.DeleteFunc(games, func(g *game) bool { return !wanted(g) })
	slices.SortFunc(games, func(a, b *game) int { return compareAge(&b.Entry, &a.Entry) })
	return games
}

// Entries lists the games, the newest first. What another judge has made of one is left out.
func (l *Library) Entries() (entries []Entry) {
	judge := l.judge()
	for _, g := range l.newestFirst(func(*game) bool { return true }) {
		entry := g.Entry
		if g.Judge != judge {
			entry.Players = [2]*review.Player{}
		}
		entries = append(entries, entry)
	}
	return entries
}

func (l *Library) change(act func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	act()
	l.version++
}

// Played returns the user's play in each of their games that has been reviewed, the newest first.
func (l *Library) Played() (played []totals.Game) {
	player, judge := l.Player(), l.judge()
	for _, g := range l.newestFirst(func(g *game) bool { return g.Judge == judge }) {
		side, plays := g.Side(player)
		if !plays || g.Players[side] == nil {
			continue
		}
		if details := l.details(g, side); details.Whole.Moves > 0 {
			played = append(played, details)
		}
	}
	return played
}

func (l *Library) details(g *game, side board.Color) totals.Game {
	l.mu.Lock()
	defer l.mu.Unlock()
	if g.details[side] == nil {
		g.details[side] = new(totals.Game)
		_ = json.Unmarshal(l.store.Details(store.GameID(g.Number), side), g.details[side]) // A game that does not count has none.
	}
	return *g.details[side]
}
