package results

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/quorum/quorum/internal/files"
)

// Format is a kind of JSON Lines file that grows as games end: a header that starts with the keys
// "format" and "version", and then a record on each line.
type Format struct {
	Name    string
	Version int
	// Title is what an error calls such a file.
	Title string
	// MaxLine is the size of the longest line, in bytes.
	MaxLine int
}

// Resume reads a file to which more will be added, and drops a last line that a kill has torn.
// It reports whether the file has a header. After an error the file is as it was.
func (f Format) Resume(file *files.Journal, header, record func(line []byte) error) (resumed bool, err error) {
	content, err := file.Content()
	if err != nil {
		return false, err
	}
	size, err := f.read(content, header, record)
	if err != nil {
		return false, err
	}
	return size > 0, file.Truncate(size)
}

// read hands out a file's whole lines, and returns their size. A last line with no end is ignored.
func (f Format) read(r io.Reader, header, record func(line []byte) error) (size int64, err error) {
	lines := bufio.NewReaderSize(r, f.MaxLine)
	for number := 1; ; number++ {
		line, err := lines.ReadSlice('\n')
		switch {
		case number == 1 && !agree(line, fmt.Appendf(nil, `{"format":%q`, f.Name)):
			return 0, fmt.Errorf("not %s", f.Title)
		case errors.Is(err, io.EOF):
			return size, nil
		case errors.Is(err, bufio.ErrBufferFull):
			return 0, fmt.Errorf("line %d is longer than %d bytes", number, f.MaxLine)
		case err != nil:
			return 0, err
		case number == 1:
			if err := f.checkVersion(line); err != nil {
				return 0, err
			}
			if err := header(line); err != nil {
				return 0, err
			}
		case len(bytes.TrimSpace(line)) > 0:
			if err := record(line); err != nil {
				return 0, fmt.Errorf("line %d is damaged: %w", number, err)
			}
		}
		size += int64(len(line))
	}
}

func (f Format) checkVersion(header []byte) error {
	var head struct{ Version int }
	if err := json.Unmarshal(header, &head); err != nil {
		return fmt.Errorf("line 1 is damaged: %w", err)
	}
	if head.Version > f.Version {
		return fmt.Errorf("has version %d, and this Quorum reads up to version %d", head.Version, f.Version)
	}
	return nil
}

// agree reports whether one text is a prefix of the other.
func agree(a, b []byte) bool {
	return bytes.HasPrefix(a, b) || bytes.HasPrefix(b, a)
}

// AppendLine adds a header or a record to a file, and returns once it is on the disk.
func AppendLine(file *files.Journal, value any) error {
	line, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return save(file, append(line, '\n'))
}
