package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// Lines reads a file that has one entry on each line.
type Lines struct {
	file     string
	encoding *Encoding
	limitMB  int
	in       *bufio.Reader
	number   int
	// line is kept for its memory.
	line []byte
	// skipping says that the rest of a line that was too long is still to be passed over.
	skipping bool
	// err is why the input ended.
	err error
}

// NewLines reads lines of up to limitMB megabytes from r. Errors call it file.
func NewLines(r io.Reader, file string, encoding *Encoding, limitMB int) *Lines {
	return &Lines{file: file, encoding: encoding, limitMB: limitMB, in: bufio.NewReader(NewReader(r))}
}

// Next returns the next line that is not blank, or io.EOF after the last. A line over the limit is
// an [*Error], after which reading goes on with the next; any other error is final.
func (l *Lines) Next() (string, error) {
	l.skipRest()
	for l.err == nil {
		l.number++
		l.line = l.line[:0]
		for more := true; more; {
			var piece []byte
			piece, more = l.readPiece()
			if l.line = append(l.line, piece...); len(l.line) > l.limitMB<<20 {
				l.skipping = more
				return "", l.Blame(fmt.Errorf("the line is longer than the limit of %d MB", l.limitMB))
			}
		}
		text := bytes.TrimPrefix(l.line, []byte(string(ByteOrderMark)))
		// Part of a line could pass for another entry, so one that a failure cut short is dropped.
		if whole := l.err == nil || errors.Is(l.err, io.EOF); whole && len(bytes.TrimSpace(text)) > 0 {
			return l.encoding.Decode(l.file, text), nil
		}
	}
	if errors.Is(l.err, io.EOF) {
		return "", io.EOF
	}
	return "", fmt.Errorf("%s:%d: %w", l.file, l.number, l.err)
}

// skipRest passes over what is left of a line that was too long.
func (l *Lines) skipRest() {
	for size := len(l.line); l.skipping; {
		var piece []byte
		piece, l.skipping = l.readPiece()
		if size += len(piece); size > MaxSkip {
			l.skipping, l.err = false, ErrEndless
		}
	}
}

// readPiece returns as much of the line as the buffer holds, and whether the line goes on.
func (l *Lines) readPiece() (piece []byte, more bool) {
	piece, err := l.in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		return piece, true
	}
	l.err = err
	return bytes.TrimSuffix(piece, []byte{'\n'}), false
}

// Number is that of the latest line, from 1.
func (l *Lines) Number() int {
	return l.number
}

// Blame gives an error the file and number of the latest line.
func (l *Lines) Blame(err error) error {
	return &Error{File: l.file, Line: l.number, Err: err}
}
