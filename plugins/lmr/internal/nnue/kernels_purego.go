//go:build purego || !(amd64 || arm64)

package nnue

func apply(dst, src *int16, net *Network, changes *Changes, view View, threatTurn Threat, weights *int16) int32 {
	return applyGo(dst, src, net, changes, view, threatTurn, weights)
}
