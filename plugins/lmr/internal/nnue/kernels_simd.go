//go:build !purego && (amd64 || arm64)

package nnue

// update is updateGo in vector instructions. n is a multiple of WidthStep.
//
//go:noescape
func update(dst, src, add, sub, sub2 *int16, n int)

// updateDot is updateDotGo in vector instructions, in one pass. n is a multiple of WidthStep.
//
//go:noescape
func updateDot(dst, src, add, sub, sub2, weights *int16, n int) int32
