package uci

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

const (
	// quitPatience is how long commands from before "quit" may take until the engine is closed under them.
	quitPatience = 2 * time.Second
	// maxWaitingCommands is how far the GUI may run ahead of the engine before reading pauses.
	maxWaitingCommands = 4096
)

// Frontend serves an engine to a GUI.
//
// One goroutine reads the GUI and owns the session's state. Another makes the calls to the
// engine, in order, so "stop" and "isready" are heard however busy the engine is.
type Frontend struct {
	Engine engine.Engine

	// Commands are extra commands, by their first word ("eval") or first two ("go perft").
	Commands map[string]Command

	// CheckPosition, if set, says what is wrong with a position as soon as it arrives, in place
	// of [CheckStart]. It is called in turn with the engine's methods.
	CheckPosition func(engine.Position) error

	// Fatal, if set, picks the errors of a search or an option that end the session.
	// Any other is shown to the user, and a search is answered with a null move.
	Fatal func(error) bool

	// Trace, if set, sees every line from the GUI.
	Trace func(line string)
}

// Command is an extra command. It gets the current position and the rest of its line.
type Command func(w io.Writer, position engine.Position, args string) error

// errQuit ends a session in good order.
var errQuit = errors.New("quit")

// Serve speaks UCI until "quit", the end of in, the end of ctx or a fatal error.
// It closes the engine and out before it returns.
func (f Frontend) Serve(ctx context.Context, in io.Reader, out *Output) error {
	defer out.Close()
	sessionCtx, end := context.WithCancelCause(context.WithoutCancel(ctx))
	defer end(errQuit)

	s := &session{Frontend: f, out: out, end: end, calls: make(chan func(), maxWaitingCommands)}
	inputEnded, worked := make(chan struct{}), make(chan struct{})
	go func() {
		s.read(sessionCtx, in)
		close(inputEnded)
	}()
	go func() {
		s.work(sessionCtx)
		close(worked)
	}()

	select {
	case <-ctx.Done():
	case <-worked:
	case <-inputEnded:
		s.awaitLastCalls(ctx, worked)
	}
	end(errQuit)
	closeErr := f.Engine.Close()
	if !s.inCommand.Load() {
		<-worked
	}
	if cause := context.Cause(sessionCtx); !errors.Is(cause, errQuit) {
		return cause
	}
	return closeErr
}

// awaitLastCalls lets a script that ends its input still get its answers. An extra command,
// such as a long perft, may take its time; the engine may not.
func (s *session) awaitLastCalls(ctx context.Context, worked <-chan struct{}) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-worked:
			return
		case <-time.After(quitPatience):
			if !s.inCommand.Load() {
				return
			}
		}
	}
}

// work makes the queued calls to the engine, one at a time.
func (s *session) work(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case call, open := <-s.calls:
			if !open {
				return
			}
			call()
		}
	}
}
