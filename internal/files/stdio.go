package files

import (
	"errors"
	"io"
	"runtime"
	"syscall"
)

// isClosedPipe reports whether a write failed because its reader has gone.
func isClosedPipe(err error) bool {
	if runtime.GOOS == "windows" {
		const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232)
		return errors.Is(err, brokenPipe) || errors.Is(err, noData)
	}
	return errors.Is(err, syscall.EPIPE)
}

// optional is an output that a command can do without.
type optional struct{ io.Writer }

func (o optional) Write(text []byte) (int, error) {
	n, err := o.Writer.Write(text)
	if isClosedPipe(err) {
		return len(text), nil
	}
	return n, err
}
