package calibrate

import (
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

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

func TestPoliciesForPlayingPeopleAreNotTried(t *testing.T) {
	var tried []voters.Name
	for _, trial := range newTrials(parse(t, "[[engine]]\nplugin = 'lmr'\n[[engine]]\ncommand = 'maia'\nrole = 'human'")) {
		tried = append(tried, trial.policy)
	}
	want := []voters.Name{voters.Majority, voters.Weighted, voters.Optimistic, voters.Veto, voters.Cross, voters.Deepest}
	if diff := cmp.Diff(want, tried); diff != "" {
		t.Error(diff)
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

func TestStoredProgressOpens(t *testing.T) {
	stored := folder{path: "testdata"}
	if err := stored.load(); err != nil {
		t.Fatal(err)
	}
	want := state{
		Version: 1, Spent: map[string]time.Duration{"0123456789ab": 90 * time.Second, "survey-ba9876543210": time.Second},
		Surveys: map[string]survey{"survey-ba9876543210": {20, 7, [][]int{{20, 7}, {7, 20}}, map[string]fittedScale{"a": {120, -8}}}},
		Written: digest(nil),
	}
	if diff := cmp.Diff(want, stored.state); diff != "" {
		t.Error(diff)
	}

	for text, want := range map[string]string{`{"version":2,"spent":[]}`: "has version 2", `{"mine":1}`: "not the progress of a calibration"} {
		other := folder{path: t.TempDir()}
		if err := os.WriteFile(other.file(stateFile), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := other.load(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}
