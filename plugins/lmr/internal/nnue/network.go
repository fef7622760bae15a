// Package nnue evaluates positions with a small, efficiently updatable neural network.
//
// Each side has an accumulator: the sum of one row of weights for every piece, as that side
// sees it. A move changes two to four rows, so a [Stack] derives each accumulator from its
// parent's. The score is a weighted sum of both accumulators, clipped and squared.
package nnue

import (
	"math"
	"slices"

	"github.com/quorum/quorum/plugins/lmr/internal/cpucache"
)

// OutputScale is the worth in centipawns of an output of 1.
const OutputScale = 256

// Weights are stored as whole multiples of 1/inputUnit in the first layer and 1/outputUnit in
// the second.
const (
	inputUnit  = 255
	outputUnit = 64
)

// MaxWeight bounds the weights, so that an activation times an output weight fits in 16 bits,
// as does the sum of a full board's rows.
const MaxWeight = 127.0 / outputUnit

// noFeature stands in where a move has no use for a feature. Its row is zero in every view,
// which spares the kernels a variant for each kind of move.
const noFeature Feature = Inputs

// Network holds the quantised weights. It never changes, so threads share one.
type Network struct {
	width      int
	kings      KingLayout
	rows       []int16 // for each king bucket, ViewRows rows of width
	bias       []int16
	output     []int16 // for each bucket, a row for the mover and one for the opponent
	outputBias []int16 // for each bucket, in units of 1/(inputUnit·outputUnit)
}

func newNetwork(shape Shape) *Network {
	width := shape.Width
	return &Network{
		width:      width,
		kings:      shape.Kings,
		rows:       cpucache.Make[int16](shape.Kings.Buckets() * ViewRows * width),
		bias:       make([]int16, width),
		output:     make([]int16, Buckets*sides*width),
		outputBias: make([]int16, Buckets),
	}
}

// Shape is the network's shape.
func (n *Network) Shape() Shape { return Shape{n.width, n.kings} }

// layer is a run of weights with one unit and one bound.
type layer struct {
	weights []int16
	unit    float64
}

func (l layer) limit() float64 { return math.Round(MaxWeight * l.unit) }

// layers lists the weights in the order of the file.
func (n *Network) layers() []layer {
	var layers []layer
	for rows := range slices.Chunk(n.rows, ViewRows*n.width) {
		layers = append(layers, layer{rows[:Inputs*n.width], inputUnit})
	}
	return append(layers, layer{n.bias, inputUnit}, layer{n.output, outputUnit}, layer{n.outputBias, inputUnit * outputUnit})
}

// Quantise rounds a shape's count of trained weights into a network. They come in the order of
// the file: for each king bucket a row for each input, the bias row, two output rows for each
// bucket, and a bias for each bucket.
func Quantise(shape Shape, weights []float32) *Network {
	n := newNetwork(shape)
	for _, l := range n.layers() {
		for i := range l.weights {
			l.weights[i] = int16(math.Round(min(max(float64(weights[i]), -MaxWeight), MaxWeight) * l.unit))
		}
		weights = weights[len(l.weights):]
	}
	return n
}

// Weights returns the weights that Quantise turns into this network.
func (n *Network) Weights() []float32 {
	weights := make([]float32, 0, n.Shape().WeightCount())
	for _, l := range n.layers() {
		for _, w := range l.weights {
			weights = append(weights, float32(float64(w)/l.unit))
		}
	}
	return weights
}

// row points at the weights of a feature in a view.
func (n *Network) row(v View, f Feature) *int16 { return &n.rows[v.Input(f)*n.width] }
