package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// headSize is how much of a file is looked at to tell its format.
const headSize = 64 << 10

// Head returns the first bytes of r as they are, and a reader that still starts with them.
// If reading fails after some bytes, the error waits in that reader, so that those are not lost.
func Head(r io.Reader) (head []byte, whole io.Reader, err error) {
	if head, whole = peek(r, headSize); len(head) == 0 {
		if _, err := whole.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
			return nil, nil, err
		}
	}
	return head, whole, nil
}

// peek returns up to size bytes from the start of r, and a reader that yields all that r would have.
func peek(r io.Reader, size int) (head []byte, whole io.Reader) {
	buffered := bufio.NewReaderSize(r, size)
	head, err := buffered.Peek(size)
	if err != nil {
		return head, io.MultiReader(bytes.NewReader(head), failingReader{err})
	}
	return bytes.Clone(head), buffered
}

// failingReader hands back an error that was met while looking ahead.
type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }
