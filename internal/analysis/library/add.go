package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/textfile"
)

// gamesPerSave keeps the memory of a large file small, and the store free for others.
const gamesPerSave = 100

// Input is a text of games in PGN, which may be compressed.
type Input struct {
	// Name is what faults call it.
	Name    string
	Text    io.Reader
	Reading pgn.Options
	// Fault is told of each damaged game, which costs only itself.
	Fault func(error)
}

// Added counts the games of an input.
type Added struct {
	// Known games were there already, and Empty ones have no move.
	New, Known, Empty int
}

// Add keeps the games of an input. After an error it has kept those that came before.
func Add(ctx context.Context, into *store.Store, in Input) (added Added, err error) {
	added.Empty, err = in.read(ctx, func(games []*pgn.Game) error {
		count, err := into.AddGames(games...)
		added.New, added.Known = added.New+count, added.Known+len(games)-count
		return err
	})
	return added, err
}

// Add is like the function [Add], and lists the games.
func (l *Library) Add(ctx context.Context, in Input) (Added, error) {
	added, err := Add(ctx, l.store, in)
	return added, cmp.Or(err, l.load())
}

// AddRepertoire reads an input for [store.Store.ImportRepertoire]. After an error nothing has changed.
func (l *Library) AddRepertoire(ctx context.Context, in Input, as store.Repertoire) (added, dropped int, err error) {
	var chapters []*pgn.Game
	_, err = in.read(ctx, func(games []*pgn.Game) error {
		chapters = append(chapters, games...)
		return nil
	})
	if err != nil {
		return 0, 0, err
	}
	return l.store.ImportRepertoire(as, chapters...)
}

// Remove takes games out of the library, and returns them.
func (l *Library) Remove(ids ...store.GameID) (removed []*pgn.Game, err error) {
	l.writing.Lock()
	defer l.writing.Unlock()
	for _, id := range ids {
		if record := l.store.Game(id); record != nil {
			removed = append(removed, record)
		}
	}
	if err := l.store.RemoveGames(ids...); err != nil {
		return nil, err
	}
	l.change(func() {
		for _, id := range ids {
			delete(l.games, id)
		}
	})
	return removed, nil
}

// Restore puts back games that were removed. They get new numbers.
func (l *Library) Restore(removed []*pgn.Game) error {
	_, err := l.store.AddGames(removed...)
	return cmp.Or(err, l.load())
}

// read hands on the games that have moves, some at a time, and counts the others.
func (in Input) read(ctx context.Context, save func([]*pgn.Game) error) (empty int, err error) {
	text, err := textfile.Decompress(in.Text, in.Name)
	if err != nil {
		return 0, err
	}
	defer text.Close()
	var batch []*pgn.Game
	found := false
	for reader := pgn.NewReader(text, in.Name, in.Reading); err == nil; err = cmp.Or(err, ctx.Err()) {
		var entry pgn.Entry
		entry, err = reader.Next()
		for _, fault := range entry.Faults {
			if entry.Game == nil {
				in.Fault(fmt.Errorf("skipped %w", fault))
			} else {
				in.Fault(fmt.Errorf("%w; the rest of that line of play is not read", fault))
			}
		}
		switch {
		case entry.Game == nil:
		case len(entry.Game.Moves) == 0:
			empty++
		default:
			if found, batch = true, append(batch, entry.Game); len(batch) == gamesPerSave {
				err, batch = save(batch), nil
			}
		}
	}
	switch {
	case !errors.Is(err, io.EOF):
		return empty, cmp.Or(save(batch), err)
	case !found:
		return empty, fmt.Errorf("%s holds no game that can be read", in.Name)
	default:
		return empty, save(batch)
	}
}
