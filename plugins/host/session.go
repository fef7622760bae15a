package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/internal/wire"
)

// errStuckTeammate is why a shared process is killed when one of its members will not leave.
var errStuckTeammate = errors.New("was killed with a member in the same process, which did not stop")

// remote is the host's end of one session with a plugin.
type remote struct {
	connection *connection
	process    *process
	stream     wire.Engine_SessionClient
	account    *account
	conversation
	gate    floodGate
	mailbox *mailbox

	closing sync.Once
	leaving atomic.Bool   // Close was called
	ended   chan struct{} // the session has ended, and all that it said was heard
	fate    error         // why, once it has

	identity engine.Identity // the reading goroutine's until the first answer
	threads  int             // the caller's

	sending sync.Mutex
	lastID  atomic.Uint64
}

// openSession adds a member to a plugin's process.
func openSession(ctx context.Context, c *connection, tracer Tracer) (Member, error) {
	r := &remote{connection: c, process: c.process, conversation: conversation{tracer}, mailbox: newMailbox(), ended: make(chan struct{}), threads: 1}
	if r.account = c.ledger.open(); r.account == nil {
		return nil, errClosed
	}
	streaming, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		defer hangUp()
		select {
		case <-r.process.exited: // Something that it started may be holding its socket open.
		case <-r.ended:
		}
	}()
	var err error
	if r.stream, err = c.engine.Session(streaming, grpc.MaxCallRecvMsgSize(maxEvent)); err != nil {
		defer c.close()
		return nil, c.explain(err)
	}
	go func() {
		r.fate = r.read()
		close(r.ended)
		r.failIfEnded()
	}()

	r.trace(Sent, "uci")
	if err := r.call(ctx, &wire.Command{Kind: &wire.Command_Identify{Identify: &wire.Identify{}}}); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// read hears everything that the plugin says, and returns why that ended. It waits for nobody.
func (r *remote) read() error {
	introduced := false
	for {
		event, err := r.stream.Recv()
		if errors.Is(err, io.EOF) && r.leaving.Load() {
			return errClosed
		}
		if err != nil {
			return r.process.awaitExit(fmt.Errorf("broke its connection: %w", err))
		}
		if !r.gate.admit(proto.Size(event)) {
			r.process.kill(errFlood)
			return r.process.awaitExit(errFlood)
		}
		switch kind := event.GetKind().(type) {
		case *wire.Event_Identity:
			if !introduced {
				introduced, r.identity = true, kind.Identity.Decode()
				traceAs(r, Received, uci.AppendIdentity, r.identity)
				r.mailbox.deliverAnswer(event.GetId(), answer{})
			}
		case *wire.Event_Info:
			info := kind.Info.Decode()
			traceAs(r, Received, uci.AppendInfo, info)
			r.mailbox.deliverInfo(event.GetId(), info)
		case *wire.Event_Result:
			result := kind.Result.Decode()
			traceAs(r, Received, uci.AppendBestMove, result)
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

// Close implements engine.Engine. The last member of a process ends it.
func (r *remote) Close() error {
	r.closing.Do(func() {
		if last := r.connection.ledger.leave(); last {
			r.connection.close()
			<-r.ended
		} else {
			r.endSession()
		}
		r.connection.ledger.close(r.account)
	})
	return nil
}

// endSession leaves the process to the other members, unless this one's engine will not stop.
func (r *remote) endSession() {
	impatience := time.AfterFunc(leavePatience, func() { r.process.kill(errStuckTeammate) })
	defer impatience.Stop()
	r.leaving.Store(true)
	r.sending.Lock()
	_ = r.stream.CloseSend() // A broken stream shows in read.
	r.sending.Unlock()
	<-r.ended
}

// Exited implements Member.
func (r *remote) Exited() <-chan struct{} {
	return r.ended
}

// Err implements Member.
func (r *remote) Err() error {
	select {
	case <-r.ended:
		return r.fate
	default:
		return nil
	}
}

// CPU implements Member.
func (r *remote) CPU() time.Duration {
	return r.connection.ledger.balance(r.account)
}
