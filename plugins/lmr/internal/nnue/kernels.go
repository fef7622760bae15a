package nnue

import "unsafe"

// applyGo is the kernel in plain Go: the definition that the assembly is held to, and the fallback.
//
// It sets dst to src with the rows of the changes added and taken away, as a view and its
// threatTurn pick them. It returns the sum of dst's clipped squares times the weights. Each
// pointer is to a network's width of values, and dst may be src.
func applyGo(dst, src *int16, net *Network, changes *Changes, view View, threatTurn Threat, weights *int16) int32 {
	n := net.width
	values := unsafe.Slice(dst, n)
	copy(values, unsafe.Slice(src, n))
	for i := range changes.pieceCount {
		exchange(values, net.rows[view.Input(changes.addPieces[i])*n:], net.rows[view.Input(changes.subPieces[i])*n:])
	}
	for i := range changes.threatCount {
		add, sub := changes.addThreats[i]^threatTurn, changes.subThreats[i]^threatTurn
		exchange(values, net.threatRows[int(add)*n:], net.threatRows[int(sub)*n:])
	}
	var sum int32
	for i, weight := range unsafe.Slice(weights, n) {
		clipped := int32(min(max(values[i], 0), inputUnit))
		sum += clipped * clipped * int32(weight)
	}
	return sum
}

func exchange[T int8 | int16](values []int16, add, sub []T) {
	add, sub = add[:len(values)], sub[:len(values)]
	for i := range values {
		values[i] += int16(add[i]) - int16(sub[i])
	}
}
