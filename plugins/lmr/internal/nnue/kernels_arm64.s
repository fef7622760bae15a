//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Every arm64 processor has NEON, so there is nothing to choose at run time.
// Both kernels keep dst, src, add, sub and sub2 in R0 to R4, and the count in R6.

// TILE is the number of values in four registers.
#define TILE 32

// Go's assembler lacks these instructions, so they are encoded here. They take register
// numbers, with the destination last, and work on lanes of 16 bits.
#define SMAX(m, n, d) WORD $(0x4e606400 | (m<<16) | (n<<5) | d)
#define SMIN(m, n, d) WORD $(0x4e606c00 | (m<<16) | (n<<5) | d)
#define MUL(m, n, d) WORD $(0x4e609c00 | (m<<16) | (n<<5) | d)
#define SMLAL(m, n, d) WORD $(0x0e608000 | (m<<16) | (n<<5) | d)
#define SMLAL2(m, n, d) WORD $(0x4e608000 | (m<<16) | (n<<5) | d)

// APPLY adds a row's next tile to V0 to V3, or subtracts it.
#define APPLY(op, row) \
	VLD1.P 64(row), [V4.H8, V5.H8, V6.H8, V7.H8] \
	op     V4.H8, V0.H8, V0.H8                   \
	op     V5.H8, V1.H8, V1.H8                   \
	op     V6.H8, V2.H8, V2.H8                   \
	op     V7.H8, V3.H8, V3.H8

// UPDATE computes the next tile, and leaves it in V0 to V3.
#define UPDATE \
	VLD1.P 64(R1), [V0.H8, V1.H8, V2.H8, V3.H8] \
	APPLY(VADD, R2)                             \
	APPLY(VSUB, R3)                             \
	APPLY(VSUB, R4)                             \
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0)

// DOT clips v between V16 and V17, and adds (v·weight)·v to the sums low and high.
#define DOT(v, weight, low, high) \
	SMAX(16, v, v)         \
	SMIN(17, v, v)         \
	MUL(v, weight, weight) \
	SMLAL(v, weight, low)  \
	SMLAL2(v, weight, high)

// func update(dst, src, add, sub, sub2 *int16, n int)
TEXT ·update(SB), NOSPLIT, $0-48
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD add+16(FP), R2
	MOVD sub+24(FP), R3
	MOVD sub2+32(FP), R4
	MOVD n+40(FP), R6

loop:
	UPDATE
	SUBS $TILE, R6
	BGT  loop
	RET

// func updateDot(dst, src, add, sub, sub2, weights *int16, n int) int32
TEXT ·updateDot(SB), NOSPLIT, $0-60
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD add+16(FP), R2
	MOVD sub+24(FP), R3
	MOVD sub2+32(FP), R4
	MOVD weights+40(FP), R5
	MOVD n+48(FP), R6
	MOVD $const_inputUnit, R7
	VDUP R7, V17.H8
	VEOR V16.B16, V16.B16, V16.B16
	VMOV V16.B16, V20.B16
	VMOV V16.B16, V21.B16
	VMOV V16.B16, V22.B16
	VMOV V16.B16, V23.B16

loop:
	UPDATE
	VLD1.P 64(R5), [V4.H8, V5.H8, V6.H8, V7.H8]
	DOT(0, 4, 20, 21)
	DOT(1, 5, 22, 23)
	DOT(2, 6, 20, 21)
	DOT(3, 7, 22, 23)
	SUBS   $TILE, R6
	BGT    loop

	// Fold the sixteen partial sums into one.
	VADD  V21.S4, V20.S4, V20.S4
	VADD  V23.S4, V22.S4, V22.S4
	VADD  V22.S4, V20.S4, V20.S4
	VADDV V20.S4, V20
	VMOV  V20.S[0], R0
	MOVW  R0, ret+56(FP)
	RET
