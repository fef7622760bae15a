package files

import (
	"fmt"
	"os"
	"runtime"

	"github.com/gofrs/flock"
)

// Reserve keeps other runs from a file that this one will replace again and again, until release
// is called. If another has it, the error is [ErrBusy].
func Reserve(path string) (release func(), err error) {
	// A lock on the file itself would be lost when it is replaced.
	lock := newLock(follow(path) + ".quorum-lock")
	if err := claim(lock); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	unfinished.Store(lock, func() {
		if runtime.GOOS == "windows" {
			_ = lock.Close() // There, an open file cannot be removed.
		}
		_ = os.Remove(lock.Path())
		_ = lock.Close()
	})
	return func() { undo(lock) }, nil
}

func newLock(path string) *flock.Flock {
	return flock.New(path, flock.SetFlag(os.O_RDWR|os.O_CREATE), flock.SetPermissions(fileMode))
}

// claim takes a lock that nobody holds.
func claim(lock *flock.Flock) error {
	locked, err := lock.TryLock()
	if err == nil && !locked {
		return ErrBusy
	}
	return err
}
