// Package floats holds the trainer's inner loops: in AVX-512 or in AVX2 with FMA where the
// processor has them, and in plain Go elsewhere.
//
// Each works on a block of [Step] neurons. Training is bound by the speed of the caches, so the
// values that are read most often have 16 bits.
package floats

import "math"

// Step is the number of values in a block.
const Step = 64

// TableSize is the number of blocks in a table. An index is taken modulo it.
const TableSize = 1 << 15

// Unit is what stands for 1 in an [Ints].
const Unit = 255

type (
	// Block is a block in full precision.
	Block [Step]float32
	// Ints is a block in whole multiples of 1/Unit.
	Ints [Step]int16
	// Halves is a block that keeps only the upper half of each float32. The first 32 values
	// are in the lower halves of the words, and the rest in their upper halves.
	Halves [Step / 2]uint32
)

// Adam is one step of the AdamW optimiser.
type Adam struct {
	// MeanDecay and SquareDecay are the shares of the running means that outlast the step.
	MeanDecay, SquareDecay float32
	// A weight becomes anchor + Keep·(weight − anchor) − Stride·mean/(√square + Epsilon), within ±Limit.
	Keep, Stride, Epsilon, Limit float32
	// Trickle is added to each slope, so that no mean fades into slow, subnormal numbers.
	Trickle float32
}

// Forward sums a table's rows for each of two sides, and stores the sums clipped to [0, 1].
// It returns the sum of their squares times the sides' weights. At least one row is chosen.
func Forward(clipped *[2]Ints, table *[TableSize]Ints, rows [][2]uint16, first, second *Block) float32 {
	return forward(clipped, table, &rows[0], len(rows), first, second) / (Unit * Unit)
}

// Backward takes the slope of the loss at Forward's result, for one side. It adds the slopes at
// the weights to weightSlopes, and sets sumSlopes to those at the sums.
func Backward(sumSlopes *Halves, clipped *Ints, weights, weightSlopes *Block, slope float32) {
	backward(sumSlopes, clipped, weights, weightSlopes, slope/(Unit*Unit), 2*slope/Unit)
}

// Gather adds the chosen blocks of a table to sum. At least one is chosen.
func Gather(sum *Block, table *[TableSize]Halves, chosen []uint16) {
	gather(sum, table, &chosen[0], len(chosen))
}

// Drain adds from to sum, and clears it.
func Drain(sum, from *Block) { drain(sum, from) }

// Round sets rounded to a + b, kept within ±limit.
func Round(rounded *Ints, a, b *Block, limit float32) { round(rounded, a, b, limit) }

// Update moves weights against their slopes, and renews the running means of the slopes and of
// their squares. The weights decay towards their anchors.
func (a *Adam) Update(weights, means, squares, slopes, anchors *Block) {
	update(a, weights, means, squares, slopes, anchors)
}

// halfOf rounds a number to its upper 16 bits.
func halfOf(value float32) uint32 { return (math.Float32bits(value) + 1<<15) >> 16 }
