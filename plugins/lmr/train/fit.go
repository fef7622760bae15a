package train

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"sync"

	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/plugins/lmr/internal/dataset"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

// Bounds of the settings.
const (
	maxEpochs = 10000
	minRate   = 1e-6
)

// FitConfig says what Fit learns, and how.
type FitConfig struct {
	// Data are the files that Generate wrote. Together they must fit in memory.
	Data []string
	// Path is the network file to write. Until then, Path + ".checkpoint" holds the run's state.
	Path string
	// Force lets the network replace a file that is not one.
	Force bool
	// Width is the number of neurons for each side.
	Width int
	// Epochs is the number of passes over the data.
	Epochs int
	// BatchSize is the most positions in one step.
	BatchSize int
	// Rate is the peak learning rate.
	Rate float64
	// OutcomeShare is the weight of a game's outcome beside the teacher's score, from 0 to 1.
	OutcomeShare float64
	// Workers is the number of threads.
	Workers int
	// Seed picks the starting weights and the order of the positions.
	Seed uint64
	// OnStep, if set, is told after each step how many are done, and how many the run has.
	OnStep func(done, total int)
	// OnEpoch, if set, is told of each finished epoch.
	OnEpoch func(Epoch)
}

// Epoch is the result of one pass over the data.
type Epoch struct {
	// Number counts from 1.
	Number int
	// Positions is how many positions an epoch learns from.
	Positions int
	// Loss is the mean squared error while learning, and HeldOutLoss that on games never learned from.
	Loss, HeldOutLoss float64
}

// Check says which setting is out of range.
func (c FitConfig) Check() error {
	return cmp.Or(
		nnue.CheckWidth(c.Width),
		checkRange("epochs", c.Epochs, 1, maxEpochs),
		checkPositive("batch", c.BatchSize),
		checkRange("rate", c.Rate, minRate, 1),
		checkRange("outcome", c.OutcomeShare, 0, 1),
		checkRange("workers", c.Workers, 1, maxWorkers),
	)
}

// Fit trains a network and writes it to a file. It saves a checkpoint after every epoch, and
// when ctx ends, in which case it returns ctx's error. The same call then carries on from there;
// one with other data or settings, the number of workers aside, is refused.
func Fit(ctx context.Context, config FitConfig) error {
	if err := config.Check(); err != nil {
		return err
	}
	if err := config.checkFiles(); err != nil {
		return err
	}
	release, err := files.Reserve(config.Path)
	if err != nil {
		return err
	}
	defer release()
	t, err := newTrainer(ctx, config)
	if err != nil {
		return err
	}
	// An early checkpoint shows that the disk has room for one, before any work is at stake.
	if err := t.checkpoint(); err != nil {
		return err
	}
	for t.state.steps < t.steps {
		interrupted := t.epoch(ctx)
		if err := cmp.Or(t.checkpoint(), interrupted); err != nil {
			return err
		}
	}
	if err := nnue.Quantise(config.Width, t.state.weights.all).Save(config.Path); err != nil {
		return err
	}
	return os.Remove(config.checkpointPath())
}

// checkFiles keeps a slip of the hand from replacing hours of data with a network.
func (c FitConfig) checkFiles() error {
	if info, err := os.Stat(c.Path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file, beside which a checkpoint can be kept", c.Path)
	}
	outputs := []files.Output{{Path: c.Path, Kind: files.Network}, {Path: c.checkpointPath()}}
	return files.Plan{Inputs: c.Data, Outputs: outputs, Force: c.Force}.Check()
}

func (c FitConfig) checkpointPath() string { return c.Path + ".checkpoint" }

// trainer is one run of Fit.
type trainer struct {
	config FitConfig
	corpus corpus
	state  *adam
	steps  int // in the whole run

	// Each worker has a pass and a gradient.
	passes    []*pass
	gradients []*model
}

func newTrainer(ctx context.Context, config FitConfig) (*trainer, error) {
	random := rand.New(rand.NewPCG(config.Seed, 0))
	t := &trainer{config: config, state: newAdam(config.Width)}
	t.state.weights.randomise(random)
	var err error
	if t.corpus, err = loadCorpus(ctx, config.Data, random); err != nil {
		return nil, err
	}
	t.steps = config.Epochs * t.corpus.batchCount(config.BatchSize)
	for range config.Workers {
		t.passes = append(t.passes, newPass(t.state.weights, config.OutcomeShare))
		t.gradients = append(t.gradients, newModel(config.Width))
	}
	if err := t.state.restore(config.checkpointPath(), t.run()); err != nil {
		return nil, err
	}
	if t.state.steps > t.steps {
		return nil, errOtherRun(config.checkpointPath(), fmt.Sprint("--epochs above ", config.Epochs))
	}
	return t, nil
}

func (t *trainer) checkpoint() error { return t.state.save(t.config.checkpointPath(), t.run()) }

func (t *trainer) run() run {
	c := t.config
	return run{
		runShape{uint64(c.Width), uint64(c.BatchSize), uint64(len(t.corpus.training)), c.Seed},
		runSchedule{uint64(c.Epochs), c.Rate, c.OutcomeShare, t.corpus.sum},
	}
}

// epoch runs what is left of the current epoch.
func (t *trainer) epoch(ctx context.Context) error {
	length := t.corpus.batchCount(t.config.BatchSize)
	number := t.state.steps/length + 1
	batches := t.corpus.batches(t.config.BatchSize, rand.New(rand.NewPCG(t.config.Seed, uint64(number))))
	loss, seen := 0.0, 0
	for _, batch := range batches[t.state.steps%length:] {
		if err := ctx.Err(); err != nil {
			return err
		}
		loss += t.step(batch)
		seen += len(batch)
		if t.config.OnStep != nil {
			t.config.OnStep(t.state.steps, t.steps)
		}
	}
	if t.config.OnEpoch != nil {
		t.config.OnEpoch(Epoch{number, len(t.corpus.training), loss / float64(seen), t.heldOutLoss()})
	}
	return nil
}

// step learns from one batch, and returns the sum of its losses.
func (t *trainer) step(batch []dataset.Sample) float64 {
	loss := t.sumOver(batch, func(worker int, sample *dataset.Sample) float64 {
		return t.passes[worker].learn(sample, t.gradients[worker])
	})
	rate := t.config.Rate * rateAt(t.state.steps, t.steps)
	t.inParallel(func(worker int) {
		from, to := partBounds(len(t.state.means), worker, t.config.Workers)
		t.state.update(from, to, t.gradients, rate)
	})
	t.state.steps++
	return loss
}

func (t *trainer) heldOutLoss() float64 {
	return t.sumOver(t.corpus.heldOut, func(worker int, sample *dataset.Sample) float64 {
		loss, _ := t.passes[worker].loss(sample)
		return loss
	}) / float64(len(t.corpus.heldOut))
}

// sumOver adds up f over the samples. Each worker takes a fixed part, so that runs repeat exactly.
func (t *trainer) sumOver(samples []dataset.Sample, f func(worker int, sample *dataset.Sample) float64) float64 {
	sums := make([]float64, t.config.Workers)
	t.inParallel(func(worker int) {
		sum, own := 0.0, part(samples, worker, len(sums))
		for i := range own {
			sum += f(worker, &own[i])
		}
		sums[worker] = sum
	})
	total := 0.0
	for _, sum := range sums {
		total += sum
	}
	return total
}

func (t *trainer) inParallel(work func(worker int)) {
	var group sync.WaitGroup
	for worker := 1; worker < t.config.Workers; worker++ {
		group.Go(func() { work(worker) })
	}
	work(0)
	group.Wait()
}
