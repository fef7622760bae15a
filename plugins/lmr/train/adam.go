package train

import (
	"math"
	"slices"

	"github.com/quorum/quorum/plugins/lmr/internal/floats"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

// The constants of AdamW (Loshchilov and Hutter, "Decoupled Weight Decay Regularization").
const (
	meanDecay   = 0.9
	squareDecay = 0.999
	epsilon     = 1e-8
	weightDecay = 0.04
	trickle     = 1e-15
)

// A king bucket sees only a part of the data, and would learn it by heart. So its own rows take
// shorter strides than the rest, and are pulled back to where they began.
const (
	bucketStride = 0.3
	bucketPull   = 2e5
)

// bucketDecay is the weight decay that stands for one fixed belief in those starting rows. More
// positions outweigh the belief, and Adam scales a slope by the root of the batch's size.
func bucketDecay(batchSize, positions int) float64 {
	return weightDecay + bucketPull*math.Sqrt(float64(batchSize))/float64(positions)
}

// The learning rate rises over the first warmUpShare of a run, and then falls in a straight
// line to zero.
const warmUpShare = 0.01

// rateAt is the share of the peak learning rate that applies at a step, counted from 0.
func rateAt(step, steps int) float64 {
	return min(float64(step+1)/(warmUpShare*float64(steps)), 1-float64(step)/float64(steps))
}

// adam is the state of the optimiser: the weights, and running means of their slopes and of
// the squares of those.
type adam struct {
	weights, means, squares *model
	steps                   int
	// anchors are the king buckets' own rows as the run began, if there are several buckets.
	anchors []float32
}

func newAdam(weights *model) *adam {
	a := &adam{weights: weights, means: newModel(weights.shape), squares: newModel(weights.shape)}
	if weights.kingBuckets > 1 {
		a.anchors = slices.Clone(weights.all[:weights.biasRow()*weights.width])
	}
	return a
}

// step is one worker's part in a step of the optimiser. It uses up the workers' gradients.
type step struct {
	*adam
	rule, bucketRule floats.Adam
	gradients        []*gradient
	rounded          slabs
}

func (a *adam) newStep(gradients []*gradient, rounded slabs, rate, bucketDecay float64) *step {
	return &step{a, a.ruleFor(rate, weightDecay), a.ruleFor(rate*bucketStride, bucketDecay), gradients, rounded}
}

func (a *adam) ruleFor(rate, decay float64) floats.Adam {
	// The running means start at zero, and are scaled up to make up for it.
	age := float64(a.steps + 1)
	stride := rate * math.Sqrt(1-math.Pow(squareDecay, age)) / (1 - math.Pow(meanDecay, age))
	return floats.Adam{
		MeanDecay: meanDecay, SquareDecay: squareDecay, Epsilon: epsilon, Trickle: trickle,
		Keep: float32(math.Exp(-rate * decay)), Stride: float32(stride), Limit: nnue.MaxWeight,
	}
}

// updateInputs moves those rows of the inputs in [from, to) that the batch used. The slope at an
// input's shared row is the sum of the slopes at its rows in the king buckets.
func (s *step) updateInputs(from, to int) {
	m := s.weights
	shared := make([]float32, m.width)
	for input := from; input < to; input++ {
		used := false
		for bucket := range m.kingBuckets {
			row := bucket*nnue.Inputs + input
			if slopes := s.collect(row); slopes != nil {
				s.move(row*m.width, slopes)
				drain(shared, slopes)
				used = true
			}
		}
		if !used {
			continue
		}
		if m.kingBuckets > 1 {
			s.move(m.sharedAt+input*m.width, shared)
		}
		clear(shared)
		s.rounded.renewInput(m, input)
	}
}

// collect returns the sum of the workers' slopes at a row, or nil if none has used it.
func (s *step) collect(row int) (sum []float32) {
	for _, g := range s.gradients {
		if !g.used[row] {
			continue
		}
		g.used[row] = false
		if sum == nil {
			sum = g.row(row)
		} else {
			drain(sum, g.row(row))
		}
	}
	return sum
}

// updateRest moves the biases and the output weights.
func (s *step) updateRest() {
	m := s.weights
	from := m.biasRow() * m.width
	sum := s.gradients[0].all[from:m.sharedAt]
	for _, g := range s.gradients[1:] {
		for i, slope := range g.all[from:m.sharedAt] {
			sum[i] += slope
		}
		clear(g.all[from:m.sharedAt])
	}
	s.move(from, sum[:len(sum)-nnue.Buckets])

	// The output biases do not fill a block.
	var blocks [4]floats.Block
	parts := [...][]float32{m.outputBias, s.means.outputBias, s.squares.outputBias, s.gradients[0].outputBias}
	for i, part := range parts {
		copy(blocks[i][:], part)
	}
	s.rule.Update(&blocks[0], &blocks[1], &blocks[2], &blocks[3], &zeros)
	for i, part := range parts {
		copy(part, blocks[i][:])
	}
	clear(sum)
	s.rounded.renewBias(m)
}

// move updates the weights from an index on, one for each slope.
func (s *step) move(at int, slopes []float32) {
	weights, means, squares := s.weights.all[at:], s.means.all[at:], s.squares.all[at:]
	for i := range len(slopes) / floats.Step {
		rule, anchors := &s.rule, &zeros
		if at < len(s.anchors) {
			rule, anchors = &s.bucketRule, block(s.anchors[at:], i)
		}
		rule.Update(block(weights, i), block(means, i), block(squares, i), block(slopes, i), anchors)
	}
}

// drain adds from to sum, and clears it.
func drain(sum, from []float32) {
	for i := range len(sum) / floats.Step {
		floats.Drain(block(sum, i), block(from, i))
	}
}
