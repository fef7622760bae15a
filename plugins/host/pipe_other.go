//go:build !linux

package host

import (
	"io"
	"os"
)

// direct returns the pipe as it is: only Linux has a cheaper way to use it.
func direct(pipe *os.File) io.ReadWriter {
	return pipe
}
