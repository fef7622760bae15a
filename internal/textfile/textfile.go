// Package textfile reads text as editors and chess programs save it.
package textfile

import (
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
	head, r := peek(r, 2)
	if order, ok := utf16Order(head); ok {
		r = unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Reader(r)
	}
	return transform.NewReader(r, new(cleaner))
}

// utf16Order recognises UTF-16 by its byte order mark, or by a first character that is ASCII.
func utf16Order(head []byte) (order unicode.Endianness, ok bool) {
	if len(head) < 2 {
		return order, false
	}
	switch first, second := head[0], head[1]; {
	case first == 0xFF && second == 0xFE, first != 0 && second == 0:
		return unicode.LittleEndian, true
	case first == 0xFE && second == 0xFF, first == 0 && second != 0:
		return unicode.BigEndian, true
	default:
		return order, false
	}
}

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
