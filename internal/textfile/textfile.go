// Package textfile reads text as editors and chess programs save it.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	byteOrderMark = '\uFEFF'
	// endOfFileMark is Ctrl-Z, with which DOS programs end a file.
	endOfFileMark = '\x1a'
)

// NewReader returns r's text as valid UTF-8 with "\n" for every line ending and no byte order marks.
//
// UTF-16 is known by its first two bytes. Any other text is UTF-8, in which a byte that is not
// valid is read as Windows-1252, the superset of Latin-1; so files joined from both kinds work too.
func NewReader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	head, err := buffered.Peek(2)
	r = buffered
	if err != nil {
		return transform.NewReader(io.MultiReader(bytes.NewReader(head), failingReader{err}), new(cleaner))
	}
	if order, ok := utf16Order(head[0], head[1]); ok {
		r = unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Reader(r)
	}
	return transform.NewReader(r, new(cleaner))
}

// headSize is how much of a file is looked at to tell its format.
const headSize = 64 << 10

// Head returns the first bytes of r as they are, and a reader that still starts with them.
// The bytes are valid until it is read.
func Head(r io.Reader) (head []byte, whole io.Reader, err error) {
	buffered := bufio.NewReaderSize(r, headSize)
	if head, err = buffered.Peek(headSize); errors.Is(err, io.EOF) {
		err = nil
	}
	return head, buffered, err
}

// utf16Order recognises UTF-16 by its byte order mark, or by a first character that is ASCII.
func utf16Order(first, second byte) (order unicode.Endianness, ok bool) {
	switch {
	case first == 0xFF && second == 0xFE, first != 0 && second == 0:
		return unicode.LittleEndian, true
	case first == 0xFE && second == 0xFF, first == 0 && second != 0:
		return unicode.BigEndian, true
	default:
		return order, false
	}
}

// failingReader hands back an error that was met while looking ahead.
type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }

// cleaner is the transformation that NewReader describes, UTF-16 aside.
type cleaner struct{ afterCR bool }

func (c *cleaner) Reset() { c.afterCR = false }

func (c *cleaner) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		char, size := utf8.DecodeRune(src[read:])
		if char == utf8.RuneError && size == 1 {
			if !atEOF && !utf8.FullRune(src[read:]) {
				return written, read, transform.ErrShortSrc
			}
			char = charmap.Windows1252.DecodeByte(src[read])
		}
		read += size

		switch {
		case char == byteOrderMark, char == endOfFileMark, char == '\n' && c.afterCR:
		case char == '\r':
			written += utf8.EncodeRune(dst[written:], '\n')
		default:
			written += utf8.EncodeRune(dst[written:], char)
		}
		c.afterCR = char == '\r'
	}
	return written, read, nil
}
