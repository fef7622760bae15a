// Package train makes the native engine's network: [Generate] has a teacher label positions,
// and [Fit] learns a network from them. Both can be interrupted and taken up again.
package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/lmr/internal/dataset"
)

// Bounds of the settings.
const (
	maxWorkers = 1024
	maxLines   = 64
	maxDepth   = 64
	maxStride  = 64
)

// maxBarrenGames is how many games in a row may yield nothing before the teacher is blamed.
const maxBarrenGames = 100

// GenerateConfig says what Generate makes.
type GenerateConfig struct {
	// Path is the data file. Positions are added to those that it already holds.
	Path string
	// Positions is how many the file should hold in the end, at least.
	Positions int
	// OpenTeacher hands over an engine. Each worker opens one, and closes it.
	OpenTeacher func(context.Context) (engine.Engine, error)
	// OpenBulk, if set, hands over a teacher to use instead. Depth, Lines and Stride then play no part.
	OpenBulk func(context.Context) (BulkTeacher, error)
	// Depth limits each of the teacher's searches.
	Depth int
	// Lines is how many lines each search gives. With more than one, the position at the end
	// of each line is labelled too.
	Lines int
	// Stride is the most plies that the built-in network plays between two searches.
	Stride int
	// Workers is the number of games played at once.
	Workers int
	// Seed picks the random moves.
	Seed uint64
	// OnProgress, if set, is told how many positions the file holds, one call at a time.
	OnProgress func(positions int)
}

// Check says which setting is out of range.
func (c GenerateConfig) Check() error {
	return cmp.Or(
		checkPositive("positions", c.Positions),
		checkRange("depth", c.Depth, 1, maxDepth),
		checkRange("lines", c.Lines, 1, maxLines),
		checkRange("stride", c.Stride, 0, maxStride),
		checkRange("workers", c.Workers, 1, maxWorkers),
	)
}

func checkPositive(name string, value int) error {
	if value < 1 {
		return fmt.Errorf("%s must be at least 1, not %d", name, value)
	}
	return nil
}

func checkRange[T int | float64](name string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("%s must be from %v to %v, not %v", name, low, high, value)
}

// Generate plays games and adds their labelled positions to a data file until it holds enough.
// If ctx ends first, it returns ctx's error, and the file keeps every finished game.
// It refuses a file that another run is adding to.
func Generate(ctx context.Context, config GenerateConfig) error {
	if err := config.Check(); err != nil {
		return err
	}
	file, err := dataset.Append(config.Path)
	if err != nil {
		return err
	}
	g := &generator{config: config, file: file}
	held := file.Samples()
	g.report()

	workers, workerCtx := errgroup.WithContext(ctx)
	for worker := 0; worker < config.Workers && held < config.Positions; worker++ {
		// The count of positions is part of the seed, so that a resumed run plays new games.
		random := rand.New(rand.NewPCG(config.Seed, uint64(held)*maxWorkers+uint64(worker)))
		workers.Go(func() error { return g.work(workerCtx, random) })
	}
	if err = workers.Wait(); err != nil {
		// Ctrl-C may reach the teachers too, and then their deaths are not the cause.
		err = cmp.Or(ctx.Err(), err)
	}
	return cmp.Or(file.Close(), err)
}

// generator is what the workers share.
type generator struct {
	config GenerateConfig

	mu     sync.Mutex
	file   *dataset.Writer
	barren int
}

// player makes labelled games with one teacher.
type player interface {
	prepare(context.Context) error
	// play returns the samples of a new game. They are valid until the next call.
	play(context.Context) ([]dataset.Sample, error)
	io.Closer
}

func (c GenerateConfig) openPlayer(ctx context.Context, random *rand.Rand) (player, error) {
	if c.OpenBulk != nil {
		opened, err := c.OpenBulk(ctx)
		return &bulkPlayer{BulkTeacher: opened, tree: tree{random: random}}, err
	}
	opened, err := c.OpenTeacher(ctx)
	return &searchPlayer{teacher: teacher{opened, c.Depth, c.Lines}, random: random, stride: c.Stride}, err
}

func (g *generator) work(ctx context.Context, random *rand.Rand) (err error) {
	player, err := g.config.openPlayer(ctx, random)
	if err != nil {
		return fmt.Errorf("starting the teacher: %w", err)
	}
	defer func() { err = errors.Join(err, player.Close()) }()
	if err := player.prepare(ctx); err != nil {
		return fmt.Errorf("preparing the teacher: %w", err)
	}
	for {
		game, err := player.play(ctx)
		if err != nil {
			return err
		}
		if full, err := g.add(game); full || err != nil {
			return err
		}
	}
}

// add stores a game, and reports whether the file is full.
func (g *generator) add(game []dataset.Sample) (full bool, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(game) == 0 {
		if g.barren++; g.barren >= maxBarrenGames {
			return false, fmt.Errorf("the teacher gave no line with a score in %d games", maxBarrenGames)
		}
		return false, nil
	}
	g.barren = 0
	if err := g.file.Write(game); err != nil {
		return false, err
	}
	g.report()
	return g.file.Samples() >= g.config.Positions, nil
}

func (g *generator) report() {
	if g.config.OnProgress != nil {
		g.config.OnProgress(g.file.Samples())
	}
}
