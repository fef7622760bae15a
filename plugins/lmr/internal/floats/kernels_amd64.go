//go:build !purego

package floats

import "golang.org/x/sys/cpu"

// The AVX2 kernels read these. They jump to the Go kernels without the first, and with the second
// to their twins in AVX-512, if they have one.
var (
	useSIMD   = cpu.X86.HasAVX2 && cpu.X86.HasFMA
	useAVX512 = useSIMD && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW
)

//go:noescape
func forward(clipped *[2]Ints, table *[TableSize]Ints, rows *[2]uint16, n int, first, second *Block) float32

//go:noescape
func backward(sumSlopes *Halves, clipped *Ints, weights, weightSlopes *Block, weightScale, sumScale float32)

//go:noescape
func gather(sum *Block, table *[TableSize]Halves, chosen *uint16, n int)

//go:noescape
func drain(sum, from *Block)

//go:noescape
func round(rounded *Ints, a, b *Block, limit float32)

//go:noescape
func update(a *Adam, weights, means, squares, slopes, anchors *Block)

//go:noescape
//nolint:unused // the assembly jumps to it
func forward512(clipped *[2]Ints, table *[TableSize]Ints, rows *[2]uint16, n int, first, second *Block) float32

//go:noescape
//nolint:unused // the assembly jumps to it
func backward512(sumSlopes *Halves, clipped *Ints, weights, weightSlopes *Block, weightScale, sumScale float32)

//go:noescape
//nolint:unused // the assembly jumps to it
func gather512(sum *Block, table *[TableSize]Halves, chosen *uint16, n int)
