package scale_test

import (
	"math"
	"testing"

	"github.com/quorum/quorum/internal/scale"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// report has a member report scores as an engine does that wins half of its games at lead.
func report(m *scale.Map, member string, lead float64, scores ...int) {
	wins := func(cp int) int { return int(math.Round(1000 / (1 + math.Exp(4*(1-float64(cp)/lead))))) }
	for _, cp := range scores {
		m.Observe(member, &engine.Score{Value: cp}, &engine.WDL{Win: wins(cp), Draw: 1000 - wins(cp) - wins(-cp), Loss: wins(-cp)})
	}
}

func TestConvert(t *testing.T) {
	m := scale.NewMap(map[string]voters.Scale{"calibrated": {Lead: 400, Offset: 20}, "shifted": {Offset: 30}, "fish": {}})
	report(m, "calibrated", 100, 30, 60)
	report(m, "fish", 100, 25, 40, -80, 150, 900)
	report(m, "copy", 100, 31)
	report(m, "loud", 300, 90, -200, 400)
	report(m, "level", 100, 0, 0)
	m.Observe("odd", &engine.Score{Value: 50}, &engine.WDL{Win: 100, Loss: 900})
	m.Observe("odd", &engine.Score{Value: 50}, &engine.WDL{})
	m.Observe("odd", nil, nil)

	for _, test := range []struct {
		from, to        string
		cp, want, slack int
	}{
		{"fish", "fish", 123, 123, 0},
		{"copy", "fish", 123, 123, 0},
		{"unheard", "silent", 123, 123, 0},
		{"level", "silent", 123, 123, 0},
		{"odd", "silent", 123, 123, 0},
		{"shifted", "silent", 30, 0, 0},
		{"calibrated", "silent", 420, 200, 0},
		{"silent", "calibrated", -200, -380, 0},
		{"loud", "fish", 300, 100, 2},
		{"fish", "silent", -100, -200, 3},
		{"fish", "loud", 4000, 5000, 0},
		{"loud", "fish", 20000, 20000, 0},
	} {
		if got := m.Convert(engine.Score{Value: test.cp}, test.from, test.to).Value; max(got-test.want, test.want-got) > test.slack {
			t.Errorf("%d from %s to %s is %d, want %d", test.cp, test.from, test.to, got, test.want)
		}
	}
	if mate := (engine.Score{Value: -3, Mate: true}); m.Convert(mate, "loud", "fish") != mate {
		t.Error("a mate changed")
	}
	if got := m.Convert(engine.Score{Bound: engine.LowerBound}, "loud", "fish"); got.Bound != engine.LowerBound {
		t.Error("a bound was lost")
	}
}
