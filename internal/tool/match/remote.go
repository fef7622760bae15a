package match

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/pool/lineup"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/plugins/engine"
)

// Kind is that of a pool's task whose jobs are pairs of games.
const Kind pool.Kind = "games"

// terms are what a worker must know to play a plan's pairs.
type terms struct {
	A, B entrant
	// Rules are the conditions without the sides and the openings, whose names may hold paths.
	Rules results.Conditions
	// Comments asks for each move's comment in PGN.
	Comments bool
}

// entrant is a side as it travels.
type entrant struct {
	Lineup lineup.Lineup
	// Committee is false for one engine that plays by itself.
	Committee bool
	// Build is the version of Quorum that counts a committee's votes.
	Build string
	// Options are a committee's. An engine's are in its lineup.
	Options member.Settings
	Limits  results.Limits
	Ponder  bool
	Threads int
	// Speed is in nodes a second, on the machine whose clock the limits mean. It is zero if time is no limit.
	Speed float64
}

// pairing asks for a pair of games.
type pairing struct {
	FEN   string
	Moves []engine.Move
	A, B  member.Settings
}

// remote is a pool, and the two sides as its workers know them.
type remote struct {
	pool *pool.Pool
	a, b entrant
}

// spread has a plan played on a pool, if there is one.
func (p *Plan) spread(ctx context.Context, on *pool.Pool, start roster.Starter) (err error) {
	if on == nil {
		return nil
	}
	p.remote = &remote{pool: on}
	if p.remote.a, err = p.A.describe(ctx, start); err != nil || p.B == p.A {
		p.remote.b = p.remote.a
		return err
	}
	p.remote.b, err = p.B.describe(ctx, start)
	return err
}

func (s *Side) describe(ctx context.Context, start roster.Starter) (e entrant, err error) {
	e = entrant{Committee: s.spec.KeepsLimits, Build: build(), Limits: s.Limits, Ponder: s.Ponder, Threads: s.threads}
	cfg := s.cfg
	if e.Committee {
		e.Options, err = s.options.Chosen, lineup.CheckOptions(s.identity, s.options.Chosen)
	} else {
		// Its options become those of a config's member, for which a worker may have values of its own.
		cfg.Engines = slices.Clone(cfg.Engines)
		for _, setting := range s.options.Chosen {
			cfg.Engines[0].Options = append(cfg.Engines[0].Options, config.Option(setting))
		}
	}
	if err != nil {
		return e, UsageError{fmt.Errorf("%s: %w", s.Name, err)}
	}
	if e.Lineup, err = lineup.Describe(ctx, cfg, start); err == nil && s.Limits.Timed() {
		e.Speed, err = lineup.Speed(ctx, cfg, start, 1)
	}
	return e, err
}

func build() string {
	if info, known := debug.ReadBuildInfo(); known {
		return info.Main.Version
	}
	return ""
}

// playOnPool gives each pair to the next worker that is free.
func (p Plan) playOnPool(ctx context.Context, schedule Schedule) error {
	number, left := schedule.Next()
	if !left {
		return nil
	}
	c := p.conditions
	rules := results.Conditions{Chess960: c.Chess960, Odds: c.Odds, Adjudication: c.AdjudicationInForce(), Patience: c.Patience}
	task, err := p.remote.pool.Begin(ctx, Kind, terms{A: p.remote.a, B: p.remote.b, Rules: rules, Comments: p.keepsPGN}, "pairs")
	if err != nil {
		return err
	}
	defer task.Close()

	pairs, ctx := errgroup.WithContext(ctx)
	var handOut func(number int) error
	handOut = func(number int) error {
		job, err := task.Take(ctx)
		if err != nil {
			return err
		}
		defer job.Close()
		if next, left := schedule.Next(); left {
			pairs.Go(func() error { return handOut(next) })
		}
		return p.playOnWorker(ctx, schedule, job, number)
	}
	pairs.Go(func() error { return handOut(number) })
	return pairs.Wait()
}

func (p Plan) playOnWorker(ctx context.Context, schedule Schedule, job *pool.Job, number int) error {
	opening := p.opening(number)
	asked := pairing{FEN: opening.Start.FEN()}
	for _, move := range opening.Moves {
		asked.Moves = append(asked.Moves, engine.Move(move.String()))
	}
	asked.A, asked.B = schedule.Options(number)

	var pair results.Pair
	var games [2]*game
	err := pool.Ask(ctx, job, asked, func(played playedPair, worker string) (fault error) {
		if pair, games, fault = p.replay(opening, played); fault != nil {
			return fmt.Errorf("pair %d: %w", number, fault)
		}
		pair.Number, pair.Worker = number, worker
		return nil
	})
	if err != nil {
		return fmt.Errorf("pair %d: %w", number, err)
	}
	return p.record(ctx, schedule, pair, games)
}
