// Package uci turns UCI text into typed values and back, and serves any engine to a GUI.
package uci

import (
	"bufio"
	"errors"
	"io"
	"strings"
)

// MaxLine is the longest line that is read, in bytes.
const MaxLine = 1 << 20

// ErrLineTooLong reports a line of more than MaxLine bytes.
var ErrLineTooLong = errors.New("a line is longer than the limit of 1 MB")

const (
	readBufferSize = 32 << 10
	maxWord        = 64
)

// LineReader reads lines in bounded memory.
type LineReader struct {
	source   *bufio.Reader
	skipping bool // the rest of a refused line is still to come
}

// NewLineReader reads lines from r.
func NewLineReader(r io.Reader) *LineReader {
	return &LineReader{source: bufio.NewReaderSize(r, readBufferSize)}
}

// Next returns the next line without its ending. As soon as a line passes the limit it returns
// the line's first word and ErrLineTooLong, and the call after that goes on with the following line.
func (r *LineReader) Next() (string, error) {
	var line strings.Builder
	for {
		part, more, err := r.source.ReadLine()
		switch {
		case err != nil && line.Len() > 0:
			return line.String(), nil
		case err != nil:
			return "", err
		case r.skipping:
			r.skipping = more
		case line.Len()+len(part) > MaxLine:
			r.skipping = more
			word, _ := Cut(line.String()[:maxWord])
			return strings.Clone(word), ErrLineTooLong
		default:
			line.Write(part)
			if !more {
				return line.String(), nil
			}
		}
	}
}

// Cut splits off the first word of text. Only ASCII blanks part words, so that text in any
// code page passes through unchanged.
func Cut(text string) (word, rest string) {
	start := 0
	for start < len(text) && isBlank(text[start]) {
		start++
	}
	end := start
	for end < len(text) && !isBlank(text[end]) {
		end++
	}
	return text[start:end], text[end:]
}

func isBlank(c byte) bool {
	return c <= ' '
}

func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return r <= ' ' })
}

// cutAt splits text around the first whole word that is one of keywords.
// Without one, before is all of text and keyword is empty.
func cutAt(text string, keywords ...string) (before, keyword, after string) {
	for word, rest := Cut(text); word != ""; word, rest = Cut(rest) {
		for _, keyword := range keywords {
			if word == keyword {
				return trim(text[:len(text)-len(rest)-len(word)]), keyword, rest
			}
		}
	}
	return trim(text), "", ""
}

// appendText appends text that is not ours.
func appendText(line []byte, text string) []byte {
	start := len(line)
	line = append(line, text...)
	blankControls(line[start:])
	return line
}

// blankControls turns control characters into spaces, so that text can never start a line of its own.
func blankControls(text []byte) {
	for i, c := range text {
		if c < ' ' && c != '\t' {
			text[i] = ' '
		}
	}
}
