package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/gofrs/flock"
)

// ErrBusy is why a file that takes one writer at a time cannot be opened.
var ErrBusy = errors.New("another run is writing to it")

// Journal is a file that grows by whole records. It is not safe for concurrent use.
type Journal struct {
	file *os.File
	// ending is what ends a record of text, and is empty for any other.
	ending string
	// lock is nil for a device or a pipe, which can only be written to.
	lock *flock.Flock
}

// OpenShared opens or creates a text file that any number of processes append to.
// Each of its records ends with ending, by which a torn one is known.
func OpenShared(path, ending string) (*Journal, error) {
	// A pipe that is also open for reading never tells that its reader has gone.
	j, access := &Journal{ending: ending}, os.O_WRONLY
	if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
		access = os.O_RDWR
		j.lock = newLock(lockPath(path))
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
	if err != nil || j.lock == nil {
		return j, err
	}
	if err := claim(j.lock); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), j.Close())
	}
	return j, nil
}

func lockPath(path string) string {
	if runtime.GOOS == "windows" {
		return follow(path) + ".lock" // There, a lock on the file itself would also keep readers out.
	}
	return path
}

// Hold runs work while all other writers wait.
func (j *Journal) Hold(work func() error) error {
	// Where the file system has no locks, appending is still better than failing.
	if j.lock == nil || j.lock.Locked() || j.lock.Lock() != nil {
		return work()
	}
	return errors.Join(work(), j.lock.Unlock())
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
	if j.lock == nil {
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
	return os.Truncate(j.file.Name(), size) // Windows cannot truncate through a handle that appends.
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
	file, err := os.OpenFile(j.file.Name(), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteAt(append(bytes.Repeat([]byte{' '}, int(to-from-1)), '\n'), from)
	return errors.Join(err, file.Close())
}

// Sync returns once all that was appended is on the disk.
func (j *Journal) Sync() error {
	if j.lock == nil {
		return nil
	}
	return j.file.Sync()
}

// Close frees the file for another writer. A nil Journal has nothing to close.
func (j *Journal) Close() error {
	if j == nil {
		return nil
	}
	err := j.file.Close()
	if j.lock != nil {
		err = errors.Join(err, j.lock.Close())
	}
	return err
}
