package votes

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/textfile"
	"github.com/quorum/quorum/internal/votelog"
)

const (
	standardInput = "-"
	// maxComplaints is how many damaged lines are named.
	maxComplaints = 10
)

// reader goes through logs, and keeps count of what it cannot read.
type reader struct {
	stdin io.Reader
	warn  func(format string, args ...any)

	seen []os.FileInfo
	// skipped counts unreadable lines. Torn are those of them that end a log in mid-record.
	skipped, torn int
	cutOff        []error // of archives
}

// read hands every vote of the logs to take, which must not keep it.
func (r *reader) read(ctx context.Context, paths []string, take func(*vote) error) error {
	for _, path := range paths {
		if err := r.readFile(ctx, path, take); errors.Is(err, io.ErrUnexpectedEOF) {
			r.cutOff = append(r.cutOff, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// flaws returns the damage that is worth an exit status. A torn last line is not: a kill leaves one.
func (r *reader) flaws() []error {
	if damaged := r.skipped - r.torn; damaged > 0 {
		return append(r.cutOff, fmt.Errorf("%s could not be read", counted(damaged, "line")))
	}
	return r.cutOff
}

func (r *reader) readFile(ctx context.Context, path string, take func(*vote) error) error {
	if path == standardInput {
		return r.readLog(ctx, r.stdin, "standard input", take)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(r.seen, func(seen os.FileInfo) bool { return os.SameFile(seen, info) }) {
		r.warn("%s is named twice, and counts once", path)
		return nil
	}
	r.seen = append(r.seen, info)
	return r.readLog(ctx, file, path, take)
}

func (r *reader) readLog(ctx context.Context, in io.Reader, name string, take func(*vote) error) error {
	unpacked, err := textfile.Decompress(in, name)
	if err != nil {
		return err
	}
	defer unpacked.Close()
	head, text, err := textfile.Head(unpacked)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	foreign := fmt.Errorf("%s is not a vote log: a committee writes one to the file that its config names as log", name)
	if !mayBeLog(head) {
		return foreign
	}

	log := votelog.NewReader(text, name)
	var votes, damaged int
	var endsTorn bool
	for ctx.Err() == nil {
		v, err := next(log)
		switch {
		case err == nil:
			if err := take(v); err != nil {
				return log.Blame(err)
			}
			votes, endsTorn = votes+1, false
		case errors.As(err, new(*textfile.Error)):
			damaged, endsTorn = damaged+1, errors.Is(err, votelog.ErrCutShort)
			if r.skipped++; r.skipped <= maxComplaints {
				r.warn("skipped %v", err)
			}
		case !errors.Is(err, io.EOF):
			return err
		default:
			if endsTorn {
				r.torn, damaged = r.torn+1, damaged-1
			}
			if votes == 0 && damaged > 0 {
				return foreign
			}
			return nil
		}
	}
	return ctx.Err()
}

// mayBeLog also admits an empty file, and a log that has lost the start of its first line, as to "tail -c".
func mayBeLog(head []byte) bool {
	text, _ := io.ReadAll(textfile.NewReader(bytes.NewReader(head))) // Reading memory cannot fail.
	return votelog.IsLog(head) || len(bytes.TrimSpace(text)) == 0 || bytes.Contains(text, []byte(`"ballots":`))
}

func next(log *votelog.Reader) (*vote, error) {
	record, err := log.Read()
	if err != nil || record.FEN == "" {
		return &vote{Record: record}, err
	}
	position, err := board.ParseFEN(record.FEN)
	if err != nil {
		return nil, log.Blame(err)
	}
	return &vote{Record: record, board: &position}, nil
}
