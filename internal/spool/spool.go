// Package spool writes in the background, so that a slow pipe or disk never delays a move.
package spool

import (
	"io"
	"sync"
	"time"
)

const (
	// maxBacklog is how many bytes may wait before Offer drops what it is given.
	maxBacklog = 4 << 20
	// flushPatience is how long Close waits for the last bytes.
	flushPatience = time.Second
)

// Spool is a queue of bytes in front of a writer. It is safe for concurrent use.
type Spool struct {
	wake chan struct{}
	done chan struct{}

	mu      sync.Mutex
	pending []byte
	closed  bool
}

// New starts writing to w. Errors are w's own to report.
func New(w io.Writer) *Spool {
	s := &Spool{wake: make(chan struct{}, 1), done: make(chan struct{})}
	go s.drain(w)
	return s
}

// Put queues whatever appendTo appends to its argument.
func (s *Spool) Put(appendTo func([]byte) []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	s.pending = appendTo(s.pending)
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Offer is like Put, but queues nothing and returns false while the writer is far behind.
func (s *Spool) Offer(appendTo func([]byte) []byte) (taken bool) {
	s.Put(func(pending []byte) []byte {
		if taken = len(pending) <= maxBacklog; taken {
			return appendTo(pending)
		}
		return pending
	})
	return taken
}

// Close writes what is left, unless the writer is stuck. It may be called more than once.
func (s *Spool) Close() {
	s.mu.Lock()
	if !s.closed {
		s.closed = true
		close(s.wake)
	}
	s.mu.Unlock()
	select {
	case <-s.done:
	case <-time.After(flushPatience):
	}
}

func (s *Spool) drain(w io.Writer) {
	defer close(s.done)
	var batch []byte
	for range s.wake {
		s.mu.Lock()
		batch, s.pending = s.pending, batch[:0]
		s.mu.Unlock()
		if len(batch) > 0 {
			_, _ = w.Write(batch)
		}
	}
}
