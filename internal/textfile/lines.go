package textfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Lines reads a file that has one entry on each line.
type Lines struct {
	file    string
	limitMB int
	scanner *bufio.Scanner
	number  int
}

// NewLines reads lines of up to limitMB megabytes from r. Errors call it file.
func NewLines(r io.Reader, file string, limitMB int) *Lines {
	scanner := bufio.NewScanner(NewReader(r))
	scanner.Buffer(nil, limitMB<<20)
	return &Lines{file: file, limitMB: limitMB, scanner: scanner}
}

// Next returns the next line that is not blank, or io.EOF after the last. Any error is final.
func (l *Lines) Next() (string, error) {
	for l.scanner.Err() == nil && l.scanner.Scan() {
		l.number++
		if text := l.scanner.Text(); strings.TrimSpace(text) != "" {
			return text, nil
		}
	}
	switch err := l.scanner.Err(); {
	case err == nil:
		return "", io.EOF
	case errors.Is(err, bufio.ErrTooLong):
		return "", fmt.Errorf("%s:%d: the line is longer than the limit of %d MB", l.file, l.number+1, l.limitMB)
	default:
		return "", fmt.Errorf("%s: %w", l.file, err)
	}
}

// Number is that of the latest line, from 1.
func (l *Lines) Number() int {
	return l.number
}

// Blame gives an error the file and number of the latest line.
func (l *Lines) Blame(err error) error {
	return &Error{File: l.file, Line: l.number, Err: err}
}
