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
	weightDecay = 0.04
	epsilon     = 1e-8
	trickle     = 1e-15
)

// A member of a family sees only a part of the data, and would learn it by heart. So its own row
// takes shorter strides than the rest, and is pulled back to where it began.
const (
	memberStride = 0.5
	memberPull   = 2e5
)

// memberDecay is the weight decay that stands for one fixed belief in those starting rows. More
// positions outweigh the belief, and Adam scales a slope by the root of the batch's size.
func memberDecay(batchSize, positions int) float64 {
	return weightDecay + memberPull*math.Sqrt(float64(batchSize))/float64(positions)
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
	// anchors are the rows of the first layer as the run began.
	anchors []float32
}

func newAdam(weights *model) *adam {
	a := &adam{weights: weights, means: newModel(weights.shape), squares: newModel(weights.shape)}
	a.anchor()
	return a
}

func (a *adam) anchor() { a.anchors = slices.Clone(a.weights.rows(0, a.weights.inputRows)) }

// step is a step of the optimiser. It uses up the workers' gradients.
type step struct {
	*adam
	rule, memberRule floats.Adam
	gradients        []*gradient
	rounded          *rounded
}

func (a *adam) newStep(gradients []*gradient, r *rounded, rate, memberDecay float64) *step {
	return &step{a, a.ruleFor(rate, weightDecay), a.ruleFor(rate*memberStride, memberDecay), gradients, r}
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

// updateFamilies moves the rows that the batch used, in a worker's share of the families. The
// slope at a shared row is the sum of the slopes at its members' own.
func (s *step) updateFamilies(worker, workers int) {
	m := s.weights
	shared, rule, memberRule := make([]float32, m.width), s.rule, s.memberRule
	for i := worker; i < len(m.families); i += workers {
		f, used := &m.families[i], false
		rule.Limit, memberRule.Limit = f.limit, f.limit
		for member := range f.size {
			row := f.member(member)
			slopes := s.collect(row)
			if slopes == nil {
				continue
			}
			if f.size > 1 {
				s.move(&memberRule, row, slopes, s.anchors[row*m.width:])
			}
			drain(shared, slopes)
			used = true
		}
		if used {
			s.move(&rule, f.commonRow(), shared, nil)
			clear(shared)
			s.rounded.renew(m, f)
		}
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

// updateOutput moves the output weights and biases.
func (s *step) updateOutput() {
	first := s.weights.outputAt()
	sum := s.gradients[0].all[first*s.weights.width:]
	for _, g := range s.gradients[1:] {
		drain(sum, g.all[first*g.width:])
	}
	s.move(&s.rule, first, sum, nil)
	clear(sum)
	s.rounded.renewOutput(s.weights)
}

// move updates the weights from a row on, one for each slope. Without anchors they decay to zero.
func (s *step) move(rule *floats.Adam, row int, slopes, anchors []float32) {
	at := row * s.weights.width
	weights, means, squares := s.weights.all[at:], s.means.all[at:], s.squares.all[at:]
	for i := range len(slopes) / floats.Step {
		anchor := &zeros
		if anchors != nil {
			anchor = block(anchors, i)
		}
		rule.Update(block(weights, i), block(means, i), block(squares, i), block(slopes, i), anchor)
	}
}

// drain adds from to sum, and clears it.
func drain(sum, from []float32) {
	for i := range len(sum) / floats.Step {
		floats.Drain(block(sum, i), block(from, i))
	}
}
