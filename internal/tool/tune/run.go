package tune

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/results"
)

// table plays pairs of games between two sets of options.
type table interface {
	Play(ctx context.Context, number int, a, b member.Settings) (results.Pair, error)
	Close()
}

// runner hands pairs to tables. None waits for another: a pair starts from the values of the
// moment, and moves those that there are when it ends.
type runner struct {
	mu      sync.Mutex
	state   *state
	waiting []int
	// onPair is called after each pair is stored. It may read the state.
	onPair func(results.Pair)
}

// run plays until no pair is waiting or ctx ends. Pairs in progress at that moment are dropped.
func (r *runner) run(ctx context.Context, concurrency int, newTable func() table) error {
	tables, ctx := errgroup.WithContext(ctx)
	for range max(1, concurrency) {
		tables.Go(func() error { return r.runTable(ctx, newTable()) })
	}
	return tables.Wait()
}

func (r *runner) runTable(ctx context.Context, t table) error {
	defer t.Close()
	for {
		number, a, b := r.next()
		if number == 0 {
			return nil
		}
		pair, err := t.Play(ctx, number, a, b)
		if err != nil {
			return err
		}
		if err := r.record(ctx, pair); err != nil {
			return err
		}
	}
}

// next returns a pair to play and its sides' options, or the number 0.
func (r *runner) next() (number int, a, b member.Settings) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.waiting) == 0 {
		return 0, nil, nil
	}
	number, r.waiting = r.waiting[0], r.waiting[1:]
	a, b = r.state.sides(r.state.values, number)
	return number, a, b
}

func (r *runner) record(ctx context.Context, pair results.Pair) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	// The signal that ended ctx may have killed an engine first, which is no fault of its values.
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := r.state.learn(pair); err != nil {
		return err
	}
	r.onPair(pair)
	return nil
}
