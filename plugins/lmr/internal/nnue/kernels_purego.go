//go:build purego || !(amd64 || arm64)

package nnue

func apply(dst, src *int16, net *Network, changes *Changes, view, threatTurn View, weights *int16) int32 {
	return applyGo(dst, src, net, changes, view, threatTurn, weights)
}
