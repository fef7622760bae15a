package host

import (
	"context"
	"sync"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

// stopRepeat is how often "stop" is said again: some engines miss one that comes right after "go".
const stopRepeat = 50 * time.Millisecond

// answer is how a call to a child ends.
type answer struct {
	result engine.Result
	err    error
}

// mailbox carries what a child says from the reading goroutine to the call that waits for it.
// Whatever belongs to no waiting call is dropped.
type mailbox struct {
	answers chan answer

	mu      sync.Mutex
	waiting bool
	id      uint64
	request engine.Request
}

func newMailbox() *mailbox {
	return &mailbox{answers: make(chan answer, 1)}
}

// expect opens the mailbox for one call, and empties it of any earlier call's answer.
func (m *mailbox) expect(id uint64, request engine.Request) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.waiting, m.id, m.request = true, id, request
	select {
	case <-m.answers:
	default:
	}
}

func (m *mailbox) deliverInfo(id uint64, info engine.Info) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.waiting && id == m.id {
		m.request.Report(info)
	}
}

func (m *mailbox) deliverAnswer(id uint64, a answer) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.waiting && id == m.id {
		m.waiting, m.request = false, engine.Request{}
		m.answers <- a
	}
}

// signal is a flag that can be waited for. Receiving from it clears it.
type signal chan struct{}

func newSignal() signal {
	return make(signal, 1)
}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

func (s signal) clear() {
	select {
	case <-s:
	default:
	}
}

// steering sends a search its two signals.
type steering interface {
	stop()
	ponderHit()
}

// awaitSearch steers a running search until it answers or its process ends.
func awaitSearch(ctx context.Context, p *process, m *mailbox, hit <-chan struct{}, steer steering) (engine.Result, error) {
	stop := ctx.Done()
	var again <-chan time.Time
	for {
		select {
		case a := <-m.answers:
			return a.result, a.err
		case <-p.exited:
			m.mu.Lock()
			m.waiting = false
			m.mu.Unlock()
			if len(m.answers) == 0 {
				return engine.Result{}, p.Err()
			}
		case <-hit:
			hit = nil
			steer.ponderHit()
		case <-stop:
			stop, again = nil, time.Tick(stopRepeat)
			steer.stop()
		case <-again:
			steer.stop()
		}
	}
}
