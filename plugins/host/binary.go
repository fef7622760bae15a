package host

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/quorum/quorum/internal/pipe"
	"github.com/quorum/quorum/internal/spelling"
	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins/engine"
)

// maxOptions is how many options an engine may declare.
const maxOptions = 4096

// anySearch is the id of every search: UCI has none, and order alone pairs a move with its "go".
const anySearch = 0

// binary wraps an executable that speaks UCI.
type binary struct {
	*process
	gate    floodGate
	mailbox *mailbox
	readyok signal
	begun   signal // it has spoken about the search that it was last given

	identity engine.Identity // the reading goroutine's until uciok is closed
	uciok    chan struct{}

	// The caller owns the rest.
	line    []byte
	owed    bool      // an "isready" has had no answer yet
	began   time.Time // when the last search was sent
	stopped bool      // the last search was sent "stop"
}

// StartUCI starts a UCI executable and shakes hands with it. The end of ctx abandons the start.
func StartUCI(ctx context.Context, command Command) (Member, error) {
	b := &binary{mailbox: newMailbox(), readyok: newSignal(), begun: newSignal(), uciok: make(chan struct{})}
	var err error
	if b.process, err = startProcess(command, b.read); err != nil {
		return nil, err
	}
	b.send(append(b.line, "uci\n"...))
	select {
	case <-b.uciok:
		return b, nil
	case <-b.exited:
	case <-ctx.Done():
		b.kill(fmt.Errorf(`did not answer "uci": %w`, context.Cause(ctx)))
		<-b.exited
	}
	return nil, explainRefusal(b.process)
}

// read hears everything that the engine says. It waits for nobody.
func (b *binary) read(p *process) {
	introduced := false
	for line := range p.lines(&b.gate) {
		p.trace(Received, line)
		switch word, args := uci.Cut(line); {
		case !introduced:
			if _, isPlugin := readHandshake(line); isPlugin {
				p.reject(errIsPlugin)
				return
			}
			introduced = b.hearIntroduction(word, args)
		case word == "info":
			b.begun.raise()
			b.mailbox.deliverInfo(anySearch, uci.ParseInfo(args))
		case word == "bestmove":
			b.begun.raise()
			b.mailbox.deliverAnswer(anySearch, answer{result: uci.ParseBestMove(args)})
		case word == "readyok":
			b.readyok.raise()
		}
	}
}

func (b *binary) hearIntroduction(word, args string) (over bool) {
	switch word {
	case "id":
		switch field, value := uci.Cut(args); field {
		case "name":
			b.identity.Name = strings.TrimSpace(value)
		case "author":
			b.identity.Author = strings.TrimSpace(value)
		}
	case "option":
		if option, err := uci.ParseOption(args); err == nil && len(b.identity.Options) < maxOptions {
			b.identity.Options = append(b.identity.Options, option)
		}
	case "uciok":
		close(b.uciok)
		return true
	}
	return false
}

// send writes whole lines, and keeps their buffer for the next ones. An engine that cannot be
// written to is ended, so whatever waits for its answer learns why.
func (b *binary) send(lines []byte) {
	b.line = lines[:0]
	if b.tracing() {
		b.trace(Sent, string(lines))
	}
	if _, err := pipe.Direct(b.stdin).Write(lines); err != nil {
		_ = b.awaitExit(errors.New("stopped reading its input"))
	}
}

// Identity implements engine.Engine.
func (b *binary) Identity() engine.Identity {
	return b.identity
}

// SetOption implements engine.Engine.
func (b *binary) SetOption(_ context.Context, name, value string) error {
	option, value, err := declared(b.identity, name, value)
	if err != nil {
		return err
	}
	b.send(uci.AppendSetOption(b.line, option, value))
	return b.Err()
}

// declared finds an option, and puts value into the engine's own spelling.
func declared(identity engine.Identity, name, value string) (engine.Option, string, error) {
	option, err := spelling.Option(identity, name)
	if err != nil {
		return option, "", fmt.Errorf("%s %w", identity.Name, err)
	}
	value, err = option.Normalize(value)
	return option, value, err
}

// NewGame implements engine.Engine.
func (b *binary) NewGame(context.Context) error {
	b.send(append(b.line, "ucinewgame\n"...))
	return b.Err()
}

// Ready implements engine.Engine.
func (b *binary) Ready(ctx context.Context) error {
	if err := b.awaitReadyOK(ctx); err != nil {
		return err
	}
	b.askReady()
	return b.awaitReadyOK(ctx)
}

func (b *binary) askReady() {
	b.readyok.clear() // Nobody asked for it.
	b.owed = true
	b.gate.refill()
	b.send(append(b.line, "isready\n"...))
}

func (b *binary) awaitReadyOK(ctx context.Context) error {
	if !b.owed {
		return nil
	}
	select {
	case <-b.readyok:
		b.owed = false
		return nil
	case <-b.exited:
		return b.Err()
	case <-ctx.Done():
		return fmt.Errorf(`did not answer "isready": %w`, context.Cause(ctx))
	}
}

// Search implements engine.Engine.
func (b *binary) Search(ctx context.Context, req engine.Request) (engine.Result, error) {
	if err := b.awaitReadyOK(context.WithoutCancel(ctx)); err != nil {
		return engine.Result{}, err
	}
	b.mailbox.expect(anySearch, req)
	b.began, b.stopped = time.Now(), false
	b.begun.clear()
	b.gate.refill()
	// The position goes right before "go", since some engines start their clock there.
	b.send(uci.AppendGo(uci.AppendPosition(b.line, req.Position), withoutZeros(req.Limits)))
	result, err := awaitSearch(ctx, b.process, b.mailbox, req.PonderHit, b)
	if b.stopped && err == nil {
		// Our "stop" may have crossed the answer, and some engines then answer again.
		// Whatever comes before this "readyok" cannot pass for the next search's move.
		b.askReady()
	}
	return result, err
}

// withoutZeros asks for the shortest search where a limit is zero, which many engines read as no limit.
func withoutZeros(limits engine.Limits) engine.Limits {
	limits.Depth, limits.Nodes = atLeast(limits.Depth, 1), atLeast(limits.Nodes, 1)
	limits.MoveTime = atLeast(limits.MoveTime, time.Millisecond)
	return limits
}

func atLeast[N ~int | ~int64](limit *N, least N) *N {
	if limit != nil && *limit < least {
		return new(least)
	}
	return limit
}

// stop waits a moment for a sign that the search has begun: Ethereal 12 never reads its input
// again if "stop" overtakes the start of its search thread.
func (b *binary) stop() {
	if wait := stopRepeat - time.Since(b.began); wait > 0 && !b.stopped {
		select {
		case <-b.begun:
		case <-time.After(wait):
		}
	}
	b.stopped = true
	b.send(append(b.line, "stop\n"...))
}

func (b *binary) ponderHit() {
	b.send(append(b.line, "ponderhit\n"...))
}

// Close implements engine.Engine.
func (b *binary) Close() error {
	b.close("stop\nquit\n")
	return nil
}
