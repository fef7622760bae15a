// Package nnue evaluates positions with a small, efficiently updatable neural network.
//
// Each side has an accumulator: the sum of one row of weights for every piece, as that side
// sees it. A move changes two to four rows, so a [Stack] derives each accumulator from its
// parent's. The score is a weighted sum of both accumulators, clipped and squared.
package nnue

import (
	_ "embed" // for the default network
	"encoding/binary"
	"fmt"
	"math"
	"sync"

	"github.com/quorum/quorum/plugins/lmr/internal/format"
)

// A network's width, the length of an accumulator, is a multiple of WidthStep up to MaxWidth.
const (
	WidthStep = 64
	MaxWidth  = 2048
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
const (
	noFeature Feature = Inputs
	rowCount          = Inputs + sides*squares
)

// Network holds the quantised weights. It never changes, so threads share one.
type Network struct {
	width      int
	rows       []int16 // rowCount rows of width
	bias       []int16
	output     []int16 // for each bucket, a row for the mover and one for the opponent
	outputBias []int16 // for each bucket, in units of 1/(inputUnit·outputUnit)
}

func newNetwork(width int) *Network {
	return &Network{
		width:      width,
		rows:       make([]int16, rowCount*width),
		bias:       make([]int16, width),
		output:     make([]int16, Buckets*sides*width),
		outputBias: make([]int16, Buckets),
	}
}

// CheckWidth says why no network can have this width.
func CheckWidth(width int) error {
	if width <= 0 || width > MaxWidth || width%WidthStep != 0 {
		return fmt.Errorf("a network's width is a multiple of %d up to %d, not %d", WidthStep, MaxWidth, width)
	}
	return nil
}

// WeightCount is the number of weights in a network of this width, biases included.
func WeightCount(width int) int { return (Inputs+1+Buckets*sides)*width + Buckets }

// layer is a run of weights with one unit and one bound.
type layer struct {
	weights []int16
	unit    float64
}

func (l layer) limit() float64 { return math.Round(MaxWeight * l.unit) }

// layers lists the weights in the order of the file.
func (n *Network) layers() []layer {
	return []layer{
		{n.rows[:Inputs*n.width], inputUnit},
		{n.bias, inputUnit},
		{n.output, outputUnit},
		{n.outputBias, inputUnit * outputUnit},
	}
}

// Quantise rounds WeightCount(width) trained weights into a network. They come in the order of
// the file: a row for each input, the bias row, two output rows for each bucket, and a bias
// for each bucket.
func Quantise(width int, weights []float32) *Network {
	n := newNetwork(width)
	for _, l := range n.layers() {
		for i := range l.weights {
			l.weights[i] = int16(math.Round(min(max(float64(weights[i]), -MaxWeight), MaxWeight) * l.unit))
		}
		weights = weights[len(l.weights):]
	}
	return n
}

// The file's body is the width and then the weights, all of 16 bits.
const (
	wordSize    = 2
	maxFileSize = 4 << 20
)

var fileFormat = format.Format{Name: "network", Magic: "QRM-NNUE", Version: 1, MaxSize: maxFileSize}

//go:embed default.nnue
var defaultFile []byte

var defaultNetwork = sync.OnceValue(func() *Network {
	body, err := fileFormat.Unwrap(defaultFile)
	var n *Network
	if err == nil {
		n, err = decode(body)
	}
	if err != nil {
		panic("the network built into this program is unusable: " + err.Error())
	}
	return n
})

// Default returns the network that is built into the program.
func Default() *Network { return defaultNetwork() }

// Load reads a network file, or says what is wrong with it.
func Load(path string) (*Network, error) {
	body, err := fileFormat.Load(path)
	if err != nil {
		return nil, err
	}
	n, err := decode(body)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return n, nil
}

func decode(body []byte) (*Network, error) {
	width := 0
	if len(body) >= wordSize {
		width, body = int(binary.LittleEndian.Uint16(body)), body[wordSize:]
	}
	if err := CheckWidth(width); err != nil {
		return nil, err
	}
	if want := WeightCount(width) * wordSize; len(body) != want {
		return nil, fmt.Errorf("a network of width %d has %d bytes of weights, not %d", width, want, len(body))
	}
	n := newNetwork(width)
	for _, l := range n.layers() {
		limit := int16(l.limit())
		for i := range l.weights {
			w := int16(binary.LittleEndian.Uint16(body[i*wordSize:]))
			if w < -limit || w > limit {
				return nil, fmt.Errorf("the weight %d is beyond its limit of ±%d", w, limit)
			}
			l.weights[i] = w
		}
		body = body[len(l.weights)*wordSize:]
	}
	return n, nil
}

// Save writes the network to a file that Load reads.
func (n *Network) Save(path string) error {
	body := binary.LittleEndian.AppendUint16(nil, uint16(n.width))
	for _, l := range n.layers() {
		for _, w := range l.weights {
			body = binary.LittleEndian.AppendUint16(body, uint16(w))
		}
	}
	return fileFormat.Save(path, body)
}

// row points at the weights of a feature in a view.
func (n *Network) row(v View, f Feature) *int16 { return &n.rows[v.Input(f)*n.width] }
