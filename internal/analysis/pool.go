package analysis

import (
	"context"
	"iter"

	"golang.org/x/sync/errgroup"
)

// Pool lends out the members of other machines, whose searches go into the same store.
type Pool interface {
	// Borrow waits until a machine is free. The runner's jobs then share its members' hash tables, until giveBack is called.
	Borrow(ctx context.Context) (runner Runner, giveBack func(), err error)
}

// Spread does some work for each item: side by side on a pool's runners or, if the pool is nil, in turn on the runner
// that is here. The first error ends it all.
func Spread[Item any](ctx context.Context, pool Pool, here Runner, items iter.Seq[Item], work func(context.Context, Runner, Item) error) error {
	if pool == nil {
		for item := range items {
			if err := work(ctx, here, item); err != nil {
				return err
			}
		}
		return nil
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		for item := range items {
			runner, giveBack, err := pool.Borrow(ctx)
			if err != nil {
				return err
			}
			group.Go(func() error {
				defer giveBack()
				return work(ctx, runner, item)
			})
		}
		return nil
	})
	return group.Wait()
}
