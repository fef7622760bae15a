package explore

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/runner"
)

const (
	// A helper looks at so many targets for one that nobody is searching, and then rests.
	helpersLooks = 8
	helpersRest  = 50 * time.Millisecond
)

// errSettled ends the helpers' steps.
var errSettled = errors.New("the rounds are over")

// crew settles one root on a pool. One worker has the rounds, as on one machine, and each other helps with step after step.
type crew struct {
	// mu guards the settling, and is held by whoever is not waiting for a search.
	mu sync.Mutex
	// busy counts the searches of each position that are under way.
	busy map[uint64]int
}

func (s *settling) settleOnPool(ctx context.Context, left func() time.Duration) error {
	leader, giveBack, err := s.Pool.Borrow(ctx)
	if err != nil {
		return err
	}
	defer giveBack()
	c, pool := &crew{busy: map[uint64]int{}}, s.Pool
	s.Explorer = c.explorer(s.Explorer, leader)

	work, stop := context.WithCancelCause(ctx)
	var helpers sync.WaitGroup
	helpers.Go(func() {
		endless := func(yield func(struct{}) bool) {
			for more := true; more; {
				more = yield(struct{}{})
			}
		}
		stop(analysis.Spread(work, pool, nil, endless, func(ctx context.Context, helper analysis.Runner, _ struct{}) error { return c.help(ctx, s, helper) }))
	})
	c.mu.Lock()
	err = s.settle(work, left)
	c.mu.Unlock()
	stop(cmp.Or(err, errSettled))
	if helpers.Wait(); err == nil || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return context.Cause(work)
}

// help has a runner make one step of a settling.
func (c *crew) help(ctx context.Context, s *settling, helper analysis.Runner) error {
	c.mu.Lock()
	// The leader sets the effort, and searches the root.
	for i := 0; i < helpersLooks && s.effort != (analysis.Limits{}); i++ {
		next, found := s.choose(target{line: []analysis.Position{s.root}}, new(int))
		if found && len(next.line) > 1 && c.busy[next.line[len(next.line)-1].Key()] == 0 {
			defer c.mu.Unlock()
			own := *s
			own.Explorer, s.turn = c.explorer(s.Explorer, helper), s.turn+1
			return own.step(ctx, next, func() bool { return ctx.Err() == nil })
		}
	}
	c.mu.Unlock()
	runner.Pause(ctx, helpersRest)
	return nil
}

// explorer returns one like another, for one of the crew's runners.
func (c *crew) explorer(like *Explorer, own analysis.Runner) *Explorer {
	return &Explorer{Runner: crewRunner{own, c}, Store: like.Store, Tree: like.Tree, Limits: like.Limits}
}

// crewRunner lets the others go on while its members search.
type crewRunner struct {
	analysis.Runner
	crew *crew
}

func (r crewRunner) Run(ctx context.Context, jobs ...analysis.Job) error {
	c, key := r.crew, jobs[0].At.Key()
	c.busy[key]++
	c.mu.Unlock()
	err := r.Runner.Run(ctx, jobs...)
	c.mu.Lock()
	if c.busy[key]--; c.busy[key] == 0 {
		delete(c.busy, key)
	}
	return err
}
