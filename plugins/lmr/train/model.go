package train

import (
	"github.com/quorum/quorum/plugins/lmr/internal/floats"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

const sides = 2

// model is the network in floating point, or anything else with one number for each weight.
//
// With several king buckets, an input's weights are the sum of its row in the bucket and a row
// that all buckets share, so what is learned with the king in one place serves in the others.
type model struct {
	shape              nnue.Shape
	width, kingBuckets int
	// all is every weight, in the order that nnue.Quantise takes, and from sharedAt the shared
	// rows. The rest are its parts.
	all, output, outputBias, shared []float32
	sharedAt                        int
}

func newModel(shape nnue.Shape) *model {
	m := &model{shape: shape, width: shape.Width, kingBuckets: shape.Kings.Buckets(), sharedAt: shape.WeightCount()}
	count := m.sharedAt
	if m.kingBuckets > 1 {
		count += nnue.Inputs * m.width
	}
	m.all = make([]float32, count)
	outputEnd := m.sharedAt - nnue.Buckets
	m.output, m.outputBias, m.shared = m.all[(m.biasRow()+1)*m.width:outputEnd], m.all[outputEnd:m.sharedAt], m.all[m.sharedAt:]
	return m
}

// biasRow is the row after the king buckets' own. It is part of every sum.
func (m *model) biasRow() int { return m.kingBuckets * nnue.Inputs }

func (m *model) row(i int) []float32 { return m.all[i*m.width:][:m.width] }

// commonRow is the row of an input that counts wherever the king is: the shared one, or the only one.
func (m *model) commonRow(input int) []float32 {
	if m.kingBuckets == 1 {
		return m.row(input)
	}
	return m.shared[input*m.width:][:m.width]
}

// outputRow is a bucket's weights for one side's accumulator.
func (m *model) outputRow(bucket, side int) []float32 {
	return m.output[(bucket*sides+side)*m.width:][:m.width]
}

// network folds the shared rows into the king buckets, and rounds the weights.
func (m *model) network() *nnue.Network {
	weights := append([]float32(nil), m.all[:m.sharedAt]...)
	for bucket := range m.kingBuckets {
		for i, weight := range m.shared {
			weights[bucket*len(m.shared)+i] += weight
		}
	}
	return nnue.Quantise(m.shape, weights)
}

// block is the i-th block of a run of weights.
func block(weights []float32, i int) *floats.Block { return (*floats.Block)(weights[i*floats.Step:]) }

// gradient is the slope of the loss at each weight, and which rows have one.
type gradient struct {
	*model
	used []bool
}

func newGradient(shape nnue.Shape) *gradient {
	m := newModel(shape)
	return &gradient{m, make([]bool, m.biasRow()+1)}
}

// slabs are a model's rows as the engine would have them: folded, rounded, and where an
// nnue.View finds them. Each slab holds one block of every row, and so fits in a core's cache.
type slabs [][floats.TableSize]floats.Ints

// biasInput is where a slab holds the bias: in the gap after the first king bucket.
const biasInput = nnue.Inputs

// rowOf is the model's row for a place in a slab.
func (m *model) rowOf(place int) int {
	if place == biasInput {
		return m.biasRow()
	}
	return place/nnue.ViewRows*nnue.Inputs + place%nnue.ViewRows
}

var zeros floats.Block

func newSlabs(m *model) slabs {
	s := make(slabs, m.width/floats.Step)
	for input := range nnue.Inputs {
		s.renewInput(m, input)
	}
	s.renewBias(m)
	return s
}

func (s slabs) renewInput(m *model, input int) {
	for bucket := range m.kingBuckets {
		row := m.row(bucket*nnue.Inputs + input)
		for i := range s {
			shared := &zeros
			if m.kingBuckets > 1 {
				shared = block(m.commonRow(input), i)
			}
			floats.Round(&s[i][bucket*nnue.ViewRows+input], block(row, i), shared, nnue.MaxWeight)
		}
	}
}

func (s slabs) renewBias(m *model) {
	for i := range s {
		floats.Round(&s[i][biasInput], block(m.row(m.biasRow()), i), &zeros, nnue.MaxWeight)
	}
}
