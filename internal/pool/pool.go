// Package pool spreads a command's work over other machines, through NATS JetStream. It knows nothing of chess.
//
// A command begins a [Task], whose terms say what a worker must have. It then takes a [Job] whenever a worker is free
// for one, and asks that worker one question or many. A job is a message in a JetStream queue, which hands it to
// another worker if its own is lost. The command keeps each question until it is answered, so the hub can be lost too.
//
// file.go reads pool.toml, and pool.go connects. protocol.go has the messages. The command's side is task.go, job.go,
// queue.go and progress.go, and the worker's is worker.go, shift.go and hold.go.
package pool

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const defaultBeat = time.Second

// errNoHub is a failure to connect that may pass.
var errNoHub = errors.New("cannot be reached")

// Client says how to join a pool.
type Client struct {
	File File
	// Say shows the user a message. Any goroutine calls it.
	Say func(message string)
	// Beat is how often commands and workers tell each other that they are there. Zero means a second.
	Beat time.Duration
}

// Pool is a connection to a hub, which it makes again whenever it is lost.
type Pool struct {
	Client
	conn   *nats.Conn
	stream jetstream.JetStream
	// open ends, with the cause, when the connection is closed for good.
	open context.Context
	shut context.CancelCauseFunc
}

// Join connects to the hub. The pool must be closed.
func (c Client) Join() (*Pool, error) {
	p := &Pool{Client: c}
	p.Beat = cmp.Or(c.Beat, defaultBeat)
	p.open, p.shut = context.WithCancelCause(context.Background())
	options, err := c.File.options()
	if err != nil {
		return nil, err
	}
	if p.conn, err = nats.Connect(c.File.Address, append(options, p.reconnecting()...)...); err != nil {
		return nil, p.explain(err)
	}
	p.stream, err = jetstream.New(p.conn)
	if err = cmp.Or(err, p.checkProtocol()); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Await is [Client.Join], but waits for a hub that cannot be reached.
func (c Client) Await(ctx context.Context) (*Pool, error) {
	for first := true; ctx.Err() == nil; first = false {
		p, err := c.Join()
		if !errors.Is(err, errNoHub) {
			return p, err
		}
		if first {
			c.Say(err.Error() + "; waiting for it")
		}
		pause(ctx, cmp.Or(c.Beat, defaultBeat))
	}
	return nil, ctx.Err()
}

func (p *Pool) reconnecting() []nats.Option {
	return []nats.Option{
		nats.MaxReconnects(-1), nats.ReconnectWait(p.Beat / 2), nats.ReconnectJitter(p.Beat/2, p.Beat/2),
		nats.PingInterval(silentBeats * p.Beat / 2), nats.NoCallbacksAfterClientClose(),
		nats.ReconnectBufSize(-1), // All that matters is said again.
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { p.Say("the hub is out of reach; waiting for it") }),
		nats.ReconnectErrHandler(func(_ *nats.Conn, err error) {
			if err := p.explain(err); !errors.Is(err, errNoHub) {
				p.shut(err)
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) {
			p.Say("the hub is back")
			if err := p.checkProtocol(); err != nil {
				p.shut(err)
			}
		}),
		nats.ClosedHandler(func(conn *nats.Conn) { p.shut(p.explain(cmp.Or(conn.LastError(), nats.ErrConnectionClosed))) }),
	}
}

// explain says why a connection has failed.
func (p *Pool) explain(err error) error {
	hub := "the hub at " + p.File.Address
	switch {
	case errors.Is(err, nats.ErrAuthorization) || strings.Contains(strings.ToLower(err.Error()), nats.AUTHORIZATION_ERR):
		return fmt.Errorf("%s refuses the secret or credentials in %s: copy that file from the hub again", hub, p.File.Path)
	case errors.As(err, new(x509.UnknownAuthorityError)):
		return fmt.Errorf("%s has a certificate that %s does not trust: copy that file from the hub again", hub, p.File.Path)
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return fmt.Errorf("%s has a certificate that %s does not trust: %w", hub, p.File.Path, err)
	case errors.Is(err, nats.ErrSecureConnWanted):
		return fmt.Errorf("%s does not use TLS: turn that on there, or set insecure = true in %s", hub, p.File.Path)
	default:
		return fmt.Errorf("%s %w: %w", hub, errNoHub, err)
	}
}

// checkProtocol refuses a hub of another version. A server that is not Quorum's has none.
func (p *Pool) checkProtocol() error {
	if theirs, isHub := strings.CutPrefix(p.conn.ConnectedServerName(), HubName); isHub && theirs != Protocol {
		return otherProtocol("the hub", theirs, "this Quorum")
	}
	return nil
}

// whileOpen returns a context that also ends when the connection is closed for good.
func (p *Pool) whileOpen(ctx context.Context) (context.Context, context.CancelCauseFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(p.open, func() { cancel(context.Cause(p.open)) })
	return ctx, func(cause error) {
		stop()
		cancel(cause)
	}
}

// Close sends what is left to send, and disconnects.
func (p *Pool) Close() {
	p.conn.Close()
	p.shut(nats.ErrConnectionClosed)
}

// pause waits for a time, or until ctx ends.
func pause(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}
