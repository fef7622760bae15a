package train

import (
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/plugins/lmr/internal/dataset"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

// relabel copies a data file with other outcomes in its first game.
func relabel(t *testing.T, path string) string {
	t.Helper()
	copied, err := dataset.Append(path + ".copy")
	if err != nil {
		t.Fatal(err)
	}
	readErr := dataset.Read(path, func(game []dataset.Sample) {
		if copied.Samples() == 0 {
			game[0].SetOutcome(dataset.Win)
			game[1].SetOutcome(dataset.Win)
			game[2].SetOutcome(dataset.Loss)
			game[3].SetOutcome(dataset.Loss)
		}
		err = errors.Join(err, copied.Write(game))
	})
	if err := errors.Join(err, readErr, copied.Close()); err != nil {
		t.Fatal(err)
	}
	return path + ".copy"
}

func TestOnlyTheSameRunResumes(t *testing.T) {
	config := fitConfig(t, 600)
	interruptFit(t, config, 1)
	for want, change := range map[string]func(*FitConfig){
		"--width 64, not 128":             func(c *FitConfig) { c.Width = 128 },
		"--king-buckets 1, not 2":         func(c *FitConfig) { c.KingBuckets = 2 },
		"another starting network":        func(c *FitConfig) { c.From = saveNetwork(t, newModel(nnue.Shape{Width: c.Width})) },
		"--epochs 3, not 4":               func(c *FitConfig) { c.Epochs++ },
		"--batch 256, not 257":            func(c *FitConfig) { c.BatchSize++ },
		"--rate 0.01, not 0.02":           func(c *FitConfig) { c.Rate *= 2 },
		"--outcome 0, not 0.5; --seed 0,": func(c *FitConfig) { c.OutcomeShare, c.Seed = 0.5, 1 },
		"training positions, not":         func(c *FitConfig) { c.Data = slices.Repeat(c.Data, 2) },
		"other data":                      func(c *FitConfig) { c.Data = []string{relabel(t, c.Data[0])} },
	} {
		other := config
		change(&other)
		if err := Fit(t.Context(), other); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	config.Workers = 1
	config.OnStep = func(done, _ int) {
		if done == 1 {
			t.Error("the run began afresh")
		}
	}
	fit(t, config)
}

func TestOneRunAtATimeHasACheckpoint(t *testing.T) {
	config := fitConfig(t, 600)
	second := config
	var err error
	config.OnEpoch = func(Epoch) { err = Fit(t.Context(), second) }
	fit(t, config)
	if !errors.Is(err, files.ErrBusy) {
		t.Errorf("the second run ended with %v", err)
	}
}

func TestEveryVersionOfCheckpointLoads(t *testing.T) {
	saved := run{
		runShape{Width: 64, BatchSize: 2, Positions: 3, Seed: 4},
		runSchedule{Epochs: 6, Rate: 0.75, OutcomeShare: 0.375, DataSum: 7},
		runStart{},
	}
	for version, start := range map[string]runStart{
		"v1": {KingBuckets: 1}, "v2": {KingBuckets: 1}, "v3": {KingBuckets: 2, FromSum: 8}, "v4": {KingBuckets: 2, FromSum: 8},
	} {
		saved.Start = start
		state := newAdam(newModel(nnue.Shape{Width: nnue.WidthStep, Kings: nnue.NewKingLayout(int(start.KingBuckets))}))
		if err := state.restore(fixture(t, version), saved); err != nil {
			t.Fatal(err)
		}
		got := [...]float32{float32(state.steps), state.weights.row(piecesAt)[1], state.means.row(piecesAt)[2], state.squares.row(piecesAt)[3]}
		if want := [...]float32{5, 0.5, -0.25, 0.125}; got != want {
			t.Errorf("%s: got %v, want %v", version, got, want)
		}
		if threat := state.means.row(0)[4]; (threat == 0.75) != (version == "v4") {
			t.Errorf("%s: a threat has %v", version, threat)
		}
	}
}

func fixture(t *testing.T, version string) *checkpoint {
	t.Helper()
	packed, err := os.Open("testdata/" + version + ".checkpoint.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer packed.Close()
	unpacker, err := gzip.NewReader(packed)
	if err != nil {
		t.Fatal(err)
	}
	file, err := io.ReadAll(unpacker)
	path := filepath.Join(t.TempDir(), "checkpoint")
	if err := errors.Join(err, os.WriteFile(path, file, 0o600)); err != nil {
		t.Fatal(err)
	}
	saved, err := loadCheckpoint(path)
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

func TestARunFromAnEarlierBuiltInNetworkResumes(t *testing.T) {
	config := fitConfig(t, 600)
	config.From, config.Width = saveNetwork(t, randomModel(2)), 0
	interruptFit(t, config, 2)
	config.From = BuiltIn
	var steps []int
	config.OnStep = func(done, _ int) { steps = append(steps, done) }
	fit(t, config)
	net, err := nnue.Load(config.Path)
	if err != nil || steps[0] != 3 || net.Shape() != randomModel(2).shape {
		t.Errorf("it resumed at step %d, want 3, or its shape has changed; error: %v", steps[0], err)
	}
}
