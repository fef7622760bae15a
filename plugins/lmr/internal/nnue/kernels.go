package nnue

import "unsafe"

// The two kernels in plain Go: the definition that the assembly is held to, and the fallback.
// They take pointers to n values each, as a call with six slices would cost as much as the
// vector work. dst may be src.

// updateGo sets dst to src + add - sub - sub2.
func updateGo(dst, src, add, sub, sub2 *int16, n int) {
	to, from := unsafe.Slice(dst, n), unsafe.Slice(src, n)
	plus, minus, minus2 := unsafe.Slice(add, n), unsafe.Slice(sub, n), unsafe.Slice(sub2, n)
	for i := range to {
		to[i] = from[i] + plus[i] - minus[i] - minus2[i]
	}
}

// updateDotGo is updateGo, and returns the sum of dst's clipped squares times the weights.
func updateDotGo(dst, src, add, sub, sub2, weights *int16, n int) int32 {
	updateGo(dst, src, add, sub, sub2, n)
	values := unsafe.Slice(dst, n)
	var sum int32
	for i, weight := range unsafe.Slice(weights, n) {
		clipped := int32(min(max(values[i], 0), inputUnit))
		sum += clipped * clipped * int32(weight)
	}
	return sum
}
