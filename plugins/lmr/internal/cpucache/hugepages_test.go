package cpucache

import (
	"runtime"
	"slices"
	"testing"
	"unsafe"
)

func TestMakeGivesAlignedZerosThatOutliveACollection(t *testing.T) {
	for _, n := range []int{1, HugePageSize / 2, HugePageSize/2 + 1} {
		values := Make[int16](n)
		if len(values) != n || uintptr(unsafe.Pointer(&values[0]))%HugePageSize != 0 || slices.Max(values) != 0 {
			t.Fatalf("%d values: got %d at %p", n, len(values), &values[0])
		}
		values[n-1] = 7
		runtime.GC()
		if other := Make[int16](n); values[n-1] != 7 || other[n-1] != 0 {
			t.Errorf("%d values: the memory was used again", n)
		}
	}
}
