package train

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

func fitConfig(t *testing.T, positions int) FitConfig {
	t.Helper()
	data := generateConfig(t, positions)
	generate(t, data)
	return FitConfig{
		Data:      []string{data.Path},
		Path:      filepath.Join(t.TempDir(), "net"),
		Width:     nnue.WidthStep,
		Epochs:    3,
		BatchSize: 256,
		Rate:      0.01,
		Workers:   2,
	}
}

func fit(t *testing.T, config FitConfig) []byte {
	t.Helper()
	if err := Fit(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	net, err := os.ReadFile(config.Path)
	if err != nil {
		t.Fatal(err)
	}
	return net
}

// interruptFit runs Fit up to a step.
func interruptFit(t *testing.T, config FitConfig, step int) {
	t.Helper()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	config.OnStep = func(done, _ int) {
		if done == step {
			interrupt()
		}
	}
	if err := Fit(ctx, config); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want an interruption", err)
	}
}

func TestFitLearnsMaterial(t *testing.T) {
	config := fitConfig(t, 15000)
	var epochs []Epoch
	config.OnEpoch = func(e Epoch) { epochs = append(epochs, e) }
	fit(t, config)
	if len(epochs) != config.Epochs || epochs[config.Epochs-1].Loss > epochs[0].Loss/4 {
		t.Errorf("the loss did not fall: %+v", epochs)
	}

	net, err := nnue.Load(config.Path)
	if err != nil {
		t.Fatal(err)
	}
	var stack nnue.Stack
	queenUp := parse(t, "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
	stack.Reset(net, queenUp)
	if got := stack.Evaluate(queenUp.SideToMove()); got < 200 {
		t.Errorf("a queen is worth %d", got)
	}
}

func TestResumingChangesNothing(t *testing.T) {
	streamLittle(t)
	config := fitConfig(t, 1000)
	config.From, config.Width, config.KingBuckets = saveNetwork(t, randomModel(2)), 3*nnue.WidthStep, 4
	want := fit(t, config)
	config.Force = true
	interruptFit(t, config, 2)
	config.Force = false // A run that resumes needs none.
	interruptFit(t, config, 7)
	first := 0
	config.OnStep = func(done, _ int) {
		if first == 0 {
			first = done
		}
	}
	if got := fit(t, config); first != 8 || !bytes.Equal(got, want) {
		t.Errorf("resumed at step %d, want 8; the same network: %v", first, bytes.Equal(got, want))
	}
	if left, _ := filepath.Glob(config.Path + ".*"); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestACrashLosesOnlyTheLastSteps(t *testing.T) {
	config := fitConfig(t, 1000)
	set(t, &saveEvery, 0)
	crashed := config
	crashed.Path += ".crashed"
	config.OnStep = func(done, _ int) {
		if done == 3 {
			if err := os.Link(config.checkpointPath(), crashed.checkpointPath()); err != nil {
				t.Fatal(err)
			}
		}
	}
	want := fit(t, config)
	var steps []int
	crashed.OnStep = func(done, _ int) { steps = append(steps, done) }
	if got := fit(t, crashed); steps[0] != 3 || !bytes.Equal(got, want) {
		t.Errorf("resumed at step %d, want 3; the same network: %v", steps[0], bytes.Equal(got, want))
	}
}

func TestFromStartsWhereTheLastRunEnded(t *testing.T) {
	config := fitConfig(t, 1000)
	var ended, started float64
	config.OnEpoch = func(e Epoch) { ended = e.HeldOutLoss }
	fit(t, config)

	config.From, config.Path, config.Width, config.KingBuckets = config.Path, config.Path+"2", 0, 3
	config.OnStart, config.OnEpoch = func(loss float64) { started = loss }, nil
	fit(t, config)
	if math.Abs(started/ended-1) > 0.01 {
		t.Errorf("one run ended at a loss of %g, and the next started at %g", ended, started)
	}
	net, err := nnue.Load(config.Path)
	if want := (nnue.Shape{Width: nnue.WidthStep, Kings: nnue.NewKingLayout(3)}); err != nil || net.Shape() != want {
		t.Errorf("the network lacks the shape %v; error: %v", want, err)
	}
}

func TestFitRefuses(t *testing.T) {
	tests := map[string]func(*FitConfig){
		"a multiple of 64":                      func(c *FitConfig) { c.Width = 100 },
		"king-buckets must be from 1 to 8":      func(c *FitConfig) { c.KingBuckets = 9 },
		"is 128, and cannot shrink to 64":       func(c *FitConfig) { c.From = saveNetwork(t, randomModel(1)) },
		"4 king buckets cannot be split into 2": func(c *FitConfig) { c.From, c.Width, c.KingBuckets = saveNetwork(t, randomModel(4)), 0, 2 },
		"not a Quorum network":                  func(c *FitConfig) { c.From = c.Data[0] },
		"rate must be from":                     func(c *FitConfig) { c.Rate = math.NaN() },
		"at least 2 games":                      func(c *FitConfig) { c.Data = fitConfig(t, 1).Data },
		"is the same file as the input":         func(c *FitConfig) { c.Path, c.Force = c.Data[0], true },
		"already exists":                        func(c *FitConfig) { c.Path = saveNetwork(t, randomModel(1)) },
		"checksum does not match": func(c *FitConfig) {
			interruptFit(t, *c, 1)
			if err := os.Truncate(c.Path+".checkpoint", 1000); err != nil {
				t.Fatal(err)
			}
		},
	}
	for want, spoil := range tests {
		config := fitConfig(t, 600)
		spoil(&config)
		if err := Fit(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
