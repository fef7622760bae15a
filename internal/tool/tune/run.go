package tune

import (
	"context"
	"sync"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/results"
)

// runner is the schedule of a run. No pair waits for another: it starts from the values of the
// moment, and moves those that there are when it ends.
type runner struct {
	mu      sync.Mutex
	state   *state
	waiting []int
	// onPair is called after each pair is stored. It may read the state.
	onPair func(results.Pair)
}

func (r *runner) Next() (number int, left bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.waiting) == 0 {
		return 0, false
	}
	number, r.waiting = r.waiting[0], r.waiting[1:]
	return number, true
}

func (r *runner) Options(number int) (a, b member.Settings) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.state.sides(r.state.values, number)
}

func (r *runner) Record(ctx context.Context, pair results.Pair, _ []byte) error {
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
