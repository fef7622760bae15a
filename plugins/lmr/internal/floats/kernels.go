package floats

import (
	"math"
	"unsafe"
)

// The kernels in plain Go: the definitions that the assembly is held to, and the fallback.

// words is the distance between the two values in a word of Halves.
const words = Step / 2

func forwardGo(clipped *[2]Ints, table *[TableSize]Ints, rows *[2]uint16, n int, first, second *Block) float32 {
	var total float32
	for side, weights := range [...]*Block{first, second} {
		var sum Ints
		for _, pair := range unsafe.Slice(rows, n) {
			row := &table[pair[side]%TableSize]
			for i := 0; i < Step; i += 4 {
				sum[i] += row[i]
				sum[i+1] += row[i+1]
				sum[i+2] += row[i+2]
				sum[i+3] += row[i+3]
			}
		}
		for i := range sum {
			value := min(max(sum[i], 0), Unit)
			clipped[side][i] = value
			total += float32(value) * float32(value) * weights[i]
		}
	}
	return total
}

func backwardGo(sumSlopes *Halves, clipped *Ints, weights, weightSlopes *Block, weightScale, sumScale float32) {
	clear(sumSlopes[:])
	for i := range uint(Step) {
		value := float32(clipped[i])
		weightSlopes[i] += weightScale * value * value
		if value < Unit {
			sumSlopes[i%words] |= halfOf(sumScale*value*weights[i]) << (i / words * 16)
		}
	}
}

func gatherGo(sum *Block, table *[TableSize]Halves, chosen *uint16, n int) {
	for _, index := range unsafe.Slice(chosen, n) {
		for i, word := range &table[index%TableSize] {
			sum[i] += math.Float32frombits(word << 16)
			sum[i+words] += math.Float32frombits(word &^ math.MaxUint16)
		}
	}
}

func drainGo(sum, from *Block) {
	for i, value := range from {
		sum[i] += value
	}
	*from = Block{}
}

func roundGo(rounded *Ints, a, b *Block, limit float32) {
	for i := range rounded {
		rounded[i] = int16(math.RoundToEven(float64(min(max(a[i]+b[i], -limit), limit) * Unit)))
	}
}

func updateGo(a *Adam, weights, means, squares, slopes, anchors *Block) {
	for i, slope := range slopes {
		slope += a.Trickle
		means[i] = slope + a.MeanDecay*(means[i]-slope)
		squares[i] = slope*slope + a.SquareDecay*(squares[i]-slope*slope)
		weight := anchors[i] + a.Keep*(weights[i]-anchors[i]) - a.Stride*means[i]/(float32(math.Sqrt(float64(squares[i])))+a.Epsilon)
		weights[i] = min(max(weight, -a.Limit), a.Limit)
	}
}
