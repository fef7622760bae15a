// Package nnue evaluates positions with a small, efficiently updatable neural network.
//
// Each side has an accumulator: the sum of one row of weights for every piece and for every
// threat, as that side sees them. A move changes few rows, so a [Stack] derives each accumulator
// from its parent's. The score is a weighted sum of both accumulators, clipped and squared.
package nnue

import (
	"math"
	"slices"

	"github.com/quorum/quorum/plugins/lmr/internal/cpucache"
)

// OutputScale is the worth in centipawns of an output of 1.
const OutputScale = 256

// Weights are stored as whole multiples of 1/inputUnit in the first layer and 1/OutputUnit in
// the second.
const (
	inputUnit  = 255
	OutputUnit = 64
)

// MaxWeight bounds the weights, so that an activation times an output weight fits in 16 bits,
// as does the sum of a full board's rows.
const MaxWeight = 127.0 / OutputUnit

// MaxThreatWeight bounds the weights of threats. They have 8 bits, as the search waits mostly
// for their rows to come from memory.
const MaxThreatWeight = float64(math.MaxInt8) / inputUnit

// Network holds the quantised weights. It never changes, so threads share one.
type Network struct {
	width      int
	kings      KingLayout
	rows       []int16 // for each king bucket, ViewRows rows of width
	threatRows []int8  // for each plane, PlaneRows rows of width
	bias       []int16
	output     []int16 // for each bucket, a row for the mover and one for the opponent
	outputBias []int16 // for each bucket, in units of 1/(inputUnit·OutputUnit)
}

func newNetwork(shape Shape) *Network {
	width := shape.Width
	return &Network{
		width:      width,
		kings:      shape.Kings,
		rows:       cpucache.Make[int16](shape.Kings.Buckets() * ViewRows * width),
		threatRows: cpucache.Make[int8](Planes * PlaneRows * width),
		bias:       make([]int16, width),
		output:     make([]int16, Buckets*sides*width),
		outputBias: make([]int16, Buckets),
	}
}

// Shape is the network's shape.
func (n *Network) Shape() Shape { return Shape{n.width, n.kings} }

// layer is a run of 16-bit weights with one unit and one bound.
type layer struct {
	weights []int16
	unit    float64
}

func (l layer) limit() float64 { return math.Round(MaxWeight * l.unit) }

// layers lists the 16-bit weights in the order of the file.
func (n *Network) layers() []layer {
	var layers []layer
	for rows := range slices.Chunk(n.rows, ViewRows*n.width) {
		layers = append(layers, layer{rows[:PieceInputs*n.width], inputUnit})
	}
	return append(layers, layer{n.bias, inputUnit}, layer{n.output, OutputUnit}, layer{n.outputBias, inputUnit * OutputUnit})
}

// threatWeights lists the weights of each plane, which follow those in the file.
func (n *Network) threatWeights() (weights [][]int8) {
	for rows := range slices.Chunk(n.threatRows, PlaneRows*n.width) {
		weights = append(weights, rows[:PlaneInputs*n.width])
	}
	return weights
}

// Quantise rounds a shape's count of trained weights into a network. They come in the order of
// the file: for each king bucket a row for each piece input, the bias row, two output rows for
// each bucket, a bias for each bucket, and for each plane a row for each of its threats.
func Quantise(shape Shape, weights []float32) *Network {
	n := newNetwork(shape)
	for _, l := range n.layers() {
		weights = quantise(l.weights, weights, l.unit, MaxWeight)
	}
	for _, plane := range n.threatWeights() {
		weights = quantise(plane, weights, inputUnit, MaxThreatWeight)
	}
	return n
}

// quantise fills to from the first of the weights, and returns the rest.
func quantise[T int8 | int16](to []T, weights []float32, unit, limit float64) []float32 {
	for i := range to {
		to[i] = T(math.Round(min(max(float64(weights[i]), -limit), limit) * unit))
	}
	return weights[len(to):]
}

// Weights returns the weights that Quantise turns into this network.
func (n *Network) Weights() []float32 {
	weights := make([]float32, 0, n.Shape().WeightCount())
	for _, l := range n.layers() {
		weights = appendWeights(weights, l.weights, l.unit)
	}
	for _, plane := range n.threatWeights() {
		weights = appendWeights(weights, plane, inputUnit)
	}
	return weights
}

func appendWeights[T int8 | int16](weights []float32, from []T, unit float64) []float32 {
	for _, w := range from {
		weights = append(weights, float32(float64(w)/unit))
	}
	return weights
}
