package nnue

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomValues(random *rand.Rand, n, limit int) []int16 {
	values := make([]int16, n)
	for i := range values {
		values[i] = int16(random.IntN(2*limit+1) - limit)
	}
	return values
}

func TestKernelsEqualTheirDefinitions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for width := WidthStep; width <= MaxWidth; width += WidthStep {
		// Small values fall on both sides of the clip, and large ones wrap around.
		for _, limit := range []int{100, 500, 32767} {
			// The value after the end shows a kernel that writes too far.
			row := func() []int16 { return randomValues(random, width+1, limit) }
			src, add, sub, sub2, got := row(), row(), row(), row(), row()
			want, weights := slices.Clone(got), randomValues(random, width, MaxWeight*outputUnit)

			update(&got[0], &src[0], &add[0], &sub[0], &sub2[0], width)
			updateGo(&want[0], &src[0], &add[0], &sub[0], &sub2[0], width)
			if !slices.Equal(got, want) {
				t.Fatalf("width %d, values to %d: update differs", width, limit)
			}

			gotSum := updateDot(&got[0], &got[0], &add[0], &sub[0], &sub2[0], &weights[0], width)
			wantSum := updateDotGo(&want[0], &want[0], &add[0], &sub[0], &sub2[0], &weights[0], width)
			if gotSum != wantSum || !slices.Equal(got, want) {
				t.Fatalf("width %d, values to %d: updateDot differs: sum %d, want %d", width, limit, gotSum, wantSum)
			}
		}
	}
}
