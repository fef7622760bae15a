package votelog

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"

	"github.com/quorum/quorum/internal/textfile"
)

// maxLineMB is the longest record. One takes about a thousand bytes.
const maxLineMB = 16

// ErrCutShort is the damage of a line whose writer was killed, or is still at it.
var ErrCutShort = errors.New("the line is damaged: it is cut short")

// IsLog reports whether a file that starts with head is JSON, as a vote log is.
// A PGN file may open with a comment in braces, but hardly with a quoted key.
func IsLog(head []byte) bool {
	text, _ := io.ReadAll(textfile.NewReader(bytes.NewReader(head)))
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte(`{"`))
}

// Reader reads a log, one record at a time.
type Reader struct {
	file  string
	lines *textfile.Lines
	size  int // of the latest line
}

// NewReader reads records from r. Errors call it file.
func NewReader(r io.Reader, file string) *Reader {
	return &Reader{file: file, lines: textfile.NewLines(r, file, nil, maxLineMB)}
}

// Read returns the next record, or io.EOF after the last.
// After a [*textfile.Error] it goes on with the next line; any other error is final.
func (r *Reader) Read() (Record, error) {
	text, err := r.lines.Next()
	if err != nil {
		return Record{}, err
	}
	r.size = len(text)
	var record Record
	err = json.Unmarshal([]byte(text), &record)
	switch {
	case record.Version > Version:
		return Record{}, fmt.Errorf("%s:%d: the log has version %d, and this Quorum reads up to version %d", r.file, r.lines.Number(), record.Version, Version)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return Record{}, r.Blame(ErrCutShort)
	case err != nil:
		return Record{}, r.Blame(fmt.Errorf("the line is damaged: %w", err))
	case record.Search == "" && r.lines.Number() == 1:
		return Record{}, fmt.Errorf("%s is JSON, but not a vote log", r.file)
	case record.Search == "":
		return Record{}, r.Blame(errors.New("the line is not a vote"))
	case record.Version < Version:
		record.fromV1()
	}
	return record, nil
}

// Blame gives an error the file and line of the latest record.
func (r *Reader) Blame(err error) error {
	return r.lines.Blame(err)
}
