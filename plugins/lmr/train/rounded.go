package train

import (
	"math"

	"github.com/quorum/quorum/plugins/lmr/internal/cpucache"
	"github.com/quorum/quorum/plugins/lmr/internal/floats"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

// rounded is a model's weights as the engine would have them. The loss is theirs, so that the
// rest of the network makes up for each weight's rounding.
type rounded struct {
	// Each slab holds one block of every row of the first layer, so that those in use fit in a
	// core's cache.
	slabs  [][floats.TableSize]floats.Ints
	output []float32
}

var zeros floats.Block

func newRounded(m *model) *rounded {
	r := &rounded{cpucache.Make[[floats.TableSize]floats.Ints](m.width / floats.Step), make([]float32, len(m.output))}
	for i := range m.families {
		r.renew(m, &m.families[i])
	}
	r.renewOutput(m)
	return r
}

func (r *rounded) renew(m *model, f *family) {
	for member := range f.size {
		row := f.member(member)
		for i := range r.slabs {
			shared := &zeros
			if f.size > 1 {
				shared = block(m.row(f.shared), i)
			}
			floats.Round(&r.slabs[i][row], block(m.row(row), i), shared, f.limit)
		}
	}
}

func (r *rounded) renewOutput(m *model) {
	for i, weight := range m.output {
		r.output[i] = float32(math.Round(float64(weight)*nnue.OutputUnit)) / nnue.OutputUnit
	}
}
