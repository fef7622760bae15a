package train

import (
	"slices"

	"github.com/quorum/quorum/plugins/lmr/internal/cpucache"
	"github.com/quorum/quorum/plugins/lmr/internal/floats"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

const (
	sides   = 2
	squares = 64
)

// A model's rows of the first layer lie as an nnue.View finds them: those of the threats, and
// from piecesAt those of the pieces. The bias is in the gap after the first king bucket.
const (
	piecesAt = nnue.Planes * nnue.PlaneRows
	biasRow  = piecesAt + nnue.PieceInputs
)

// firstThreatFamily follows the family of each piece input, and the bias.
const firstThreatFamily = nnue.PieceInputs + 1

// model is the network in floating point, or anything else with one number for each weight.
type model struct {
	shape              nnue.Shape
	width, kingBuckets int
	families           []family
	// all is every weight, as rows: up to inputRows those of the first layer, then the
	// families' shared rows, the output rows and one for the output biases.
	all                []float32
	inputRows          int
	output, outputBias []float32
}

// family is some rows that stand for alike inputs: a piece on a square with its king in each
// bucket, or a threat on each square. An input's weights are the sum of its own row and one that
// the family shares, so what is learned about one serves for the others.
type family struct {
	first, stride, size int
	shared              int     // the row, which a family of one does not use
	limit               float32 // of a weight
}

func (f *family) member(i int) int { return f.first + i*f.stride }

// commonRow is the row that counts for every member: the shared one, or the only one.
func (f *family) commonRow() int {
	if f.size == 1 {
		return f.first
	}
	return f.shared
}

func newModel(shape nnue.Shape) *model {
	m := &model{shape: shape, width: shape.Width, kingBuckets: shape.Kings.Buckets()}
	m.inputRows = piecesAt + m.kingBuckets*nnue.ViewRows
	add := func(first, stride, size int, limit float32) {
		m.families = append(m.families, family{first, stride, size, m.inputRows + len(m.families), limit})
	}
	for input := range nnue.PieceInputs {
		add(piecesAt+input, nnue.ViewRows, m.kingBuckets, nnue.MaxWeight)
	}
	add(biasRow, 0, 1, nnue.MaxWeight)
	for plane := range nnue.Planes {
		for first := 0; first < nnue.PlaneInputs; first += squares {
			add(plane*nnue.PlaneRows+first, 1, squares, float32(nnue.MaxThreatWeight))
		}
	}
	const outputRows = nnue.Buckets * sides
	m.all = cpucache.Make[float32]((m.outputAt() + outputRows + 1) * m.width)
	m.output, m.outputBias = m.rows(m.outputAt(), outputRows), m.row(m.outputAt() + outputRows)[:nnue.Buckets]
	return m
}

// outputAt is the first output row.
func (m *model) outputAt() int { return m.inputRows + len(m.families) }

func (m *model) rows(first, count int) []float32 { return m.all[first*m.width:][:count*m.width] }

func (m *model) row(i int) []float32 { return m.rows(i, 1) }

// outputRow is a bucket's weights for one side's accumulator.
func (m *model) outputRow(bucket, side int) []float32 {
	return m.row(m.outputAt() + bucket*sides + side)
}

// pieceParts and then threatParts are the weights in the order that nnue.Quantise takes.
func (m *model) pieceParts() (parts [][]float32) {
	for bucket := range m.kingBuckets {
		parts = append(parts, m.rows(piecesAt+bucket*nnue.ViewRows, nnue.PieceInputs))
	}
	return append(parts, m.row(biasRow), m.output, m.outputBias)
}

func (m *model) threatParts() (parts [][]float32) {
	for plane := range nnue.Planes {
		parts = append(parts, m.rows(plane*nnue.PlaneRows, nnue.PlaneInputs))
	}
	return parts
}

// modelOf returns a network's weights, with nothing in the shared rows.
func modelOf(net *nnue.Network) *model {
	m, weights := newModel(net.Shape()), net.Weights()
	for _, part := range slices.Concat(m.pieceParts(), m.threatParts()) {
		weights = weights[copy(part, weights):]
	}
	return m
}

// network adds the shared rows to their families' own, and rounds the weights.
func (m *model) network() *nnue.Network {
	folded := newModel(m.shape)
	copy(folded.all, m.all)
	for _, f := range m.families {
		for i := 0; i < f.size && f.size > 1; i++ {
			own := folded.row(f.member(i))
			for j, weight := range m.row(f.shared) {
				own[j] += weight
			}
		}
	}
	return nnue.Quantise(m.shape, slices.Concat(slices.Concat(folded.pieceParts(), folded.threatParts())...))
}

// block is the i-th block of a run of weights.
func block(weights []float32, i int) *floats.Block { return (*floats.Block)(weights[i*floats.Step:]) }

// gradient is the slope of the loss at each weight, and which rows of the first layer have one.
type gradient struct {
	*model
	used []bool
}

func newGradient(shape nnue.Shape) *gradient {
	m := newModel(shape)
	return &gradient{m, make([]bool, m.inputRows)}
}
