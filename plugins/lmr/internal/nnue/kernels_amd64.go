//go:build !purego

package nnue

import (
	"golang.org/x/sys/cpu"

	"github.com/quorum/quorum/internal/chess/board"
)

// The assembly reads these, and jumps to the Go kernels without the first.
var (
	useAVX2 = cpu.X86.HasAVX2
	// Processors older than VBMI2 slow their clock for AVX-512, which costs the rest of the
	// search more than the kernels gain.
	useAVX512 = cpu.X86.HasAVX512BW && cpu.X86.HasAVX512CD && cpu.X86.HasAVX512VL && cpu.X86.HasAVX512VBMI && cpu.X86.HasAVX512VBMI2
)

func listThreats(c *Changes, old, now *planes, oldSquares, nowSquares *[squares]board.Piece, moved board.Bitboard) int {
	if useAVX512 {
		return listThreats512(c, old, now, oldSquares, nowSquares, moved)
	}
	return listThreatsGo(c, old, now, oldSquares, nowSquares, moved)
}

// listThreats512 lists the same threats as listThreatsGo, in another order.
//
//go:noescape
func listThreats512(c *Changes, old, now *planes, oldSquares, nowSquares *[squares]board.Piece, moved board.Bitboard) int
