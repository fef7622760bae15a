package host

import (
	"context"
	"fmt"
	"strconv"

	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/internal/wire"
)

// StartPlugin starts a go-plugin executable and shakes hands with it. If sha256 is not empty,
// the file must have that checksum, in hexadecimal. The end of ctx abandons the start.
func StartPlugin(ctx context.Context, command Command, sha256 string) (Member, error) {
	if err := verifyChecksum(command.Path, sha256); err != nil {
		return nil, err
	}
	return new(Team).Join(ctx, command)
}

// send stamps a command with the id of the current call. A broken stream shows in read.
func (r *remote) send(command *wire.Command) {
	r.sending.Lock()
	defer r.sending.Unlock()
	if !r.leaving.Load() {
		command.Id = r.lastID.Load()
		_ = r.stream.Send(command)
	}
}

func (r *remote) begin(command *wire.Command, req engine.Request) {
	r.gate.refill()
	r.mailbox.expect(r.lastID.Add(1), req)
	r.send(command)
	r.failIfEnded()
}

// failIfEnded answers the current call, if the plugin no longer can.
func (r *remote) failIfEnded() {
	if err := r.Err(); err != nil {
		r.mailbox.deliverAnswer(r.lastID.Load(), answer{err: err})
	}
}

func (r *remote) call(ctx context.Context, command *wire.Command) error {
	defer r.connection.ledger.work(r.account, 1)()
	r.begin(command, engine.Request{})
	select {
	case a := <-r.mailbox.answers:
		return a.err
	case <-ctx.Done():
		return fmt.Errorf("did not answer: %w", context.Cause(ctx))
	}
}

// Identity implements engine.Engine.
func (r *remote) Identity() engine.Identity {
	return r.identity
}

// SetOption implements engine.Engine.
func (r *remote) SetOption(ctx context.Context, name, value string) error {
	option, value, err := declared(r.identity, name, value)
	if err != nil {
		return err
	}
	r.trace(Sent, string(uci.AppendSetOption(nil, option, value)))
	set := &wire.SetOption{Name: option.Name, Value: []byte(value)}
	if err := r.call(ctx, &wire.Command{Kind: &wire.Command_SetOption{SetOption: set}}); err != nil {
		return err
	}
	if threads, err := strconv.Atoi(value); err == nil && option.Name == "Threads" {
		r.threads = max(threads, 1)
	}
	return nil
}

// Ready implements engine.Engine.
func (r *remote) Ready(ctx context.Context) error {
	r.trace(Sent, "isready")
	err := r.call(ctx, &wire.Command{Kind: &wire.Command_Ready{Ready: &wire.Ready{}}})
	if err == nil {
		r.trace(Received, "readyok")
	}
	return err
}

// NewGame implements engine.Engine.
func (r *remote) NewGame(ctx context.Context) error {
	r.trace(Sent, "ucinewgame")
	return r.call(ctx, &wire.Command{Kind: &wire.Command_NewGame{NewGame: &wire.NewGame{}}})
}

// Search implements engine.Engine.
func (r *remote) Search(ctx context.Context, req engine.Request) (engine.Result, error) {
	defer r.connection.ledger.work(r.account, r.threads)()
	traceAs(r, Sent, uci.AppendPosition, req.Position)
	traceAs(r, Sent, uci.AppendGo, req.Limits)
	r.begin(&wire.Command{Kind: &wire.Command_Search{Search: wire.EncodeSearch(req)}}, req)
	result, err := awaitSearch(ctx, r.process, r.mailbox, req.PonderHit, r)
	if err != nil && r.process.Err() != nil {
		<-r.ended // so that Err agrees
	}
	return result, err
}

func (r *remote) stop() {
	r.trace(Sent, "stop")
	r.send(&wire.Command{Kind: &wire.Command_Stop{Stop: &wire.Stop{}}})
}

func (r *remote) ponderHit() {
	r.trace(Sent, "ponderhit")
	r.send(&wire.Command{Kind: &wire.Command_PonderHit{PonderHit: &wire.PonderHit{}}})
}

// traceAs logs a message as the UCI that it stands for.
func traceAs[T any](r *remote, direction Direction, format func([]byte, T) []byte, message T) {
	if r.tracing() {
		r.trace(direction, string(format(nil, message)))
	}
}
