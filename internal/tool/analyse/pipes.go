package analyse

import (
	"bytes"
	"context"
	"io"
	"time"
)

// stallPatience is how long an interrupted analysis waits for whoever reads its output.
const stallPatience = 300 * time.Millisecond

// untilDone returns a reader of what fill writes. It fails once ctx ends, even if fill is waiting
// for a terminal or a pipe.
func untilDone(ctx context.Context, fill func(io.Writer) error) io.ReadCloser {
	in, out := io.Pipe()
	stop := context.AfterFunc(ctx, func() { out.CloseWithError(ctx.Err()) })
	go func() {
		defer stop()
		out.CloseWithError(fill(out))
	}()
	return in
}

// untilStalled returns a writer that gives up, once ctx has ended, on a reader who is not reading,
// such as a pager. So the files are still finished.
func untilStalled(ctx context.Context, out io.Writer) io.Writer {
	var stalled bool
	return writerFunc(func(text []byte) (int, error) {
		if stalled {
			return 0, ctx.Err()
		}
		done, own := make(chan error, 1), bytes.Clone(text)
		go func() {
			_, err := out.Write(own)
			done <- err
		}()
		var giveUp <-chan time.Time
		for ended := ctx.Done(); ; {
			select {
			case err := <-done:
				return len(text), err
			case <-ended:
				ended, giveUp = nil, time.After(stallPatience)
			case <-giveUp:
				stalled = true
				return 0, ctx.Err()
			}
		}
	})
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(text []byte) (int, error) { return f(text) }
