package train

import (
	"math"

	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

// The constants of AdamW (Loshchilov and Hutter, "Decoupled Weight Decay Regularization").
const (
	meanDecay   = 0.9
	squareDecay = 0.999
	epsilon     = 1e-8
	weightDecay = 0.04
)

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
	weights        *model
	means, squares []float32
	steps          int
}

func newAdam(width int) *adam {
	count := nnue.WeightCount(width)
	return &adam{weights: newModel(width), means: make([]float32, count), squares: make([]float32, count)}
}

// update moves the weights in [from, to) against the sum of the gradients, which it clears.
// It keeps each weight within what quantisation can hold.
func (a *adam) update(from, to int, gradients []*model, rate float64) {
	slopes := gradients[0].all[from:to]
	for _, gradient := range gradients[1:] {
		for i, slope := range gradient.all[from:to] {
			slopes[i] += slope
		}
		clear(gradient.all[from:to])
	}

	// The running means start at zero, and are scaled up to make up for it.
	age := float64(a.steps + 1)
	stride := float32(rate * math.Sqrt(1-math.Pow(squareDecay, age)) / (1 - math.Pow(meanDecay, age)))
	keep := float32(1 - rate*weightDecay)
	weights, means, squares := a.weights.all[from:to], a.means[from:to], a.squares[from:to]
	for i, slope := range slopes {
		mean := meanDecay*means[i] + (1-meanDecay)*slope
		square := squareDecay*squares[i] + (1-squareDecay)*slope*slope
		weight := keep*weights[i] - stride*mean/(float32(math.Sqrt(float64(square)))+epsilon)
		if weight > nnue.MaxWeight || weight < -nnue.MaxWeight {
			weight = float32(math.Copysign(nnue.MaxWeight, float64(weight)))
		}
		weights[i], means[i], squares[i] = weight, mean, square
	}
	clear(slopes)
}
