package analyse

import (
	"cmp"
	"context"
	"sync"

	"github.com/quorum/quorum/internal/analysis/review"
)

// mostAhead is how many games a pool may be ahead of the one that is written next.
const mostAhead = 256

// ahead is the work that a pool does before its turn. Without a pool, all is done in its turn.
type ahead struct {
	// turns has what is to be written, in the order of the input.
	turns     chan func() error
	searching sync.WaitGroup
}

// inOrder runs read, which gives the writing to [run.inTurn].
func (r *run) inOrder(ctx context.Context, read func(context.Context) error) (err error) {
	if r.Pool == nil || r.session == nil {
		return read(ctx)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	r.turns = make(chan func() error, mostAhead)
	var readFault error
	go func() {
		defer close(r.turns)
		readFault = read(ctx)
	}()
	// After a failure the games that are under way are still written, as far as they have come.
	for write := range r.turns {
		if err = cmp.Or(err, write()); err != nil {
			stop()
		}
	}
	r.searching.Wait()
	return cmp.Or(err, readFault)
}

// inTurn writes after all that came before. If that is later, so is its error.
func (r *run) inTurn(write func() error) error {
	if r.turns == nil {
		return write()
	}
	r.turns <- write
	return nil
}

// search gives some work members that have begun a new game, and returns a function that waits for its end.
// Here the work is done when that is called. On a pool it begins as soon as a worker is free, for which search waits.
func (r *run) search(ctx context.Context, work func(*review.Reviewer) error) (wait func() error) {
	if r.Pool == nil {
		return func() error {
			r.reviewer.Engines = r.session.Runner.Engines()
			return cmp.Or(r.forget(), work(r.reviewer))
		}
	}
	ended := make(chan error, 1)
	if reviewer, giveBack, err := r.session.BorrowReviewer(ctx, r.reviewer, r.Store == ""); err != nil {
		ended <- err
	} else {
		r.searching.Go(func() {
			defer giveBack()
			ended <- work(reviewer)
		})
	}
	return func() error { return <-ended }
}
