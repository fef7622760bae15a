package match

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/pool/lineup"
	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/proxy"
)

const (
	// mostTimeScale is how many times slower or faster than the command's machine a worker may be, under a clock.
	mostTimeScale = 20
	// A worker counts as frozen if a pulse comes this much late.
	pulse, frozen = 50 * time.Millisecond, 250 * time.Millisecond
)

// Service has a pool's worker play pairs with the engines that it offers.
func Service(env proxy.Environment, offer *lineup.Offer) pool.Service {
	return func(ctx context.Context, text json.RawMessage, cores int) (pool.Work, error) {
		t, err := pool.Decode[terms](text)
		if err != nil {
			return pool.Work{}, err
		}
		configs, err := offer.Configs(ctx, t.A.Lineup, t.B.Lineup)
		if err != nil {
			return pool.Work{}, err
		}
		plan := Plan{Notify: env.Notify}
		if plan.A, err = t.A.side(ctx, env, "side A", configs[0]); err != nil {
			return pool.Work{}, err
		}
		if plan.B, err = t.B.side(ctx, env, "side B", configs[1]); err != nil {
			return pool.Work{}, err
		}
		scale, err := t.timeScale(ctx, env, configs, pool.Work{Cores: t.cores()}.Slots(cores))
		if err != nil {
			return pool.Work{}, err
		}
		folders, err := offer.Tables(t.Rules.Adjudication.Syzygy)
		if err != nil {
			return pool.Work{}, err
		}
		if folders != nil {
			plan.Tables, _ = syzygy.Open(folders) // A table that is damaged shows when the command replays a game.
		}
		return t.work(plan, scale), nil
	}
}

// side makes a side of the config that a worker has found for it.
func (e entrant) side(ctx context.Context, env proxy.Environment, name string, cfg config.Config) (side *Side, err error) {
	switch {
	case !e.Committee:
		side, err = engineSide(env, cfg, cfg.Engines[0])
	case e.Build != build():
		err = fmt.Errorf("%s is a committee of Quorum %s, and its own Quorum is %s", name, e.Build, build())
	default:
		side, err = CommitteeSide(env, name, cfg)
	}
	if err != nil {
		return nil, err
	}
	identity, err := side.Try(ctx)
	if err != nil {
		return nil, fmt.Errorf("%s %w", name, err)
	}
	side.Name, side.identity, side.Ponder, side.options.Chosen = name, *identity, e.Ponder, e.Options
	if e.Ponder {
		side.options.Offered = member.Settings{{Name: member.Ponder, Value: "true"}}
	}
	return side, lineup.CheckOptions(side.identity, e.Options)
}

// cores is how many a game keeps busy.
func (t terms) cores() int {
	if t.A.Ponder || t.B.Ponder {
		return t.A.Threads + t.B.Threads
	}
	return max(t.A.Threads, t.B.Threads)
}

// timeScale is how many times slower than the command's machine a worker is, with so many games going on.
// Both sides get the same, so a build that is faster keeps its lead. It is zero if no speed is known.
func (t terms) timeScale(ctx context.Context, env proxy.Environment, configs []config.Config, games int) (float64, error) {
	var slowness stats.Mean
	for i, e := range []entrant{t.A, t.B} {
		if e.Speed <= 0 {
			continue
		}
		speed, err := lineup.Speed(ctx, configs[i], env.Start, games)
		if err != nil {
			return 0, err
		}
		if speed > 0 {
			slowness.Add(math.Log(e.Speed / speed))
		}
	}
	switch scale := math.Exp(slowness.Value()); {
	case slowness.Count() == 0:
		return 0, nil
	case max(scale, 1/scale) > mostTimeScale:
		return 0, fmt.Errorf("it has %.2g times the speed of the command's machine, which is too far off for a clock", 1/scale)
	default:
		return math.Round(100*scale) / 100, nil
	}
}

// work plays the pairs of a plan that has its sides and tables.
func (t terms) work(plan Plan, scale float64) pool.Work {
	plan.conditions, plan.keepsPGN = &t.Rules, t.Comments
	plan.A.Limits, plan.B.Limits = t.A.Limits.Scaled(cmp.Or(scale, 1)), t.B.Limits.Scaled(cmp.Or(scale, 1))
	work := pool.Work{Cores: t.cores(), NewSlot: func() pool.Slot { return &workersTable{table: newTable(plan), scale: scale} }}
	if scale > 0 {
		work.Note = fmt.Sprintf(", with %.2f times the time", scale)
	}
	if plan.Tables != nil {
		work.Close = func() { _ = plan.Tables.Close() }
	}
	return work
}

// workersTable is a table as a worker's slot.
type workersTable struct {
	*table
	scale float64
	turn  sync.Mutex
}

func (t *workersTable) Answer(ctx context.Context, question json.RawMessage) (any, error) {
	asked, err := pool.Decode[pairing](question)
	if err != nil {
		return nil, err
	}
	opening, err := asked.opening()
	if err := cmp.Or(err, lineup.CheckOptions(t.plan.A.identity, asked.A), lineup.CheckOptions(t.plan.B.identity, asked.B)); err != nil {
		return nil, err
	}
	t.turn.Lock()
	defer t.turn.Unlock()
	t.choose(asked.A, asked.B)
	for {
		wasFrozen := watchForFreeze()
		pair, games, err := t.play(ctx, opening)
		// No side loses by the time for which the worker was stopped.
		if wasFrozen() && err == nil && (games[0].forfeit != "" || games[1].forfeit != "") {
			continue
		}
		if err != nil {
			return nil, err
		}
		played := playedPair{DroppedLinks: pair.DroppedLinks, TimeScale: t.scale}
		for i, colorOfA := range colors {
			played.Games[i] = games[i].scoresheet(colorOfA, t.plan.keepsPGN)
		}
		return played, nil
	}
}

func (p pairing) opening() (opening openings.Opening, err error) {
	opening.Start, err = board.ParseFEN(p.FEN)
	position := opening.Start
	for i := 0; err == nil && i < len(p.Moves); i++ {
		var move board.Move
		if move, err = position.ParseUCI(string(p.Moves[i])); err == nil {
			opening.Moves = append(opening.Moves, move)
			position.Play(move)
		}
	}
	return opening, err
}

// watchForFreeze returns a function that ends the watch, and reports whether this process has stood still since it began.
func watchForFreeze() (wasFrozen func() bool) {
	stop, verdict := make(chan struct{}), make(chan bool)
	go func() {
		var longest time.Duration
		for stopped := false; !stopped; {
			began := time.Now()
			select {
			case <-stop:
				stopped = true
			case <-time.After(pulse):
			}
			longest = max(longest, time.Since(began))
		}
		verdict <- longest > pulse+frozen
	}()
	return func() bool {
		close(stop)
		return <-verdict
	}
}
