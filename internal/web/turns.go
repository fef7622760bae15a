package web

import (
	"context"
	"sync"
)

// rank is a kind of work for the members. A higher one interrupts a lower.
type rank int

const (
	// lingering is a watch of a position that the user has had on the board for a while.
	lingering rank = iota
	reviewing
	atTheBoard
	checkingAnswer
	ranks
)

// turns lets one piece of work at a time use the members. Its zero value is ready.
type turns struct {
	mu sync.Mutex
	// wanted counts the work of each rank that has the members or waits for them.
	wanted [ranks]int
	// interrupt ends the turn of the work that has them, whose rank is holder. It is nil if none has.
	interrupt context.CancelFunc
	holder    rank
	// changed is closed when a waiter should look again.
	changed chan struct{}
}

// do runs work once nothing that ranks higher is wanted. Work that is interrupted is run again later, until ctx ends.
func (t *turns) do(ctx context.Context, r rank, work func(context.Context) error) error {
	t.change(func() { t.wanted[r]++ })
	defer t.change(func() { t.wanted[r]-- })
	for ctx.Err() == nil {
		turn, changed := t.take(ctx, r)
		if turn == nil {
			select {
			case <-ctx.Done():
			case <-changed:
			}
			continue
		}
		err := work(turn)
		interrupted := turn.Err() != nil
		t.change(func() {
			t.interrupt()
			t.interrupt = nil
		})
		if !interrupted {
			return err
		}
	}
	return ctx.Err()
}

// take begins a turn, or else returns what to wait for.
func (t *turns) take(ctx context.Context, r rank) (turn context.Context, changed <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case t.interrupt == nil && !t.outranked(r):
		turn, t.interrupt = context.WithCancel(ctx)
		t.holder = r
		return turn, nil
	case t.interrupt != nil && t.holder < r:
		t.interrupt()
	}
	if t.changed == nil {
		t.changed = make(chan struct{})
	}
	return nil, t.changed
}

func (t *turns) change(act func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if act(); t.changed != nil {
		close(t.changed)
		t.changed = nil
	}
}

func (t *turns) outranked(r rank) bool {
	for r++; r < ranks; r++ {
		if t.wanted[r] > 0 {
			return true
		}
	}
	return false
}

// waits reports whether there is work of a rank that must wait for a higher one.
func (t *turns) waits(r rank) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.wanted[r] > 0 && t.outranked(r)
}

// idle reports whether no work wants the members.
func (t *turns) idle() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.wanted == [ranks]int{}
}
