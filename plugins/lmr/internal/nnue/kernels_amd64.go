//go:build !purego

package nnue

import "golang.org/x/sys/cpu"

// The assembly reads these, and jumps to the Go kernels without the first.
var (
	useAVX2 = cpu.X86.HasAVX2
	// The kernels have no use for VBMI2, but processors older than it slow their clock for
	// AVX-512, which costs the rest of the search more than the kernels gain.
	useAVX512 = cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2
)
