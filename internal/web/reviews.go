package web

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/quorum/quorum/internal/analysis/runner"
	"github.com/quorum/quorum/internal/web/page"
)

// handover is how long the reviews wait when they get the members, as the board lets go of them between any two moves.
const handover = 100 * time.Millisecond

// reviews is the state of the reviews in the background.
type reviews struct {
	// wake says that there may be work.
	wake chan struct{}

	mu sync.Mutex
	// stopped says why they do not go on, or is empty.
	stopped   string
	interrupt context.CancelFunc
}

// steer stops the reviews for a reason, or without one lets them go on.
func (r *reviews) steer(stopped string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopped = stopped; stopped != "" {
		r.interrupt()
	}
	r.rouse()
}

func (r *reviews) rouse() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// begin returns a context that ends when the reviews are stopped, as they may be already.
func (r *reviews) begin(ctx context.Context) (context.Context, context.CancelFunc) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if ctx, r.interrupt = context.WithCancel(ctx); r.stopped != "" {
		r.interrupt()
	}
	return ctx, r.interrupt
}

// review has the games reviewed, whenever there are some and the user lets it, until ctx ends.
func (a *application) review(ctx context.Context) {
	for ctx.Err() == nil {
		running, cancel := a.reviews.begin(ctx)
		if err := a.turns.do(running, reviewing, a.reviewAll); err != nil && running.Err() == nil {
			a.board.server.say(err.Error())
			a.reviews.steer("Stopped, as " + err.Error())
		}
		cancel()
		select {
		case <-ctx.Done():
		case <-a.reviews.wake:
		}
	}
}

func (a *application) reviewAll(ctx context.Context) error {
	for runner.Pause(ctx, handover); ctx.Err() == nil; a.Members.NewGame() {
		if found, err := a.Library.ReviewNext(ctx, a.Members.Engines()); err != nil || !found {
			return err
		}
	}
	return ctx.Err()
}

func (a *application) stop(ctx context.Context, d details) (page.AppStatus, error) {
	a.reviews.steer("Stopped")
	return a.status(ctx, d)
}

func (a *application) resume(ctx context.Context, d details) (page.AppStatus, error) {
	a.reviews.steer("")
	return a.status(ctx, d)
}

func (a *application) progress() page.Reviews {
	p := a.Library.Progress(a.Members.Engines())
	shown := page.Reviews{Done: float64(p.Reviewed) + p.Done, Games: p.Games, Game: int(p.Game)}
	if p.Reviewed == p.Games {
		return shown
	}
	a.reviews.mu.Lock()
	defer a.reviews.mu.Unlock()
	state := "Reviewing"
	if shown.Stopped = a.reviews.stopped != ""; shown.Stopped {
		state = a.reviews.stopped
	} else if a.turns.waits(reviewing) {
		state = "Reviews wait"
	} else if p.Game == 0 {
		a.reviews.rouse() // A member that has come back makes other terms.
	}
	shown.Text = fmt.Sprintf("%s: %d of %s done", state, p.Reviewed, count(p.Games, "game"))
	return shown
}
