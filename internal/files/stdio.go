package files

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"sync"
	"syscall"
	"time"
)

// writePatience is how long a pipe may block a write once the command has been interrupted.
const writePatience = 400 * time.Millisecond

// ErrNoReader is the error of a write to a [Writer] whose reader has gone, or no longer reads.
var ErrNoReader = errors.New("nothing reads the output")

// Reader returns a file as a reader that never blocks past the end of ctx, and then fails with
// its error. A regular file is returned as it is.
func Reader(ctx context.Context, file *os.File) io.Reader {
	if identifyStream(file).info != nil {
		return file
	}
	return &pipeReader{ctx: ctx, file: file}
}

// Writer returns a pipe or a socket as a writer that is safe for concurrent use, and does not
// block for long past the end of ctx. Any other file is returned as it is.
func Writer(ctx context.Context, file *os.File) io.Writer {
	if info, err := file.Stat(); err != nil || info.Mode()&(os.ModeNamedPipe|os.ModeSocket) == 0 {
		return file
	}
	return &pipeWriter{ctx: ctx, file: file}
}

// transfer is the outcome of a read or a write.
type transfer struct {
	n   int
	err error
}

// begin runs a read or a write that may have to be left behind, so buffer must be its own.
func begin(call func([]byte) (int, error), buffer []byte) <-chan transfer {
	done := make(chan transfer, 1)
	go func() {
		n, err := call(buffer)
		done <- transfer{n, err}
	}()
	return done
}

type pipeReader struct {
	ctx    context.Context
	file   *os.File
	buffer []byte
}

func (r *pipeReader) Read(into []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	if len(r.buffer) < len(into) {
		r.buffer = make([]byte, len(into))
	}
	select {
	case read := <-begin(r.file.Read, r.buffer[:len(into)]):
		return copy(into, r.buffer[:read.n]), read.err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}

type pipeWriter struct {
	ctx  context.Context
	file *os.File

	mu   sync.Mutex
	gone bool
}

func (w *pipeWriter) Write(text []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.gone {
		return 0, ErrNoReader
	}
	written, ended := w.await(begin(w.file.Write, bytes.Clone(text)))
	if w.gone = !ended || isClosedPipe(written.err); w.gone {
		return written.n, ErrNoReader
	}
	return written.n, written.err
}

func (w *pipeWriter) await(done <-chan transfer) (written transfer, ended bool) {
	select {
	case written = <-done:
		return written, true
	case <-w.ctx.Done():
	}
	select {
	case written = <-done:
		return written, true
	case <-time.After(writePatience):
		return written, false
	}
}

// isClosedPipe reports whether a write failed because its reader has gone.
func isClosedPipe(err error) bool {
	if runtime.GOOS == "windows" {
		const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232)
		return errors.Is(err, brokenPipe) || errors.Is(err, noData)
	}
	return errors.Is(err, syscall.EPIPE) || errors.Is(err, syscall.ECONNRESET)
}

// optional is an output that a command can do without.
type optional struct{ io.Writer }

func (o optional) Write(text []byte) (int, error) {
	n, err := o.Writer.Write(text)
	if errors.Is(err, ErrNoReader) || isClosedPipe(err) {
		return len(text), nil
	}
	return n, err
}
