//go:build !linux

package pipe

import (
	"io"
	"os"
)

// Direct returns the pipe as it is: only Linux has a cheaper way to use it.
func Direct(pipe *os.File) io.ReadWriter {
	return pipe
}

// Stdio returns standard input and output as they are, and that they are not direct.
func Stdio() (in io.Reader, out io.Writer, direct bool) {
	return os.Stdin, os.Stdout, false
}
