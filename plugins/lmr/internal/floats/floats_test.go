package floats

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestKernelsEqualTheirDefinitions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	vector := func(n int) []float32 {
		values := make([]float32, n)
		for i := range values {
			values[i] = random.Float32()*3 - 1 // on both sides of the clip, and within it
		}
		values[0], values[1] = 0, 1
		return values
	}
	check := func(name string, got, want any) {
		t.Helper()
		if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-5, 1e-5)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
	const height = 6
	for _, width := range []int{Step, 3 * Step} {
		for _, rows := range [][]uint16{{0}, {height - 1, 2, 0, 2}} {
			matrix, got, want := vector(height*width), vector(width), vector(width)
			SumRows(got, matrix, rows)
			sumRowsGo(want, matrix, rows)
			check("SumRows", got, want)

			wantMatrix := slices.Clone(matrix)
			AddToRows(want, matrix, rows)
			addToRowsGo(want, wantMatrix, rows)
			check("AddToRows", matrix, wantMatrix)
		}

		values, weights, slopes := vector(width), vector(width), vector(width)
		check("Activate", Activate(values, weights), activateGo(values, weights))

		wantValues, wantSlopes := slices.Clone(values), slices.Clone(slopes)
		Backpropagate(values, weights, slopes, -0.7)
		backpropagateGo(wantValues, weights, wantSlopes, -0.7)
		check("Backpropagate's values", values, wantValues)
		check("Backpropagate's slopes", slopes, wantSlopes)
	}
}

func TestARowOutsideTheMatrixPanics(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	AddToRows(make([]float32, Step), make([]float32, 2*Step), []uint16{0, 2, 1})
}
