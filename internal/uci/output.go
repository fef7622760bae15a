package uci

import (
	"io"
	"strings"
	"sync"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

const (
	// maxBacklog is how many bytes may wait for a GUI that is not reading before info is dropped.
	maxBacklog = 1 << 20
	// flushPatience is how long the last lines may wait for the GUI at the end.
	flushPatience = time.Second
)

// Output writes to the GUI without ever making its callers wait for it.
// It is safe for concurrent use.
type Output struct {
	trace func(line string)
	wake  chan struct{}
	done  chan struct{}

	mu      sync.Mutex
	pending []byte
	closed  bool
}

// NewOutput starts writing to w. If trace is not nil, it sees every line.
func NewOutput(w io.Writer, trace func(line string)) *Output {
	o := &Output{trace: trace, wake: make(chan struct{}, 1), done: make(chan struct{})}
	go o.drain(w)
	return o
}

// Say shows the user a message.
func (o *Output) Say(text string) {
	o.info(engine.Info{Text: text})
}

// Close writes what is left, unless the GUI has stopped reading.
func (o *Output) Close() {
	o.mu.Lock()
	if !o.closed {
		o.closed = true
		close(o.wake)
	}
	o.mu.Unlock()
	select {
	case <-o.done:
	case <-time.After(flushPatience):
	}
}

// Write sends whole lines of raw text.
func (o *Output) Write(text []byte) (int, error) {
	o.send(func(out []byte) []byte { return append(out, text...) })
	return len(text), nil
}

func (o *Output) info(info engine.Info) {
	o.send(func(out []byte) []byte {
		if len(out) > maxBacklog {
			return out
		}
		return AppendInfo(out, info)
	})
}

func (o *Output) send(appendLines func([]byte) []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		return
	}
	start := len(o.pending)
	o.pending = appendLines(o.pending)
	if o.trace != nil {
		for line := range strings.Lines(string(o.pending[start:])) {
			o.trace(strings.TrimSuffix(line, "\n"))
		}
	}
	select {
	case o.wake <- struct{}{}:
	default:
	}
}

func (o *Output) drain(w io.Writer) {
	defer close(o.done)
	var batch []byte
	for range o.wake {
		o.mu.Lock()
		batch, o.pending = o.pending, batch[:0]
		o.mu.Unlock()
		if len(batch) > 0 {
			// A GUI that has gone also ends the input, and that ends the session.
			_, _ = w.Write(batch)
		}
	}
}
