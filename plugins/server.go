package plugins

import (
	"context"
	"errors"
	"sync"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/internal/wire"
)

// maxWaitingCalls is how far the host may run ahead of the engine before reading pauses.
const maxWaitingCalls = 64

// server is the plugin's end of the streams.
type server struct {
	wire.UnimplementedEngineServer
	// engineFor gives a session its engine. The context ends with the session.
	engineFor func(session context.Context) engine.Engine
	serving   context.Context // ends before any engine is closed
}

// call is one command on its way through the engine.
type call struct {
	command   *wire.Command
	ctx       context.Context
	stop      context.CancelFunc
	hit       chan struct{}
	ponderHit func()
}

func newCall(ctx context.Context, command *wire.Command) *call {
	c := &call{command: command, hit: make(chan struct{})}
	c.ctx, c.stop = context.WithCancel(ctx)
	c.ponderHit = sync.OnceFunc(func() { close(c.hit) })
	return c
}

// Session reads commands here and calls the engine in another goroutine, so that it hears a
// stop while the engine searches.
func (s *server) Session(stream wire.Engine_SessionServer) error {
	ctx, cancel := context.WithCancel(s.serving)
	e := s.engineFor(ctx)
	calls := make(chan *call, maxWaitingCalls)
	var worker sync.WaitGroup
	defer worker.Wait()
	defer close(calls)
	defer cancel()
	worker.Go(func() {
		for next := range calls {
			answer(e, next, stream)
			next.stop()
		}
	})

	var latest *call
	for {
		command, err := stream.Recv()
		if err != nil {
			return nil // However the stream ends, the host has finished.
		}
		current := latest != nil && latest.command.GetId() == command.GetId()
		switch command.GetKind().(type) {
		case *wire.Command_Stop:
			if current {
				latest.stop()
			}
		case *wire.Command_PonderHit:
			if current {
				latest.ponderHit()
			}
		default:
			latest = newCall(ctx, command)
			calls <- latest
		}
	}
}

func answer(e engine.Engine, c *call, stream wire.Engine_SessionServer) {
	send := func(event *wire.Event) {
		event.Id = c.command.GetId()
		_ = stream.Send(event) // A broken stream shows in Recv.
	}

	last := &wire.Event{Kind: &wire.Event_Done{Done: &wire.Done{}}}
	var err error
	switch kind := c.command.GetKind().(type) {
	case *wire.Command_Identify:
		last.Kind = &wire.Event_Identity{Identity: wire.EncodeIdentity(e.Identity())}
	case *wire.Command_SetOption:
		err = e.SetOption(c.ctx, kind.SetOption.GetName(), string(kind.SetOption.GetValue()))
	case *wire.Command_Ready:
		err = e.Ready(c.ctx)
	case *wire.Command_NewGame:
		err = e.NewGame(c.ctx)
	case *wire.Command_Search:
		req := kind.Search.Decode()
		if req.Limits.Ponder {
			req.PonderHit = c.hit
		}
		req.OnInfo = func(info engine.Info) {
			send(&wire.Event{Kind: &wire.Event_Info{Info: wire.EncodeInfo(info)}})
		}
		var result engine.Result
		result, err = e.Search(c.ctx, req)
		last.Kind = &wire.Event_Result{Result: wire.EncodeResult(result)}
	default:
		err = errors.New("the plugin does not know this command")
	}
	if err != nil {
		last.Kind = &wire.Event_Failure{Failure: &wire.Failure{Message: []byte(err.Error())}}
	}
	send(last)
}
