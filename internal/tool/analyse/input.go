package analyse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/textfile"
)

// input reads a job's files one after another, as if they were one.
type input struct {
	job   Job
	paths []string
	// kind is what the first file holds that can be read.
	kind kind
	// opened counts the paths that have been tried. Source reads the latest, through text, and is nil after its end.
	opened int
	source *source
	text   io.Closer
	// unread are the faults of files that have yet to be reported.
	unread []error
}

// unreadFile is the fault of one of several files. It costs only the rest of that file.
type unreadFile struct{ error }

func (u unreadFile) Error() string { return "the rest of a file: " + u.error.Error() }

func isStdin(path string) bool { return path == "-" }

// open returns the job's input, and has looked at what it holds.
func (j Job) open(ctx context.Context) (in *input, err error) {
	in = &input{job: j}
	switch {
	case (j.FEN+j.Moves == "") == (len(j.Files) == 0):
		return nil, UsageError("give either a FILE or --fen, or --moves")
	case len(j.Files) == 0:
		in.kind = singlePositions
		in.source, err = j.typedPosition()
		return in, err
	case j.SearchMoves != "":
		return nil, UsageError("--searchmoves needs --fen or --moves")
	}
	if in.paths, err = pgn.Files(j.Files...); err != nil {
		return nil, err
	}
	if in.advance(ctx); in.source == nil {
		return nil, cmp.Or(ctx.Err(), errors.Join(in.unread...))
	}
	in.kind = in.source.kind
	return in, nil
}

// read returns the next game, or io.EOF. After a *textfile.Error or an unreadFile it can go on.
func (in *input) read(ctx context.Context) (*review.Game, error) {
	for in.advance(ctx); len(in.unread) == 0; in.advance(ctx) {
		if in.source == nil {
			return nil, io.EOF
		}
		game, err := in.source.read()
		ended := errors.Is(err, io.EOF)
		if err == nil || errors.As(err, new(*textfile.Error)) || !ended && len(in.paths) == 1 {
			return game, err
		}
		if in.close(); !ended {
			return nil, unreadFile{err}
		}
	}
	fault := in.unread[0]
	in.unread = in.unread[1:]
	return nil, unreadFile{fault}
}

// advance opens the next file that can be read, unless one is open or none is left.
func (in *input) advance(ctx context.Context) {
	for ; in.source == nil && in.opened < len(in.paths) && ctx.Err() == nil; in.opened++ {
		path, name := in.paths[in.opened], in.paths[in.opened]
		if isStdin(path) {
			name = "standard input"
		}
		text := untilDone(ctx, func(out io.Writer) error { return in.job.unpack(out, path, name) })
		found, err := openSource(text, name, in.job.Reading)
		switch {
		case err != nil && !strings.Contains(err.Error(), name):
			err = fmt.Errorf("%s: %w", name, err)
		case err == nil && in.kind != "" && found.kind != in.kind:
			err = fmt.Errorf("%s holds %s, and the first file %s", name, found.kind, in.kind)
		}
		if in.source, in.text = found, text; err != nil {
			in.close()
			in.unread = append(in.unread, err)
		}
	}
}

func (in *input) close() {
	if in.text != nil {
		_ = in.text.Close() // It is a pipe's end.
	}
	in.source, in.text = nil, nil
}

// unpack copies a file's text to out. Errors call it name.
func (j Job) unpack(out io.Writer, path, name string) error {
	in := j.Stdin
	if !isStdin(path) {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	}
	text, err := textfile.Decompress(in, name)
	if err != nil {
		return err
	}
	defer text.Close()
	_, err = io.Copy(out, text)
	return err
}
