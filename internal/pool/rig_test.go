package pool_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"testing"

	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/pool/pooltest"
)

const doubling pool.Kind = "doubling"

// answerer is a slot whose questions are numbers.
type answerer func(ctx context.Context, number int) (any, error)

func (a answerer) Answer(ctx context.Context, question json.RawMessage) (any, error) {
	number, err := pool.Decode[int](question)
	if err != nil {
		return nil, err
	}
	return a(ctx, number)
}

func (answerer) Close() {}

func (a answerer) service(context.Context, json.RawMessage, int) (pool.Work, error) {
	return pool.Work{NewSlot: func() pool.Slot { return a }}, nil
}

var double = answerer(func(_ context.Context, number int) (any, error) { return 2 * number, nil })

// gated doubles a number once the gate is closed, and first says that it has begun.
func gated(begun chan<- struct{}, gate <-chan struct{}) answerer {
	return func(ctx context.Context, number int) (any, error) {
		begun <- struct{}{}
		select {
		case <-gate:
		case <-ctx.Done():
		}
		return 2 * number, nil
	}
}

func begin(tb testing.TB, on *pool.Pool) *pool.Task {
	tb.Helper()
	task, err := on.Begin(tb.Context(), doubling, nil, "sums")
	must(tb, err)
	tb.Cleanup(task.Close)
	return task
}

// ask has a number doubled as a job of its own, and lists the workers whose answers were accepted.
func ask(ctx context.Context, task *pool.Task, number int) (workers []string, err error) {
	job, err := task.Take(ctx)
	if err != nil {
		return nil, err
	}
	defer job.Close()
	err = pool.Ask(ctx, job, number, func(answer int, worker string) error {
		if answer != 2*number {
			return fmt.Errorf("twice %d is not %d", number, answer)
		}
		workers = append(workers, worker)
		return nil
	})
	return workers, err
}

// askLater asks in the background. The function that it returns waits for the one answer, and checks who gave it.
func askLater(t *testing.T, task *pool.Task) (want func(worker string)) {
	var workers []string
	var err error
	var asking sync.WaitGroup
	asking.Go(func() { workers, err = ask(t.Context(), task, 21) })
	return func(worker string) {
		t.Helper()
		if asking.Wait(); err != nil || len(workers) != 1 || workers[0] != worker {
			t.Fatalf("got answers from %q and the error %v, want one from %s", workers, err, worker)
		}
	}
}

// link relays connections to a hub, and can fail as a network or the machine behind it does.
type link struct {
	listener net.Listener
	// flowing is locked while the link is frozen.
	flowing sync.RWMutex
	mu      sync.Mutex
	conns   []net.Conn
}

// linked joins a hub through a link.
func linked(t *testing.T, rig *pooltest.Rig) (*pool.Pool, *link) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	l, client := &link{listener: listener}, rig.Client
	go l.relay(rig.File.Address)
	t.Cleanup(l.kill)
	client.File.Address = listener.Addr().String()
	joined, err := client.Join()
	must(t, err)
	t.Cleanup(joined.Close)
	return joined, l
}

func (l *link) relay(hub string) {
	for near, err := l.listener.Accept(); err == nil; near, err = l.listener.Accept() {
		far, err := net.Dial("tcp", hub)
		if err != nil {
			near.Close()
			continue
		}
		l.mu.Lock()
		l.conns = append(l.conns, near, far)
		l.mu.Unlock()
		go l.pass(near, far)
		go l.pass(far, near)
	}
}

func (l *link) pass(to, from net.Conn) {
	defer to.Close()
	_, _ = io.Copy(gatedWriter{to, &l.flowing}, from)
}

type gatedWriter struct {
	io.Writer
	gate *sync.RWMutex
}

func (w gatedWriter) Write(data []byte) (int, error) {
	w.gate.RLock()
	defer w.gate.RUnlock()
	return w.Writer.Write(data)
}

// cut drops the connections, and lets new ones through.
func (l *link) cut() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, conn := range l.conns {
		conn.Close()
	}
}

func (l *link) kill() {
	l.listener.Close()
	l.cut()
}

func workThrough(t *testing.T, on *pool.Pool, name string, slot answerer) {
	pooltest.Serve(t, on, pool.Worker{Name: name, Cores: 1, Services: map[pool.Kind]pool.Service{doubling: slot.service}})
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want %q", err, part)
		}
	}
}
