package host

import (
	"context"
	"errors"
	"fmt"

	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/internal/wire"
	"google.golang.org/protobuf/proto"
)

// remote is the host's end of a plugin's stream.
type remote struct {
	*process
	connection *connection
	gate       floodGate
	mailbox    *mailbox
	heardAll   chan struct{}

	identity engine.Identity // the reading goroutine's until the first answer
	lastID   uint64          // the caller's
}

// StartPlugin starts a go-plugin executable and shakes hands with it. If sha256 is not empty,
// the file must have that checksum, in hexadecimal. The end of ctx abandons the start.
func StartPlugin(ctx context.Context, command Command, sha256 string) (Member, error) {
	if err := verifyChecksum(command.Path, sha256); err != nil {
		return nil, err
	}
	connection, err := connect(ctx, command)
	if err != nil {
		return nil, err
	}
	r := &remote{process: connection.process, connection: connection, mailbox: newMailbox(), heardAll: make(chan struct{})}
	go r.read()

	r.trace(Sent, "uci")
	if err := r.call(ctx, &wire.Command{Kind: &wire.Command_Identify{Identify: &wire.Identify{}}}); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// read hears everything that the plugin says. It waits for nobody.
func (r *remote) read() {
	defer close(r.heardAll)
	introduced := false
	for {
		event, err := r.connection.stream.Recv()
		if err != nil {
			_ = r.awaitExit(fmt.Errorf("broke its connection: %w", err))
			return
		}
		if !r.gate.admit(proto.Size(event)) {
			r.kill(errFlood)
			return
		}
		switch kind := event.GetKind().(type) {
		case *wire.Event_Identity:
			if !introduced {
				introduced, r.identity = true, kind.Identity.Decode()
				traceAs(r.process, Received, uci.AppendIdentity, r.identity)
				r.mailbox.deliverAnswer(event.GetId(), answer{})
			}
		case *wire.Event_Info:
			info := kind.Info.Decode()
			traceAs(r.process, Received, uci.AppendInfo, info)
			r.mailbox.deliverInfo(event.GetId(), info)
		case *wire.Event_Result:
			result := kind.Result.Decode()
			traceAs(r.process, Received, uci.AppendBestMove, result)
			r.mailbox.deliverAnswer(event.GetId(), answer{result: result})
		case *wire.Event_Done:
			r.mailbox.deliverAnswer(event.GetId(), answer{})
		case *wire.Event_Failure:
			message := string(kind.Failure.GetMessage())
			r.trace(Stderr, message)
			r.mailbox.deliverAnswer(event.GetId(), answer{err: errors.New(message)})
		}
	}
}

// traceAs logs a message as the UCI that it stands for.
func traceAs[T any](p *process, direction Direction, format func([]byte, T) []byte, message T) {
	if p.tracing() {
		p.trace(direction, string(format(nil, message)))
	}
}

// send stamps a command with the id of the current call. A broken stream shows in read.
func (r *remote) send(command *wire.Command) {
	command.Id = r.lastID
	_ = r.connection.stream.Send(command)
}

func (r *remote) begin(command *wire.Command, req engine.Request) {
	r.lastID++
	r.gate.refill()
	r.mailbox.expect(r.lastID, req)
	r.send(command)
}

func (r *remote) call(ctx context.Context, command *wire.Command) error {
	r.begin(command, engine.Request{})
	select {
	case a := <-r.mailbox.answers:
		return a.err
	case <-r.exited:
		return r.Err()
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
	return r.call(ctx, &wire.Command{Kind: &wire.Command_SetOption{SetOption: set}})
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
	traceAs(r.process, Sent, uci.AppendPosition, req.Position)
	traceAs(r.process, Sent, uci.AppendGo, req.Limits)
	r.begin(&wire.Command{Kind: &wire.Command_Search{Search: wire.EncodeSearch(req)}}, req)
	return awaitSearch(ctx, r.process, r.mailbox, req.PonderHit, r)
}

func (r *remote) stop() {
	r.trace(Sent, "stop")
	r.send(&wire.Command{Kind: &wire.Command_Stop{Stop: &wire.Stop{}}})
}

func (r *remote) ponderHit() {
	r.trace(Sent, "ponderhit")
	r.send(&wire.Command{Kind: &wire.Command_PonderHit{PonderHit: &wire.PonderHit{}}})
}

// Close implements engine.Engine.
func (r *remote) Close() error {
	r.connection.close()
	<-r.heardAll
	return nil
}
