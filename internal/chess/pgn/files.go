package pgn

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/quorum/quorum/internal/textfile"
)

var gamesFile = regexp.MustCompile(`(?i)\.pgn(\.(gz|zst|bz2))?$`)

// Files returns paths with each folder replaced by the PGN files in and beneath it, in the order of their
// names. Hidden ones are left out. A path that is missing, or a folder with no such file, is an error. "-" stays.
func Files(paths ...string) (files []string, err error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case path == "-" || err == nil && !info.IsDir():
			files = append(files, path)
			continue
		case err != nil:
			return nil, err
		}
		before := len(files)
		err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			switch hidden := err == nil && name != "." && strings.HasPrefix(entry.Name(), "."); {
			case hidden && entry.IsDir():
				return fs.SkipDir
			case err == nil && !hidden && !entry.IsDir() && gamesFile.MatchString(name):
				files = append(files, filepath.Join(path, name))
			}
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("in the folder %s: %w", path, err)
		}
		if len(files) == before {
			return nil, fmt.Errorf("the folder %s holds no .pgn file", path)
		}
	}
	return files, nil
}

// Entry is a game of a file, which may be damaged.
type Entry struct {
	// Game is nil if no move of a damaged game could be read. Text then has it as the file does, unless it is over the limit of size.
	Game *Game
	Text string
	// Faults are all that is wrong with it.
	Faults []*textfile.Error
}

// Write writes an entry back: a game with just the tags that it came with, in their order, and a damaged one as it was.
func (e Entry) Write(w io.Writer) error {
	switch {
	case e.Game == nil:
		_, err := io.WriteString(w, e.Text)
		return err
	case len(e.Game.Tags) == 0:
		return Write(w, e.Game)
	default:
		return writeWith(w, e.Game, e.Game.Tags)
	}
}

// Next returns the next entry, or io.EOF after the last. Any error is final.
func (r *Reader) Next() (Entry, error) {
	game, err := r.Read()
	fault, damaged := errors.AsType[*textfile.Error](err)
	switch {
	case game != nil && (!damaged || len(game.Moves) > 0):
		return Entry{Game: game, Faults: game.Faults}, nil
	case !damaged:
		return Entry{}, err
	case errors.Is(fault, errGameTooLarge):
		return Entry{Faults: []*textfile.Error{fault}}, nil
	default:
		return Entry{Text: spelling(r.tokens), Faults: []*textfile.Error{fault}}, nil
	}
}

// spelling returns a game's tokens as the file has them, on the same lines, and the blank line after them.
func spelling(tokens []token) string {
	var text strings.Builder
	for i, tok := range tokens {
		if i > 0 {
			last := tokens[i-1]
			if breaks := tok.line - last.line - strings.Count(last.raw, "\n"); breaks > 0 {
				text.WriteString(strings.Repeat("\n", breaks))
			} else if tok.start > last.end {
				text.WriteByte(' ')
			}
		}
		text.WriteString(tok.raw)
	}
	return text.String() + "\n\n"
}

// ReadFile yields the entries of a file, which may be compressed. Nothing follows an error.
func ReadFile(path string, options Options) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield(Entry{}, err)
			return
		}
		defer file.Close()
		text, err := textfile.Decompress(file, path)
		if err != nil {
			yield(Entry{}, err)
			return
		}
		defer text.Close()
		for games := NewReader(text, path, options); ; {
			entry, err := games.Next()
			if errors.Is(err, io.EOF) || !yield(entry, err) || err != nil {
				return
			}
		}
	}
}
