//go:build !purego

package floats

import "testing"

func TestNarrowerKernelsEqualTheirDefinitions(t *testing.T) {
	for _, use := range []*bool{&useAVX512, &useSIMD} {
		was := *use
		t.Cleanup(func() { *use = was })
		*use = false
		TestKernelsEqualTheirDefinitions(t)
	}
}
