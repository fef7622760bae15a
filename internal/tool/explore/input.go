package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/textfile"
)

// gamesPerSave keeps the memory of a large import small.
const gamesPerSave = 200

// readable returns the error of the first file that cannot be opened.
func readable(paths []string) error {
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return err
		}
	}
	return nil
}

// importGames adds the games of files to a store. It returns where the first starts, and how many could not be read whole.
func (j Job) importGames(ctx context.Context, into *store.Store, screen *screen) (first *analysis.Path, skipped int, err error) {
	for _, path := range j.Imports {
		var batch []*pgn.Game
		found := false
		unread, err := readEach(ctx, path, screen, func(text io.Reader) func() error {
			games := pgn.NewReader(text, path, j.Reading)
			return func() error {
				game, err := games.Read()
				if game == nil || len(game.Moves) == 0 && err != nil {
					return err
				}
				for _, fault := range game.Faults {
					screen.say(fmt.Sprintf("%v; the rest of that line of play is not read", fault))
					skipped++
				}
				first, found = cmp.Or(first, analysis.NewPath(game.Start)), true
				if batch = append(batch, game); len(batch) < gamesPerSave {
					return nil
				}
				err, batch = into.Import(batch...), nil
				return err
			}
		})
		if err = cmp.Or(into.Import(batch...), err); err == nil && !found {
			err = fmt.Errorf("%s holds no game that can be read", path)
		}
		if skipped += unread; err != nil {
			return nil, 0, err
		}
	}
	return first, skipped, nil
}

// readEach reads a file's entries with the function that open returns. Those that cannot be read are named on the screen, and counted.
func readEach(ctx context.Context, path string, screen *screen, open func(io.Reader) (readOne func() error)) (skipped int, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	text, err := textfile.Decompress(file, path)
	if err != nil {
		return 0, err
	}
	defer text.Close()
	for readOne := open(text); ctx.Err() == nil; {
		switch err := readOne(); {
		case errors.Is(err, io.EOF):
			return skipped, nil
		case errors.As(err, new(*textfile.Error)):
			screen.say("skipped " + err.Error())
			skipped++
		case err != nil:
			return skipped, err
		}
	}
	return skipped, ctx.Err()
}
