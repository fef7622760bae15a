package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
)

// ErrBusy is why a file that takes one writer at a time cannot be opened.
var ErrBusy = errors.New("another run is writing to it")

// Journal is a file that grows by whole records. It is not safe for concurrent use.
type Journal struct {
	file *os.File
	// ending is what ends a record of text, and is empty for any other.
	ending string
	// regular is false for a device or a pipe, which can only be written to. Held says that the lock is this journal's.
	regular, held bool
}

// OpenShared opens or creates a text file that any number of processes append to.
// Each of its records ends with ending, by which a torn one is known.
func OpenShared(path, ending string) (*Journal, error) {
	// A pipe that is also open for reading never tells that its reader has gone.
	j, access := &Journal{ending: ending}, os.O_WRONLY
	if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
		j.regular, access = true, os.O_RDWR
	}
	var err error
	if j.file, err = os.OpenFile(path, access|os.O_CREATE|os.O_APPEND, fileMode); err != nil {
		return nil, err
	}
	return j, nil
}

// OpenExclusive opens or creates a file for this writer alone. If it has another, the error is [ErrBusy].
func OpenExclusive(path string) (*Journal, error) {
	j, err := OpenShared(path, "")
	if err != nil || !j.regular {
		return j, err
	}
	if err := claim(j.file, path); err != nil {
		return nil, err
	}
	j.held = true
	return j, nil
}

// claim takes a lock that nobody holds, for the sake of path. If it cannot, it closes the file.
func claim(file *os.File, path string) error {
	err := lock(file, false)
	if err != nil {
		return errors.Join(fmt.Errorf("cannot lock %s: %w", path, err), file.Close())
	}
	return nil
}

// Hold runs work while all other writers wait.
func (j *Journal) Hold(work func() error) error {
	// Where the file system has no locks, appending is still better than failing.
	if !j.regular || j.held || lock(j.file, true) != nil {
		return work()
	}
	j.held = true
	defer func() { j.held = false }()
	return errors.Join(work(), unlock(j.file))
}

// Append adds whole records, or nothing. A torn record before them is ended first, so that it
// does not spoil them.
func (j *Journal) Append(records []byte) error {
	return j.Hold(func() error {
		content, err := j.Content()
		if err != nil {
			return err
		}
		if j.isTorn(content) {
			records = append([]byte(j.ending), records...)
		}
		n, err := j.file.Write(records)
		if err != nil && n > 0 {
			err = errors.Join(err, j.Truncate(content.Size()))
		}
		return err
	})
}

func (j *Journal) isTorn(content *io.SectionReader) bool {
	if content.Size() == 0 || j.ending == "" {
		return false
	}
	tail := make([]byte, len(j.ending))
	_, err := content.ReadAt(tail, content.Size()-int64(len(tail)))
	return err != nil || string(tail) != j.ending
}

// Content reads what the file holds now. A device or a pipe holds nothing.
func (j *Journal) Content() (*io.SectionReader, error) {
	if !j.regular {
		return io.NewSectionReader(j.file, 0, 0), nil
	}
	info, err := j.file.Stat()
	if err != nil {
		return nil, err
	}
	return io.NewSectionReader(j.file, 0, info.Size()), nil
}

// Truncate drops all that follows the first size bytes. For a shared file, call it within Hold.
func (j *Journal) Truncate(size int64) error {
	if content, err := j.Content(); err != nil || content.Size() <= size {
		return err
	}
	return edit(j.file, func(file *os.File) error { return file.Truncate(size) })
}

// Erase removes the records of text between two offsets. If others follow, it leaves blanks in
// their place, since to move those would put them at risk. For a shared file, call it within Hold.
func (j *Journal) Erase(from, to int64) error {
	content, err := j.Content()
	if err != nil {
		return err
	}
	if to >= content.Size() {
		return j.Truncate(from)
	}
	return edit(j.file, func(file *os.File) error {
		if _, err := file.Seek(from, io.SeekStart); err != nil {
			return err
		}
		_, err := file.Write(append(bytes.Repeat([]byte{' '}, int(to-from-1)), '\n'))
		return err
	})
}

// Sync returns once all that was appended is on the disk.
func (j *Journal) Sync() error {
	if !j.regular {
		return nil
	}
	return j.file.Sync()
}

// Close frees the file for another writer. A nil Journal has nothing to close.
func (j *Journal) Close() error {
	if j == nil {
		return nil
	}
	return j.file.Close()
}
