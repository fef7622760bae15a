//go:build purego || !(amd64 || arm64)

package nnue

func update(dst, src, add, sub, sub2 *int16, n int) { updateGo(dst, src, add, sub, sub2, n) }

func updateDot(dst, src, add, sub, sub2, weights *int16, n int) int32 {
	return updateDotGo(dst, src, add, sub, sub2, weights, n)
}
