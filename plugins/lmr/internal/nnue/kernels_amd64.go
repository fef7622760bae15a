//go:build !purego

package nnue

import "golang.org/x/sys/cpu"

// useAVX2 is read by the assembly, which jumps to the Go kernels without it.
var useAVX2 = cpu.X86.HasAVX2
