package results

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/gofrs/flock"
)

// fileMode leaves the permissions of new files to the user's umask.
const fileMode = 0o666

// journal is a file that one process at a time appends to.
type journal struct {
	file *os.File
	// size is the length of what the file held when it was opened.
	size int64
	// lock is nil for a device or a pipe, which can only be written to.
	lock *flock.Flock
}

func openJournal(path string) (*journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, fileMode)
	if err != nil {
		return nil, err
	}
	j := &journal{file: file}
	if err := j.claim(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), j.close())
	}
	return j, nil
}

func (j *journal) claim() error {
	info, err := j.file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return err
	}
	path := j.file.Name()
	if runtime.GOOS == "windows" {
		path += ".lock" // There, a lock on the file itself would also keep readers out.
	}
	j.lock = flock.New(path, flock.SetFlag(os.O_RDWR|os.O_CREATE))
	locked, err := j.lock.TryLock()
	if err != nil {
		return err
	}
	if !locked {
		return errors.New("another match is writing to it; give each match and each shard its own files")
	}
	j.size, err = j.file.Seek(0, io.SeekEnd)
	return err
}

// content reads what the file held when it was opened.
func (j *journal) content() *io.SectionReader {
	return io.NewSectionReader(j.file, 0, j.size)
}

// cut drops all that follows the first size bytes.
func (j *journal) cut(size int64) error {
	if size == j.size {
		return nil
	}
	j.size = size
	return os.Truncate(j.file.Name(), size) // Windows cannot truncate through a handle that appends.
}

// append returns once the text is on the disk.
func (j *journal) append(text []byte) error {
	if _, err := j.file.Write(text); err != nil || j.lock == nil {
		return err
	}
	return j.file.Sync()
}

func (j *journal) close() error {
	if j == nil {
		return nil
	}
	err := j.file.Close()
	if j.lock != nil {
		err = errors.Join(err, j.lock.Close())
	}
	return err
}
