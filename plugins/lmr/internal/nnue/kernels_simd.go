//go:build !purego && (amd64 || arm64)

package nnue

// apply is applyGo in vector instructions.
//
//go:noescape
func apply(dst, src *int16, net *Network, changes *Changes, view View, threatTurn Threat, weights *int16) int32
