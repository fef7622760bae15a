package stats

import (
	"math"
	"testing"
)

func TestMean(t *testing.T) {
	for _, test := range []struct {
		values       []float64
		mean, margin float64
		known        bool
	}{
		{nil, 0, 0, false},
		{[]float64{3}, 3, 0, false},
		{[]float64{1, 3}, 2, 12.706, true},
		{[]float64{5, 5, 5}, 5, 0, true},
		{[]float64{2, 4, 4, 4, 5, 5, 7, 9}, 5, 1.7875, true},
		{[]float64{1e9 + 1, 1e9 + 2, 1e9 + 3}, 1e9 + 2, 2.4843, true},
	} {
		var m Mean
		for _, value := range test.values {
			m.Add(value)
		}
		margin, known := m.Margin()
		if m.Count() != len(test.values) || math.Abs(m.Value()-test.mean) > 1e-6 || math.Abs(margin-test.margin) > 1e-3 || known != test.known {
			t.Errorf("%v: %v ± %v (%v), want %v ± %v", test.values, m.Value(), margin, known, test.mean, test.margin)
		}
	}
}

func TestStudentsQuantile(t *testing.T) {
	for freedom, want := range map[int]float64{5: 2.571, 7: 2.365, 10: 2.228, 30: 2.042, 1_000_000: 1.960} {
		if got := t95(freedom); math.Abs(got-want) > 0.002 {
			t.Errorf("with %d degrees of freedom it is %v, want %v", freedom, got, want)
		}
	}
}
