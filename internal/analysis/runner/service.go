package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/pool/lineup"
	"github.com/quorum/quorum/internal/roster"
)

// judgePatience is how long a pool's worker waits for its judge to start again, before it leaves the job to another.
const judgePatience = 30 * time.Second

// Service has a pool's worker search with the engines that it offers.
func Service(start roster.Starter, offer *lineup.Offer) pool.Service {
	return func(ctx context.Context, text json.RawMessage, cores int) (pool.Work, error) {
		t, err := pool.Decode[terms](text)
		if err != nil {
			return pool.Work{}, err
		}
		configs, err := offer.Configs(ctx, t.Lineup)
		if err != nil {
			return pool.Work{}, err
		}
		members := len(configs[0].Engines)
		setup := Setup{Config: configs[0], Start: start, Notify: func(string) {}, Resources: Resources{JudgeThreads: t.Threads, OtherThreads: t.Threads}}
		work := pool.Work{Cores: min(cmp.Or(t.Lineup.Parallel, members), members) * max(t.Threads, 1)}
		if t.Exploring {
			setup.Resources, work.Cores = ForExploring(cores, members), cores
		}
		work.NewSlot = func() pool.Slot { return newSlot(ctx, setup) }
		return work, nil
	}
}

// slot is a set of members on a pool's worker. Its store only numbers them.
type slot struct {
	runner *Runner
	// fault is why they have not started.
	fault error
}

func newSlot(ctx context.Context, setup Setup) *slot {
	s := &slot{}
	if setup.Store, s.fault = store.Open("", store.Write); s.fault != nil {
		return s
	}
	if s.runner, s.fault = Open(ctx, setup); s.fault != nil {
		_ = setup.Store.Close()
	}
	return s
}

func (s *slot) Answer(ctx context.Context, text json.RawMessage) (any, error) {
	asked, err := pool.Decode[question](text)
	if err := cmp.Or(s.fault, err); err != nil {
		return nil, err
	}
	path, err := analysis.ParsePath(asked.Path)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(s.runner.Members(), asked.Member) {
		return answer{Fault: "was not running when the pool's workers were called"}, nil
	}
	w := s.runner.worker(asked.Member)
	w.turn <- struct{}{}
	defer func() { <-w.turn }()
	w.stale = w.stale || asked.NewGame
	job := analysis.Job{At: analysis.Position{Board: *path.Board()}, Limits: asked.Limits, Lines: max(asked.Lines, 1)}
	for began := time.Now(); ; Pause(ctx, firstPause) {
		switch search, fault := w.searchHere(ctx, job, path); {
		case fault == nil:
			return answer{Search: search}, nil
		case !errors.As(fault, new(unreachable)) || asked.Member != s.runner.Config.Master:
			return answer{Fault: fault.Error(), No960: errors.Is(fault, errNo960)}, nil
		case ctx.Err() != nil || time.Since(began) > judgePatience:
			return nil, fmt.Errorf("%s %w", asked.Member, fault)
		}
	}
}

func (s *slot) Close() {
	if s.runner != nil {
		s.runner.Close()
		_ = s.runner.Store.Close()
	}
}
