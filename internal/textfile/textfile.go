// Package textfile reads text as editors and chess programs save it, compressed or not.
package textfile

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// ByteOrderMark is no text, though it stands in the midst of files that were joined.
	ByteOrderMark = '\uFEFF'
	// controlZ is how DOS programs end a file.
	controlZ = '\x1a'
)

// NewReader returns r's bytes with "\n" for every line ending. UTF-16, which its byte order mark
// announces, becomes UTF-8. Text in a code page stays as it is, for an [Encoding] to decode.
func NewReader(r io.Reader) io.Reader {
	return &lineEnds{in: transform.NewReader(r, unicode.BOMOverride(transform.Nop))}
}

// Text returns the text of a whole file in UTF-8, UTF-16 or Windows-1252.
func Text(data []byte) string {
	text, _ := io.ReadAll(NewReader(bytes.NewReader(data))) // Reading memory cannot fail.
	return new(Encoding).Decode("", text)
}

// lineEnds turns the line endings of all systems into "\n".
type lineEnds struct {
	in      io.Reader
	afterCR bool
}

func (l *lineEnds) Read(p []byte) (int, error) {
	n, err := l.in.Read(p)
	kept := p[:0]
	for _, char := range p[:n] {
		switch {
		case char == '\r':
			kept = append(kept, '\n')
		case char != controlZ && (char != '\n' || !l.afterCR):
			kept = append(kept, char)
		}
		l.afterCR = char == '\r'
	}
	return len(kept), err
}
