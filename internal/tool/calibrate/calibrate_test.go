package calibrate

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

func TestFitElo(t *testing.T) {
	// Odds of three to one are 190.8 Elo, and of nine to one twice that.
	got := fitElo(3, []meeting{
		{0, 1, stats.Pairs{3000, 0, 0, 0, 1000}},
		{0, 2, stats.Pairs{1000, 0, 0, 0, 3000}},
		{1, 2, stats.Pairs{400, 0, 0, 0, 3600}},
	})
	for i, want := range []float64{-190.8, 0, -381.7} {
		if math.Abs(got[i]-want) > 0.5 {
			t.Errorf("member %d has %v, want %v", i, got[i], want)
		}
	}
	if weightFor(got[0]) != 0.33 || weightFor(got[1]) != 1 || weightFor(-5000) != 0.01 {
		t.Errorf("the weights are %v, %v and %v", weightFor(got[0]), weightFor(got[1]), weightFor(-5000))
	}
	if sweep := fitElo(2, []meeting{{0, 1, stats.Pairs{4: 1}}}); sweep[0] != 0 || math.Round(sweep[1]) != -280 {
		t.Errorf("two wins give %v", sweep)
	}
}

func TestFitScale(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, truth := range []voters.Scale{{Lead: 90, Offset: 25}, {Lead: 450, Offset: -40}} {
		samples := make([]sample, 5000)
		for i := range samples {
			centipawns := int(random.NormFloat64() * 2 * truth.Lead)
			samples[i] = sample{centipawns, truth.Expected(engine.Score{Value: centipawns}, nil)}
		}
		if got := fitScale(samples); math.Abs(got.Lead/truth.Lead-1) > 0.03 || math.Abs(got.Offset-truth.Offset) > 2 {
			t.Errorf("got %+v, want %+v", got, truth)
		}
	}
	for _, few := range [][]sample{{{0, 0.5}}, {{30_000, 1}}, {{500, 0}, {-500, 1}}} {
		if got := fitScale(few); !(got.Lead >= 100 && got.Lead <= 4400 && math.Abs(got.Offset) < 100) {
			t.Errorf("%v gives %+v", few, got)
		}
	}
}

func findingsFor(t *testing.T, path string, verdict stats.Pairs) *Findings {
	t.Helper()
	cfg, err := config.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return &Findings{config: cfg, members: make([]rating, len(cfg.Engines)), verdict: trial{policy: voters.Cross, pairs: verdict}}
}

func TestTheConfigKeepsEveryKey(t *testing.T) {
	for _, path := range []string{"../../../config/testdata/every-key.toml", "../../../config/testdata/reasoning.toml"} {
		f := findingsFor(t, path, stats.Pairs{})
		f.config.Rules = config.Chess
		text, err := f.Config(path)
		if err != nil {
			t.Fatal(err)
		}
		got, err := config.Parse(text, path)
		if diff := cmp.Diff(f.config, got); err != nil || diff != "" {
			t.Errorf("%v\n%s\n%s", err, diff, text)
		}
	}
}

func TestTheVerdictIsPlain(t *testing.T) {
	for pairs, want := range map[stats.Pairs]string{
		{5, 10, 30, 40, 15}: "The committee is the stronger",
		{5, 10, 30, 14, 5}:  "No gain is proven",
		{0, 0, 0, 2, 1}:     "No gain is proven",
		{5, 14, 30, 10, 5}:  "a alone is the better choice",
	} {
		if got := findingsFor(t, "../../../config/testdata/reasoning.toml", pairs).judgement(); !strings.Contains(got, want) {
			t.Errorf("%v: got %q, want %q", pairs, got, want)
		}
	}
}

func TestStoredProgressOpens(t *testing.T) {
	folder, err := OpenFolder("testdata")
	if err != nil {
		t.Fatal(err)
	}
	want := state{
		Version: 1, Spent: map[string]time.Duration{"0123456789ab": 90 * time.Second, "survey-ba9876543210": time.Second},
		Surveys: map[string]survey{"survey-ba9876543210": {20, 7, [][]int{{20, 7}, {7, 20}}, map[string]fittedScale{"a": {120, -8}}}},
		Written: digest(nil),
	}
	if diff := cmp.Diff(want, folder.state); diff != "" {
		t.Error(diff)
	}

	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, stateFile), []byte(`{"version":2,"spent":[]}`), fileMode); err != nil {
		t.Fatal(err)
	}
	if _, err := OpenFolder(dir); err == nil || !strings.Contains(err.Error(), "has version 2") {
		t.Errorf("a later version gives %v", err)
	}
}
