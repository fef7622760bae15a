package train

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/lmr/internal/dataset"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

var testFENs = []string{
	board.StartFEN,
	"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/2KR3R b kq - 0 1",
	"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
	"8/8/2k5/8/8/5K2/6Q1/8 b - - 0 1",
}

func randomModel() *model {
	m := newModel(nnue.WidthStep)
	random := rand.New(rand.NewPCG(1, 1))
	for i := range m.all {
		m.all[i] = float32(random.NormFloat64() * 0.15)
	}
	return m
}

func TestSlopesMatchFiniteDifferences(t *testing.T) {
	const nudge = 1e-3
	m := randomModel()
	p := newPass(m, 0.25)
	for _, fen := range testFENs {
		sample, gradient := newSample(parse(t, fen), 150), newModel(m.width)
		sample.SetOutcome(dataset.Loss)
		p.learn(&sample, gradient)
		var squaredError, squaredSlope float64
		for i := 0; i < len(m.all); i++ {
			if gradient.all[i] == 0 && i%50 != 0 {
				continue // most weights play no part, and a few of those are enough
			}
			weight := m.all[i]
			m.all[i] = weight + nudge
			above, _ := p.loss(&sample)
			m.all[i] = weight - nudge
			below, _ := p.loss(&sample)
			m.all[i] = weight
			slope := (above - below) / (2 * nudge)
			squaredSlope += slope * slope
			squaredError += math.Pow(slope-float64(gradient.all[i]), 2)
		}
		if relative := math.Sqrt(squaredError / squaredSlope); math.IsNaN(relative) || relative > 0.01 {
			t.Errorf("%s: the gradient is off by %.2g of its length", fen, relative)
		}
	}
}

func TestQuantisedNetworkMatchesTheModel(t *testing.T) {
	const tolerance = 12 // centipawns
	m := randomModel()
	net, p := nnue.Quantise(m.width, m.all), newPass(m, 0)
	for _, fen := range testFENs {
		position := parse(t, fen)
		sample := newSample(position, 0)
		var stack nnue.Stack
		stack.Reset(net, position)
		if got, want := float64(stack.Evaluate(position)), p.forward(&sample); math.Abs(got-want) > tolerance {
			t.Errorf("%s: the network says %.0f and the model %.0f", fen, got, want)
		}
	}
}

func TestWeightsStayWithinBounds(t *testing.T) {
	state, gradient := newAdam(nnue.WidthStep), newModel(nnue.WidthStep)
	for ; state.steps < 3; state.steps++ {
		gradient.all[0], gradient.all[1] = 1, -1
		state.update(0, 2, []*model{gradient}, 1)
	}
	if got := state.weights.all[:2]; got[0] != -nnue.MaxWeight || got[1] != nnue.MaxWeight {
		t.Errorf("got %v, want ∓%v", got, nnue.MaxWeight)
	}
}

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
	if got := stack.Evaluate(queenUp); got < 200 {
		t.Errorf("a queen is worth %d", got)
	}
}

func TestResumingChangesNothing(t *testing.T) {
	config := fitConfig(t, 1000)
	want := fit(t, config)
	interruptFit(t, config, 2)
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

func TestFitRefuses(t *testing.T) {
	tests := map[string]func(*FitConfig){
		"a multiple of 64":                   func(c *FitConfig) { c.Width = 100 },
		"rate must be from":                  func(c *FitConfig) { c.Rate = math.NaN() },
		"at least 2 games":                   func(c *FitConfig) { c.Data = fitConfig(t, 1).Data },
		"is the same file as the input":      func(c *FitConfig) { c.Path, c.Force = c.Data[0], true },
		"holds training data, not a network": func(c *FitConfig) { c.Path = fitConfig(t, 1).Data[0] },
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
