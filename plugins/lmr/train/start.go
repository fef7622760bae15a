package train

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

// startingModel returns the weights that a run begins with, and a checksum of the network that
// they come from, if any. saved is the run's checkpoint, or nil.
func startingModel(c FitConfig, saved *checkpoint) (m *model, fromSum uint32, err error) {
	if saved != nil && saved.beganWithOtherBuiltIn(c) {
		shape := nnue.Shape{
			Width: cmp.Or(c.Width, int(saved.run.Shape.Width)),
			Kings: nnue.NewKingLayout(cmp.Or(c.KingBuckets, int(saved.run.Start.KingBuckets))),
		}
		if err := shape.Check(); err != nil {
			return nil, 0, fmt.Errorf("%s: %w", saved.path, err)
		}
		return newModel(shape), saved.run.Start.FromSum, nil
	}
	random := rand.New(rand.NewPCG(c.Seed, 0))
	if c.From == "" {
		m = newModel(nnue.Shape{Width: c.Width, Kings: nnue.NewKingLayout(c.KingBuckets)})
		m.randomiseNeurons(0, random)
		m.randomiseOutput(0, random)
		return m, 0, nil
	}
	var from *nnue.Network
	if c.From == BuiltIn {
		from = nnue.Default()
	} else if from, err = nnue.Load(c.From); err != nil {
		return nil, 0, err
	}
	shape := from.Shape()
	shape.Width = cmp.Or(c.Width, shape.Width)
	if c.KingBuckets != 0 {
		shape.Kings = nnue.NewKingLayout(c.KingBuckets)
	}
	if m, err = grow(from, shape, random); err != nil {
		return nil, 0, fmt.Errorf("%s: %w", c.From, err)
	}
	return m, from.Checksum(), nil
}

// grow returns a model of a larger shape that scores as a network does.
func grow(from *nnue.Network, shape nnue.Shape, random *rand.Rand) (*model, error) {
	old, m := modelOf(from), newModel(shape)
	if m.width < old.width {
		return nil, fmt.Errorf("its width is %d, and cannot shrink to %d", old.width, m.width)
	}
	parents := make([]int, m.kingBuckets)
	for square, bucket := range shape.Kings {
		parents[bucket] = int(old.shape.Kings[square])
	}
	for square, bucket := range shape.Kings {
		if parents[bucket] != int(old.shape.Kings[square]) {
			return nil, fmt.Errorf("its %d king buckets cannot be split into %d", old.kingBuckets, m.kingBuckets)
		}
	}

	for i, f := range m.families {
		for member := range f.size {
			parent := member
			if i < nnue.PieceInputs {
				parent = parents[member]
			}
			copy(m.row(f.member(member)), old.row(old.families[i].member(parent)))
		}
		if f.size > 1 {
			m.shareMean(&f)
		}
	}
	for bucket := range nnue.Buckets {
		for side := range sides {
			copy(m.outputRow(bucket, side), old.outputRow(bucket, side))
		}
	}
	copy(m.outputBias, old.outputBias)
	m.randomiseNeurons(old.width, random)
	m.randomiseOutput(old.width, random)
	m.pairNeurons(old.width)
	return m, nil
}

// shareMean moves the mean of a family's own rows to its shared one.
func (m *model) shareMean(f *family) {
	shared := m.row(f.shared)
	for member := range f.size {
		for i, weight := range m.row(f.member(member)) {
			shared[i] += weight / float32(f.size)
		}
	}
	for member := range f.size {
		own := m.row(f.member(member))
		for i, weight := range shared {
			own[i] -= weight
		}
	}
}

// randomiseNeurons gives the neurons from first on their starting weights: small, with most sums
// a little above zero, where they can learn.
func (m *model) randomiseNeurons(first int, random *rand.Rand) {
	const rowSpread, startingBias = 0.03, 0.1
	for i := first; i < m.width; i++ {
		for _, f := range m.families[:nnue.PieceInputs] {
			m.row(f.commonRow())[i] = float32(random.NormFloat64() * rowSpread)
		}
		m.row(biasRow)[i] = startingBias
	}
}

// randomiseOutput gives the neurons from first on their output weights. The buckets start alike,
// so that they ask the same of each neuron.
func (m *model) randomiseOutput(first int, random *rand.Rand) {
	for side := range sides {
		for i := first; i < m.width; i++ {
			weight := float32(random.NormFloat64() / math.Sqrt(float64(sides*m.width)))
			for bucket := range nnue.Buckets {
				m.outputRow(bucket, side)[i] = weight
			}
		}
	}
}

// pairNeurons makes the neurons from first on into twins with opposite output weights. These
// cancel, and yet learn from the first step, as their slopes are opposite too.
func (m *model) pairNeurons(first int) {
	for i := first; i < m.width; i += 2 {
		for _, f := range m.families[:nnue.PieceInputs] {
			m.row(f.commonRow())[i+1] = m.row(f.commonRow())[i]
		}
		for row := range slices.Chunk(m.output, m.width) {
			row[i+1] = -row[i]
		}
	}
}
