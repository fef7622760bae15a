package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"sync"
	"time"

	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/plugins/lmr/internal/dataset"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

// Bounds of the settings.
const (
	maxEpochs = 10000
	minRate   = 1e-6
)

// BuiltIn is the From that names the network that is built into the program.
const BuiltIn = "builtin"

// DefaultWidth is the width of a network that starts from none and is given no other.
const DefaultWidth = 256

// saveEvery is the most work that a crash loses.
var saveEvery = 2 * time.Minute

// FitConfig says what Fit learns, and how.
type FitConfig struct {
	// Data are the files that Generate wrote.
	Data []string
	// Path is the network file to write. Until then, Path + ".checkpoint" holds the run's state.
	Path string
	// Force lets the network replace a file. A run that resumes needs no such leave.
	Force bool
	// From is the file of a network to continue from, or BuiltIn, or empty for a random start.
	From string
	// Width is the number of neurons for each side. With From, 0 keeps that network's.
	Width int
	// KingBuckets is the number of sets of rows, among which a side's king picks. 0 means as in
	// From, or else one.
	KingBuckets int
	// Epochs is the number of passes over the data.
	Epochs int
	// BatchSize is the number of positions in one step.
	BatchSize int
	// Rate is the peak learning rate.
	Rate float64
	// OutcomeShare is the weight of a game's outcome beside the teacher's score, from 0 to 1.
	OutcomeShare float64
	// Workers is the number of threads.
	Workers int
	// Seed picks the starting weights and the order of the positions.
	Seed uint64
	// OnStart, if set, is told From's loss on the held-out games, unless the run is resumed.
	OnStart func(heldOutLoss float64)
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
	if c.From != "" {
		c.Width = cmp.Or(c.Width, DefaultWidth)
	}
	return cmp.Or(
		nnue.Shape{Width: c.Width}.Check(),
		checkRange("king-buckets", cmp.Or(c.KingBuckets, 1), 1, nnue.MaxKingBuckets),
		checkRange("epochs", c.Epochs, 1, maxEpochs),
		checkPositive("batch", c.BatchSize),
		checkRange("rate", c.Rate, minRate, 1),
		checkRange("outcome", c.OutcomeShare, 0, 1),
		checkRange("workers", c.Workers, 1, maxWorkers),
	)
}

// Fit trains a network and writes it to a file. It saves a checkpoint after every epoch, every
// two minutes, and when ctx ends, in which case it returns ctx's error. The same call then carries
// on from there; one with other data or settings, the number of workers aside, is refused.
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
	if config.From != "" && t.state.steps == 0 && config.OnStart != nil {
		config.OnStart(t.heldOutLoss())
	}
	for t.state.steps < t.steps {
		interrupted := t.epoch(ctx)
		if err := cmp.Or(t.checkpoint(), interrupted); err != nil {
			return err
		}
	}
	if err := t.state.weights.network().Save(config.Path); err != nil {
		return err
	}
	return os.Remove(config.checkpointPath())
}

// checkFiles keeps a slip of the hand from replacing hours of work.
func (c FitConfig) checkFiles() error {
	if info, err := os.Stat(c.Path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file, beside which a checkpoint can be kept", c.Path)
	}
	_, err := os.Stat(c.checkpointPath())
	resuming := err == nil
	outputs := []files.Output{{Path: c.Path}, {Path: c.checkpointPath(), Mode: files.Resume}}
	inputs := c.Data
	if c.From != BuiltIn {
		inputs = append([]string{c.From}, inputs...)
	}
	return files.Plan{Inputs: inputs, Outputs: outputs, Force: c.Force || resuming}.Check()
}

func (c FitConfig) checkpointPath() string { return c.Path + ".checkpoint" }

// trainer is one run of Fit.
type trainer struct {
	config  FitConfig
	corpus  *corpus
	run     run
	state   *adam
	rounded *rounded
	steps   int // in the whole run
	saved   time.Time

	// Each worker has a pass and a gradient.
	passes    []*pass
	gradients []*gradient
}

func newTrainer(ctx context.Context, c FitConfig) (*trainer, error) {
	saved, err := loadCheckpoint(c.checkpointPath())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	weights, fromSum, err := startingModel(c, saved)
	if err != nil {
		return nil, err
	}
	data, err := indexCorpus(ctx, c.Data)
	if err != nil {
		return nil, err
	}
	t := &trainer{config: c, corpus: data, state: newAdam(weights), steps: c.Epochs * data.batchCount(c.BatchSize), run: run{
		runShape{uint64(weights.width), uint64(c.BatchSize), uint64(data.positions), c.Seed},
		runSchedule{uint64(c.Epochs), c.Rate, c.OutcomeShare, data.sum},
		runStart{uint32(weights.kingBuckets), fromSum},
	}}
	if saved != nil {
		if err := t.state.restore(saved, t.run); err != nil {
			return nil, err
		}
		if saved.beganWithOtherBuiltIn(c) {
			t.state.anchor()
		}
	}
	if t.state.steps > t.steps {
		return nil, errOtherRun(c.checkpointPath(), fmt.Sprint("--epochs above ", c.Epochs))
	}
	t.rounded = newRounded(weights)
	for range c.Workers {
		t.passes = append(t.passes, newPass(weights, t.rounded, c.OutcomeShare))
		t.gradients = append(t.gradients, newGradient(weights.shape))
	}
	return t, nil
}

func (t *trainer) checkpoint() error {
	t.saved = time.Now()
	return t.state.save(t.config.checkpointPath(), t.run)
}

// epoch runs what is left of the current epoch.
func (t *trainer) epoch(ctx context.Context) error {
	length := t.corpus.batchCount(t.config.BatchSize)
	number := t.state.steps/length + 1
	loss, seen := 0.0, 0
	random := rand.New(rand.NewPCG(t.config.Seed, uint64(number)))
	err := t.corpus.eachBatch(ctx, t.state.steps%length, length, random, func(batch []dataset.Sample) error {
		loss += t.step(batch)
		seen += len(batch)
		if t.config.OnStep != nil {
			t.config.OnStep(t.state.steps, t.steps)
		}
		if time.Since(t.saved) >= saveEvery {
			return t.checkpoint()
		}
		return nil
	})
	if err == nil && t.config.OnEpoch != nil {
		t.config.OnEpoch(Epoch{number, t.corpus.positions, loss / float64(seen), t.heldOutLoss()})
	}
	return err
}

// step learns from one batch, and returns the sum of its losses.
func (t *trainer) step(batch []dataset.Sample) float64 {
	loss := t.sumOver(batch, func(worker int, own []dataset.Sample) float64 {
		return t.passes[worker].run(own, t.gradients[worker])
	})
	rate := t.config.Rate * rateAt(t.state.steps, t.steps)
	step := t.state.newStep(t.gradients, t.rounded, rate, memberDecay(len(batch), t.corpus.positions))
	t.inParallel(func(worker int) { step.updateFamilies(worker, t.config.Workers) })
	step.updateOutput()
	t.state.steps++
	return loss
}

func (t *trainer) heldOutLoss() float64 {
	return t.sumOver(t.corpus.heldOut, func(worker int, own []dataset.Sample) float64 {
		return t.passes[worker].run(own, nil)
	}) / float64(len(t.corpus.heldOut))
}

// sumOver adds up f over parts of the samples. Each worker takes a fixed part, so that runs repeat exactly.
func (t *trainer) sumOver(samples []dataset.Sample, f func(worker int, own []dataset.Sample) float64) float64 {
	sums := make([]float64, t.config.Workers)
	t.inParallel(func(worker int) { sums[worker] = f(worker, part(samples, worker, len(sums))) })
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
