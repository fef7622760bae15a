// Package pooltest runs a hub and its workers on loopback, in a test's own process.
package pooltest

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/pool/hub"
)

const (
	// Beat is short, so that a lost worker shows within a second.
	Beat = 100 * time.Millisecond
	// patience is how long a test waits for a message.
	patience = time.Minute
)

// Rig is a hub, with all that has been said by those who have joined it.
type Rig struct {
	// Client joins the hub.
	pool.Client
	tb  testing.TB
	hub *hub.Hub

	mu   sync.Mutex
	said []string
	news chan struct{}
}

// Start starts a hub, which ends with the test.
func Start(tb testing.TB) *Rig {
	r := &Rig{tb: tb, news: make(chan struct{})}
	r.Client = pool.Client{File: pool.File{Path: filepath.Join(tb.TempDir(), "pool.toml")}, Say: r.say, Beat: Beat}
	r.startHub()
	r.File = r.hub.File
	tb.Cleanup(func() { r.hub.Close() })
	return r
}

func (r *Rig) startHub() {
	var err error
	if r.hub, err = hub.Start(r.File.Path, "127.0.0.1:0", r.say); err != nil {
		r.tb.Fatal(err)
	}
}

// RestartHub replaces the hub with one that knows nothing of the work.
func (r *Rig) RestartHub() {
	r.hub.Close()
	r.startHub()
}

// Pool returns a new connection, which ends with the test.
func (r *Rig) Pool() *pool.Pool {
	joined, err := r.Join()
	if err != nil {
		r.tb.Fatal(err)
	}
	r.tb.Cleanup(joined.Close)
	return joined
}

// Work starts a worker on a connection of its own. It leaves when leave is called, or the test ends.
func (r *Rig) Work(name string, cores int, kind pool.Kind, service pool.Service) (leave func()) {
	return Serve(r.tb, r.Pool(), pool.Worker{Name: name, Cores: cores, Services: map[pool.Kind]pool.Service{kind: service}})
}

// Serve runs a worker until leave is called, or the test ends.
func Serve(tb testing.TB, on *pool.Pool, worker pool.Worker) (leave func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { _ = worker.Serve(ctx, on) })
	leave = func() {
		cancel()
		serving.Wait()
	}
	tb.Cleanup(leave)
	return leave
}

func (r *Rig) say(message string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.said = append(r.said, message)
	close(r.news)
	r.news = make(chan struct{})
}

// WantSaid waits for a message that has all of these parts.
func (r *Rig) WantSaid(parts ...string) {
	r.tb.Helper()
	fits := func(message string) bool {
		return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(message, part) })
	}
	for deadline := time.After(patience); ; {
		r.mu.Lock()
		said, news := r.said, r.news
		r.mu.Unlock()
		if slices.ContainsFunc(said, fits) {
			return
		}
		select {
		case <-news:
		case <-deadline:
			r.tb.Fatalf("no message has %q:\n%s", parts, strings.Join(said, "\n"))
		}
	}
}
