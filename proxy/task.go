package proxy

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

const (
	// hangLimit is how long a member may ignore "stop" before it is killed.
	hangLimit = 2 * time.Second
	// noticeableDelay is the least delay in starting that is taken off a member's time.
	noticeableDelay = 10 * time.Millisecond
)

var errHung = fmt.Errorf(`hung: no move within %v of "stop"`, hangLimit)

// task is one search by one member. The round and the member's goroutines meet here, and none
// of them waits for another. A round reads only its own tasks, so an answer that comes too
// late can never count for the next move.
type task struct {
	root   *root
	limits engine.Limits
	hit    <-chan struct{}
	wake   chan<- struct{} // tells the round to look
	asked  time.Time
	ctx    context.Context
	cancel context.CancelFunc

	mu        sync.Mutex
	state     progress
	abandoned bool
	kill      func()
	watchdog  *time.Timer
}

// progress is how far a task has come.
type progress struct {
	began, heard, stopped, ended time.Time // each is zero until it has happened

	multiPV int // how many lines make a whole set for this member
	lines   lines
	result  engine.Result // its move is legal, or NoMove
	fault   error
}

// begin is called by the member when it is free, and returns what to ask the engine. Kill must
// end the engine's process. If the round is over already, begin returns false.
func (t *task) begin(chess960 bool, multiPV int, kill func()) (req engine.Request, wanted bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.abandoned {
		return req, false
	}
	now := time.Now()
	t.state.began, t.state.heard, t.kill, t.state.multiPV = now, now, kill, min(multiPV, t.root.choices)
	t.watch()

	req = engine.Request{Limits: t.limits, OnInfo: t.observe}
	req.Position, req.Limits.SearchMoves = t.root.question(chess960)
	if t.limits.Ponder {
		req.PonderHit = t.hit
	}
	if delay := now.Sub(t.asked); delay >= noticeableDelay {
		if t.limits.MoveTime != nil && !t.limits.Ponder {
			req.Limits.MoveTime = new(portion(*t.limits.MoveTime-delay, 1))
		}
		t.signal()
	}
	return req, true
}

// observe takes in a report from the engine.
func (t *task) observe(info engine.Info) {
	t.mu.Lock()
	t.state.heard = time.Now()
	wholeSet := t.state.lines.add(info, t.root) >= t.state.multiPV
	t.mu.Unlock()
	if passed(t.limits, info) {
		t.stop()
	}
	if wholeSet {
		t.signal()
	}
}

// answer judges how the search ended. If the member is at fault, it returns why, and leaves
// the task open: the round hears of a fault only once the user and the next round know of it.
func (t *task) answer(result engine.Result, err error) (fault error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.watchdog != nil && !t.watchdog.Stop() {
		return errHung
	}
	move, legal := t.root.read(result.Move)
	switch {
	case err != nil:
		return err
	case legal:
		t.state.result = engine.Result{Move: move, Ponder: result.Ponder}
	case !t.state.stopped.IsZero() || t.root.game == nil:
		// Stopped before it had a move or, in a game that we cannot judge, perhaps rightly without one.
	case result.Move == engine.NoMove:
		return errors.New("gave no move, though there are legal ones")
	default:
		return fmt.Errorf("played the illegal move %.20q", result.Move)
	}
	t.state.ended = time.Now()
	t.signal()
	return nil
}

// fail ends the task without a ballot, unless it has ended already.
func (t *task) fail(fault error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.state.ended.IsZero() {
		t.state.ended, t.state.fault = time.Now(), fault
		t.signal()
	}
}

// stop asks for the engine's move now.
func (t *task) stop() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.state.stopped.IsZero() && t.state.ended.IsZero() {
		t.state.stopped = time.Now()
		t.cancel()
		t.watch()
		t.signal()
	}
}

// abandon stops the task, and spares the member from starting it.
func (t *task) abandon() {
	t.mu.Lock()
	t.abandoned = true
	t.mu.Unlock()
	t.stop()
}

// watch kills an engine that has been stopped, unless it answers in time.
func (t *task) watch() {
	if t.kill != nil && !t.state.stopped.IsZero() {
		t.watchdog = time.AfterFunc(hangLimit, t.kill)
	}
}

func (t *task) signal() {
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

// read lets look see the progress, which it must not keep.
func (t *task) read(look func(*progress)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	look(&t.state)
}
