// Package host runs engines as child processes: any UCI binary, or a go-plugin plugin.
//
// A child, with whatever it started, dies when the host does, however the host ends.
package host

import (
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

// Member is an engine in a process of its own.
// Close may come at any moment: it ends any call, and kills the process if it does not leave at once.
type Member interface {
	engine.Engine

	// Exited is closed when the process has ended.
	Exited() <-chan struct{}
	// Err says why the process ended. It is nil until Exited is closed.
	Err() error
	// CPU is the processor time that the process has used.
	CPU() time.Duration
}

// Command says how to start a process.
type Command struct {
	// Path is the executable.
	Path string
	// Args are its arguments, without its own name.
	Args []string
	// Dir is its working directory. The default is the executable's folder.
	Dir string
	// Env holds KEY=value pairs to add to the host's environment.
	Env []string
	// Tracer, if set, sees the conversation.
	Tracer Tracer
}

// Tracer records a conversation as lines of UCI. It must be safe for concurrent use, and must not block.
type Tracer interface {
	// Enabled reports whether lines are wanted at the moment.
	Enabled() bool
	// Trace records one line.
	Trace(direction Direction, line string)
}

// Direction says which way a line went.
type Direction byte

// The directions, as a log shows them.
const (
	Sent     Direction = '>'
	Received Direction = '<'
	Stderr   Direction = '!'
)
