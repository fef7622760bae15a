//go:build !purego

package nnue

import "testing"

func TestWithoutAVX2(t *testing.T) {
	had := useAVX2
	t.Cleanup(func() { useAVX2 = had })
	useAVX2 = false
	TestKernelsEqualTheirDefinitions(t)
}

func TestWithoutAVX512(t *testing.T) {
	had := useAVX512
	t.Cleanup(func() { useAVX512 = had })
	useAVX512 = false
	TestAttacksAreThoseOfEachPiece(t)
	TestKernelsEqualTheirDefinitions(t)
}
