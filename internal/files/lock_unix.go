//go:build unix

package files

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// lock takes a file's lock, until unlock or until the file is closed. Unless it may wait, the error may be [ErrBusy].
func lock(file *os.File, wait bool) error {
	how := unix.LOCK_EX
	if !wait {
		how |= unix.LOCK_NB
	}
	for {
		switch err := unix.Flock(int(file.Fd()), how); {
		case errors.Is(err, unix.EINTR):
		case errors.Is(err, unix.EWOULDBLOCK), errors.Is(err, unix.EACCES): // SMB says the second.
			return ErrBusy
		default:
			return err
		}
	}
}

func unlock(file *os.File) error { return unix.Flock(int(file.Fd()), unix.LOCK_UN) }

// edit lets work write anywhere in a file that is open for appending. It uses the same
// descriptor, since on SMB a lock keeps out all others, even those of its own process.
func edit(file *os.File, work func(*os.File) error) error {
	if _, err := unix.FcntlInt(file.Fd(), unix.F_SETFL, 0); err != nil {
		return err
	}
	failure := work(file)
	_, err := unix.FcntlInt(file.Fd(), unix.F_SETFL, unix.O_APPEND)
	return errors.Join(failure, err)
}
