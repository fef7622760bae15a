// Package textfile reads text as editors and chess programs save it, compressed or not.
package textfile

import (
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Marks that are no text: the byte order marks of joined files, and the Ctrl-Z with which DOS programs end one.
const (
	byteOrderMark = '\uFEFF'
	controlZ      = '\x1a'
)

// NewReader returns r's text as valid UTF-8 with "\n" for every line ending and no byte order marks.
//
// UTF-16 is known by its first two bytes. Any other text is UTF-8, in which a byte that is not
// valid is read as Windows-1252, the superset of Latin-1; so files joined from both kinds work too.
func NewReader(r io.Reader) io.Reader {
	head, r := peek(r, 2)
	return transform.NewReader(r, transform.Chain(unicode.BOMOverride(unmarked(head)), new(cleaner)))
}

// unmarked decodes text that has no byte order mark: it is UTF-16 if half of its first character is zero.
func unmarked(head []byte) transform.Transformer {
	switch {
	case len(head) < 2 || (head[0] == 0) == (head[1] == 0):
		return transform.Nop
	case head[0] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	default:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	}
}

// cleaner does what x/text has nothing for: it mends bytes that are not UTF-8 and line endings, and drops marks.
type cleaner struct{ afterCR bool }

func (c *cleaner) Reset() { c.afterCR = false }

func (c *cleaner) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		if size := copy(dst[written:], printablePrefix(src[read:])); size > 0 {
			written, read, c.afterCR = written+size, read+size, false
			continue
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
		case char == '\n' && c.afterCR, char == byteOrderMark, char == controlZ:
		case char == '\r':
			written += utf8.EncodeRune(dst[written:], '\n')
		default:
			written += utf8.EncodeRune(dst[written:], char)
		}
		c.afterCR = char == '\r'
	}
	return written, read, nil
}

// printablePrefix returns the printable ASCII with which text starts. It needs no mending, and is nearly all of most files.
func printablePrefix(text []byte) []byte {
	for i, char := range text {
		if char < ' ' || char >= utf8.RuneSelf {
			return text[:i]
		}
	}
	return text
}
