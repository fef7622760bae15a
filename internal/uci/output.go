package uci

import (
	"io"
	"strings"

	"github.com/quorum/quorum/internal/spool"
	"github.com/quorum/quorum/plugins/engine"
)

// Output writes to the GUI without ever making its callers wait for it. If the GUI falls far
// behind, info is dropped. It is safe for concurrent use.
type Output struct {
	spool *spool.Spool
}

// NewOutput starts writing to w. If trace is not nil, it sees every line as it is written.
// Write errors are ignored: a GUI that has gone also ends the input, and that ends the session.
func NewOutput(w io.Writer, trace func(line string)) *Output {
	if trace != nil {
		w = io.MultiWriter(lineTracer(trace), w)
	}
	return &Output{spool: spool.New(w)}
}

// Say shows the user a message.
func (o *Output) Say(text string) {
	o.info(engine.Info{Text: text})
}

// Write sends whole lines of raw text.
func (o *Output) Write(text []byte) (int, error) {
	o.spool.Put(func(out []byte) []byte { return append(out, text...) })
	return len(text), nil
}

// Close writes what is left, unless the GUI has stopped reading.
func (o *Output) Close() {
	o.spool.Close()
}

func (o *Output) info(info engine.Info) {
	o.spool.Offer(func(out []byte) []byte { return AppendInfo(out, info) })
}

type lineTracer func(line string)

func (trace lineTracer) Write(text []byte) (int, error) {
	for line := range strings.Lines(string(text)) {
		trace(strings.TrimSuffix(line, "\n"))
	}
	return len(text), nil
}
