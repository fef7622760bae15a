package floats

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestKernelsEqualTheirDefinitions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	block := func(low, high float32) *Block {
		var b Block
		for i := range b {
			b[i] = low + random.Float32()*(high-low)
		}
		return &b
	}
	check := func(name string, got, want any) {
		t.Helper()
		if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-5, 1e-5)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}

	table, slopes := new([TableSize]Ints), new([TableSize]Halves)
	for _, row := range []int{0, 1, 2, TableSize - 1} {
		a, b, want := block(-1, 1), block(-1, 1), Ints{}
		Round(&table[row], a, b, 1.5)
		roundGo(&want, a, b, 1.5)
		check("Round", table[row], want)
	}
	// An index beyond a table wraps round.
	for i, rows := range [][][2]uint16{{{0, 1}}, {{TableSize - 1, 2}, {0, TableSize + 1}, {2, 2}}} {
		var clipped, wantClipped [2]Ints
		first, second := block(-1, 1), block(-1, 1)
		check("Forward", Forward(&clipped, table, rows, first, second),
			forwardGo(&wantClipped, table, &rows[0], len(rows), first, second)/(Unit*Unit))
		check("Forward's sums", clipped, wantClipped)

		got := block(-1, 1)
		want, wantSlopes := *got, Halves{}
		backward(&slopes[i], &clipped[1], first, got, 1e-5, -0.7)
		backwardGo(&wantSlopes, &clipped[1], first, &want, 1e-5, -0.7)
		check("Backward at the weights", *got, want)
		check("Backward at the sums", slopes[i], wantSlopes)
	}
	for _, chosen := range [][]uint16{{1}, {1, 0}, {0, TableSize + 1, 0}} {
		got := block(-1, 1)
		want := *got
		Gather(got, slopes, chosen)
		gatherGo(&want, slopes, &chosen[0], len(chosen))
		check("Gather", *got, want)
	}

	adam := &Adam{MeanDecay: 0.9, SquareDecay: 0.8, Keep: 0.7, Stride: 0.6, Epsilon: 0.05, Limit: 0.5, Trickle: 0.01}
	got := [...]Block{*block(-1, 1), *block(-1, 1), *block(0, 1), *block(-1, 1), *block(-1, 1)}
	want := got
	adam.Update(&got[0], &got[1], &got[2], &got[3], &got[4])
	updateGo(adam, &want[0], &want[1], &want[2], &want[3], &want[4])
	check("Update", got, want)
	Drain(&got[0], &got[1])
	drainGo(&want[0], &want[1])
	check("Drain", got, want)
}
