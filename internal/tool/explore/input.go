package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/textfile"
	"github.com/quorum/quorum/internal/tool/explore/tree"
)

// gamesPerSave keeps the memory of a large import small.
const gamesPerSave = 200

// ParseRoot reads a root as people type it: a FEN, which is empty for the start, and moves as in a PGN.
func ParseRoot(fen, moves string, chess960 bool) (*tree.Path, error) {
	start, err := board.ParseSetup(cmp.Or(fen, board.StartFEN), chess960)
	if err != nil {
		return nil, fmt.Errorf("--fen: %w", err)
	}
	reader := pgn.NewReader(strings.NewReader(fmt.Sprintf("[FEN %q]\n\n%s\n", start.FEN(), moves)), "", pgn.Options{})
	game, err := reader.Read()
	if located := (*textfile.Error)(nil); errors.As(err, &located) {
		err = located.Unwrap()
	}
	if err != nil {
		return nil, fmt.Errorf("--moves: %w", err)
	}
	if _, err := reader.Read(); !errors.Is(err, io.EOF) {
		return nil, errors.New("--moves: there is more than one game")
	}
	root := tree.NewPath(game.Start)
	for _, move := range game.Moves {
		if move.Move == board.NoMove {
			return nil, errors.New("--moves: a null move cannot be explored; give the position after it with --fen")
		}
		root = root.After(move.Move)
	}
	return root, nil
}

// readable returns the error of the first file that cannot be opened.
func readable(paths []string) error {
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return err
		}
	}
	return nil
}

// importGames adds the games of files to a tree. It returns where the first starts, and how many could not be read.
func importGames(ctx context.Context, t *tree.Tree, paths []string, options pgn.Options, screen *screen) (first *tree.Path, skipped int, err error) {
	for _, path := range paths {
		count := 0
		open := func(text io.Reader) func() (*pgn.Game, error) { return pgn.NewReader(text, path, options).Read }
		unread, err := readEach(ctx, path, screen, open, func(game *pgn.Game) error {
			first = cmp.Or(first, tree.NewPath(game.Start))
			count++
			if err := t.Do(func() { t.Import(game) }); err != nil || count%gamesPerSave != 0 {
				return err
			}
			return t.Save()
		})
		if err == nil && count == 0 {
			err = fmt.Errorf("%s holds no game that can be read", path)
		}
		if skipped += unread; err != nil {
			return nil, 0, err
		}
	}
	return first, skipped, nil
}

// readEach hands each entry of a file to use. Those that cannot be read are named on the screen, and counted.
func readEach[T any](ctx context.Context, path string, screen *screen, open func(io.Reader) func() (T, error), use func(T) error) (skipped int, err error) {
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
	for read := open(text); ctx.Err() == nil; {
		switch entry, err := read(); {
		case errors.Is(err, io.EOF):
			return skipped, nil
		case errors.As(err, new(*textfile.Error)):
			screen.say("skipped " + err.Error())
			skipped++
		case err != nil:
			return skipped, err
		default:
			if err := use(entry); err != nil {
				return skipped, err
			}
		}
	}
	return skipped, ctx.Err()
}
