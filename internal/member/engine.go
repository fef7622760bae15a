package member

import (
	"context"
	"time"

	"github.com/quorum/quorum/internal/spelling"
	"github.com/quorum/quorum/plugins/engine"
)

// Engine is a member whose calls wait for the engine. It satisfies [engine.Engine], and none of
// its calls can hang. Its errors read on from the engine's name.
type Engine struct {
	member  *Member
	options Options
}

// Open starts an engine, sets its options, and waits for the whole of its load.
// The end of ctx abandons that.
func Open(ctx context.Context, spec Spec, options Options) (*Engine, error) {
	e := &Engine{member: Start(spec, options), options: options}
	if err := e.Ready(ctx); err != nil {
		e.member.Close()
		return nil, err
	}
	return e, nil
}

// Identity implements engine.Engine.
func (e *Engine) Identity() engine.Identity {
	identity, _ := e.member.Identity()
	return identity
}

// SetOption implements engine.Engine.
func (e *Engine) SetOption(ctx context.Context, name, value string) error {
	option, err := spelling.Option(e.Identity(), name)
	if err != nil {
		return err
	}
	if value, err = option.Normalize(value); err != nil {
		return err
	}
	if option.Type == engine.Button {
		e.member.Press(option.Name)
	} else {
		e.options.Chosen = e.options.Chosen.With(option.Name, value)
		e.member.Configure(e.options)
	}
	return e.Ready(ctx)
}

// Configure replaces all of the engine's options. The next call waits for them, and has their fault.
func (e *Engine) Configure(options Options) {
	e.options = options
	e.member.Configure(options)
}

// Ready implements engine.Engine.
func (e *Engine) Ready(ctx context.Context) error {
	fault := e.member.AwaitReady(ctx)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return fault
}

// NewGame implements engine.Engine. The engine is ready when it returns.
func (e *Engine) NewGame(ctx context.Context) error {
	e.member.NewGame()
	return e.Ready(ctx)
}

// Search implements engine.Engine. An engine that overruns its time for the move is stopped.
func (e *Engine) Search(ctx context.Context, req engine.Request) (engine.Result, error) {
	var patience Patience
	if limits := req.Limits; limits.MoveTime != nil && !limits.Infinite {
		patience.StopAfter = max(*limits.MoveTime, 0) + DefaultGrace
	}
	end := e.Think(ctx, req, patience)
	return end.Result, end.Fault
}

// Think is Search with the caller's own patience, and returns all that is known of the search.
// The end of ctx stops it. A caller that cannot wait for the answer to that closes the engine.
func (e *Engine) Think(ctx context.Context, req engine.Request, patience Patience) Snapshot {
	search := e.member.Run(Job{Request: req, Patience: patience})
	for stop, hit := ctx.Done(), req.PonderHit; ; {
		select {
		case <-search.done:
			return search.Snapshot()
		case <-stop:
			stop = nil
			search.Stop()
		case <-hit:
			hit = nil
			search.PonderHit()
		}
	}
}

// Process returns the process under an engine that is ready and idle, or nil if it is down.
// Calls to it are not supervised, so they show the engine's own faults.
func (e *Engine) Process() Process {
	e.member.mu.Lock()
	defer e.member.mu.Unlock()
	return e.member.process
}

// CPU is the processor time that the engine has used.
func (e *Engine) CPU() time.Duration {
	return e.member.CPU()
}

// Close implements engine.Engine. It ends any call.
func (e *Engine) Close() error {
	e.member.Close()
	return nil
}
