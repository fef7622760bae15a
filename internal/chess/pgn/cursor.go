package pgn

import (
	"bufio"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/quorum/quorum/internal/textfile"
)

const (
	endOfInput = -1
	// lookahead is the most bytes that a cursor can see beyond its character.
	lookahead = 64 << 10
)

// A cursor walks through text, a character at a time.
type cursor struct {
	in *bufio.Reader
	// char is the next character, or endOfInput, and line is the line that it is on.
	char        rune
	line        int
	atLineStart bool
	// offset counts the bytes before char, and read those up to its end.
	offset, read int64
	// limit is the offset at which the current game is given up as endless.
	limit int64
	// err is why the input ended.
	err error
}

func newCursor(text io.Reader) cursor {
	// An imagined line break before the input makes its first line like any other.
	return cursor{in: bufio.NewReaderSize(text, lookahead), char: '\n'}
}

func (c *cursor) startGame() { c.limit = c.offset + textfile.MaxSkip }

func (c *cursor) advance() {
	if c.err != nil {
		return
	}
	if c.atLineStart = c.char == '\n'; c.atLineStart {
		c.line++
	}
	var size int
	c.char, size, c.err = c.in.ReadRune()
	if c.offset, c.read = c.read, c.read+int64(size); c.offset > c.limit {
		c.err = textfile.ErrEndless
	}
	if c.err != nil {
		c.char = endOfInput
	}
}

// take consumes characters for as long as they fit. It keeps no more of them than a game may hold.
func (c *cursor) take(fits func(rune) bool) string {
	var text strings.Builder
	for c.char != endOfInput && fits(c.char) {
		if text.Len() <= maxGameSize {
			text.WriteRune(c.char)
		}
		c.advance()
	}
	return text.String()
}

// peek returns up to size bytes that come after the next character.
func (c *cursor) peek(size int) []byte {
	ahead, _ := c.in.Peek(size) // advance meets the error again
	return ahead
}

// follows reports whether text comes right after the next character.
func (c *cursor) follows(text string) bool {
	return string(c.peek(len(text))) == text
}

// accept consumes text, in any case, if it comes next.
func (c *cursor) accept(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	if unicode.ToLower(c.char) != first || !strings.EqualFold(string(c.peek(len(text)-size)), text[size:]) {
		return false
	}
	for range utf8.RuneCountInString(text) {
		c.advance()
	}
	return true
}
