package uci

import (
	"context"
	"sync"

	"github.com/quorum/quorum/plugins/engine"
)

// search is one "go", from its arrival to its one "bestmove".
type search struct {
	limits  engine.Limits
	stop    context.CancelFunc
	stopped <-chan struct{}
	hit     chan struct{} // closed by "ponderhit"; nil unless pondering

	mu      sync.Mutex
	started bool
	waiting []func() // answers that must not overtake those queued before the search
}

func (s *session) startSearch(ctx context.Context, args string) {
	s.stopEndlessSearch()
	limits, err := ParseGo(args)
	s.complain(err)

	searchCtx, stop := context.WithCancel(ctx)
	next := &search{limits: limits, stop: stop, stopped: searchCtx.Done()}
	if limits.Ponder {
		next.hit = make(chan struct{})
	}
	s.searches = append(s.searches, next)

	request := engine.Request{Position: s.position, Limits: limits, PonderHit: next.hit, OnInfo: s.out.info}
	positionErr := s.positionErr
	s.call(ctx, func() error {
		next.start()
		result, err := engine.Result{}, positionErr
		if err == nil {
			result, err = s.Engine.Search(searchCtx, request)
		}
		s.answer(next, result, err)
		return nil
	})
}

func (s *session) answer(finished *search, result engine.Result, err error) {
	s.complain(err)
	if s.endIfFatal(err) {
		return
	}
	// UCI forbids an answer to "go infinite" or "go ponder" before the GUI asks for it.
	if finished.limits.Infinite {
		<-finished.stopped
	} else if finished.limits.Ponder {
		select {
		case <-finished.stopped:
		case <-finished.hit:
		}
	}
	finished.stop()
	s.out.spool.Put(func(out []byte) []byte { return AppendBestMove(out, result) })
}

func (s *search) start() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.started = true
	for _, answer := range s.waiting {
		answer()
	}
}

// onceStarted answers now or, if the search is still in the queue, as it starts.
func (s *search) onceStarted(answer func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.started {
		answer()
	} else {
		s.waiting = append(s.waiting, answer)
	}
}

func (s *search) ending() bool {
	return isClosed(s.stopped)
}

func (s *search) pondering() bool {
	return s.hit != nil && !isClosed(s.hit)
}

func (s *search) ponderHit() {
	if s.pondering() {
		close(s.hit)
	}
}

// endless reports whether only the GUI can end the search.
func (s *search) endless() bool {
	l := s.limits
	limited := l.WhiteTime != nil || l.BlackTime != nil || l.MoveTime != nil || l.Depth != nil || l.Nodes != nil
	return l.Infinite || s.pondering() || !limited
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
