package pgn

import (
	"bufio"
	"io"
	"slices"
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
	in       *bufio.Reader
	file     string
	encoding *textfile.Encoding
	// char is the next character, or endOfInput, and line is the line that it is on.
	char        rune
	line        int
	atLineStart bool
	// charBytes are those of char, and passed those of the current token so far, as far as a game may hold them.
	charBytes, passed []byte
	// offset counts the bytes before char.
	offset int64
	// limit is the offset at which the current game is given up as endless.
	limit int64
	// err is why the input ended.
	err error
}

func newCursor(r io.Reader, file string, encoding *textfile.Encoding) cursor {
	// An imagined line break before the input makes its first line like any other.
	return cursor{in: bufio.NewReaderSize(textfile.NewReader(r), lookahead), file: file, encoding: encoding, char: '\n'}
}

func (c *cursor) startGame() { c.limit = c.offset + textfile.MaxSkip }

func (c *cursor) advance() {
	if c.err != nil {
		return
	}
	if c.atLineStart = c.char == '\n'; c.atLineStart {
		c.line++
	}
	if len(c.passed) <= maxGameSize {
		c.passed = append(c.passed, c.charBytes...)
	}
	c.offset += int64(len(c.charBytes))
	c.err = c.readChar()
	if c.offset > c.limit {
		c.err = textfile.ErrEndless
	}
	if c.err != nil {
		c.char = endOfInput
	}
}

func (c *cursor) readChar() error {
	char, size, err := c.in.ReadRune()
	c.char, c.charBytes = char, utf8.AppendRune(c.charBytes[:0], char)
	if char == utf8.RuneError && size == 1 { // A byte of the code page may be a space, a dot or a quote.
		_ = c.in.UnreadRune() // Neither call can fail after ReadRune.
		stray, _ := c.in.ReadByte()
		c.charBytes = append(c.charBytes[:0], stray)
		c.char, _ = utf8.DecodeRuneInString(c.decode(c.charBytes))
	}
	return err
}

func (c *cursor) decode(text []byte) string { return c.encoding.Decode(c.file, text) }

// skip consumes characters for as long as they fit.
func (c *cursor) skip(fits func(rune) bool) {
	for c.char != endOfInput && fits(c.char) {
		c.advance()
	}
}

// take is like skip, and returns the characters.
func (c *cursor) take(fits func(rune) bool) string {
	from := len(c.passed)
	c.skip(fits)
	return c.decode(c.passed[from:])
}

// splitsCharacter reports whether char, though it looks like ASCII, is the second byte of a
// character in what was passed since from, as it may be in the code pages of East Asia.
func (c *cursor) splitsCharacter(from int) bool {
	return !utf8.Valid(c.passed[from:]) && !strings.HasSuffix(c.decode(slices.Concat(c.passed[from:], c.charBytes)), string(c.char))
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
