package host

import "strings"

// conversation passes the lines of one member to its tracer, if it has one.
type conversation struct {
	tracer Tracer
}

func (c conversation) tracing() bool {
	return c.tracer != nil && c.tracer.Enabled()
}

func (c conversation) trace(direction Direction, text string) {
	if c.tracing() {
		for line := range strings.Lines(text) {
			c.tracer.Trace(direction, strings.TrimSuffix(line, "\n"))
		}
	}
}
