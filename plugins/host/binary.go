package host

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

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

	// The reading goroutine owns these until uciok is closed.
	identity    engine.Identity
	spellsEmpty map[string]bool // the options whose default was spelled "<empty>"
	uciok       chan struct{}

	onError atomic.Pointer[func(line string)]

	// The caller owns the rest.
	line    []byte
	loaded  bool      // it has been given a position since its options last changed
	owed    bool      // an "isready" has had no answer yet
	began   time.Time // when the last search was sent
	stopped bool      // the last search was sent "stop"
}

// StartUCI starts a UCI executable and shakes hands with it. The end of ctx abandons the start.
func StartUCI(ctx context.Context, command Command) (Member, error) {
	b := &binary{mailbox: newMailbox(), readyok: newSignal(), begun: newSignal(), uciok: make(chan struct{}), spellsEmpty: map[string]bool{}}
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
			introduced = b.hearIntroduction(p, line)
		case word == "info":
			info := uci.ParseInfo(args)
			if info.Text != "" {
				p.remark(info.Text)
			} else {
				p.forgetRemark()
			}
			b.begun.raise()
			b.mailbox.deliverInfo(anySearch, info)
		case word == "bestmove":
			p.forgetRemark()
			b.begun.raise()
			b.mailbox.deliverAnswer(anySearch, answer{result: uci.ParseBestMove(args)})
		case word == "readyok":
			p.forgetRemark()
			b.readyok.raise()
		default:
			p.remark(line)
			if hear := b.onError.Load(); hear != nil && strings.EqualFold(strings.TrimSuffix(word, ":"), "error") {
				(*hear)(shorten(line))
			}
		}
	}
}

// OnError has hear called with each line by which the engine reports a failure, as Lc0 does.
// It must not block.
func (b *binary) OnError(hear func(line string)) {
	b.onError.Store(&hear)
}

func (b *binary) hearIntroduction(p *process, line string) (over bool) {
	switch word, args := uci.Cut(line); word {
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
			b.spellsEmpty[option.Name] = strings.Contains(args, uci.Empty)
		}
	case "uciok":
		p.forgetRemark()
		close(b.uciok)
		return true
	default:
		p.remark(line)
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
	if _, err := b.stdin.Write(lines); err != nil {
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
	if value == "" && b.spellsEmpty[option.Name] {
		value = uci.Empty // Others would take that for a file's name.
	}
	return b.set(option, value)
}

// SetUnlistedOption sends an option that the engine takes without declaring it.
func (b *binary) SetUnlistedOption(name, value string) error {
	return b.set(engine.Option{Name: name, Type: engine.String}, value)
}

func (b *binary) set(option engine.Option, value string) error {
	b.loaded = false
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
	if !b.loaded {
		// Some engines answer "isready" at once, and load only when they see a position.
		b.loaded = true
		b.send(uci.AppendPosition(b.line, engine.Position{}))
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
