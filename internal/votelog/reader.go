package votelog

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/quorum/quorum/internal/textfile"
)

// maxLine is the longest record, in bytes. One takes about a thousand.
const maxLine = 16 << 20

// IsLog reports whether a file that starts with head is JSON, as a vote log is.
// A PGN file may open with a comment in braces, but hardly with a quoted key.
func IsLog(head []byte) bool {
	text, _ := io.ReadAll(textfile.NewReader(bytes.NewReader(head)))
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte(`{"`))
}

// Reader reads a log, one record at a time.
type Reader struct {
	file  string
	lines *bufio.Scanner
	line  int
}

// NewReader reads records from r. Errors call it file.
func NewReader(r io.Reader, file string) *Reader {
	lines := bufio.NewScanner(textfile.NewReader(r))
	lines.Buffer(nil, maxLine)
	return &Reader{file: file, lines: lines}
}

// Read returns the next record, or io.EOF after the last.
// After a [*textfile.Error] it goes on with the next line; any other error is final.
func (r *Reader) Read() (Record, error) {
	for r.lines.Err() == nil && r.lines.Scan() {
		if r.line++; len(bytes.TrimSpace(r.lines.Bytes())) == 0 {
			continue
		}
		var record Record
		err := json.Unmarshal(r.lines.Bytes(), &record)
		switch {
		case record.Version > Version:
			return Record{}, fmt.Errorf("%s:%d: the log has version %d, and this Quorum reads up to version %d", r.file, r.line, record.Version, Version)
		case err != nil:
			return Record{}, r.Blame(fmt.Errorf("the line is damaged: %w", err))
		case record.Search == "" && r.line == 1:
			return Record{}, fmt.Errorf("%s is JSON, but not a vote log", r.file)
		case record.Search == "":
			return Record{}, r.Blame(errors.New("the line is not a vote"))
		}
		return record, nil
	}
	switch err := r.lines.Err(); {
	case err == nil:
		return Record{}, io.EOF
	case errors.Is(err, bufio.ErrTooLong):
		return Record{}, fmt.Errorf("%s:%d: the line is longer than the limit of %d MB", r.file, r.line+1, maxLine>>20)
	default:
		return Record{}, fmt.Errorf("%s: %w", r.file, err)
	}
}

// Blame gives an error the file and line of the latest record.
func (r *Reader) Blame(err error) error {
	return &textfile.Error{File: r.file, Line: r.line, Err: err}
}
