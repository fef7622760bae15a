//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Every arm64 processor has NEON, so there is nothing to choose at run time.
// The kernel takes a tile of WidthStep neurons through all changes while it is in V0 to V7.
// These hold:
//
//	R0, R1    the tile of dst and of src
//	R2, R3    the tile in the first row of the pieces and of the threats
//	R4        the changes
//	R5        the tile of the weights
//	R6, R7    the view and its threatTurn
//	R8        the width
//	R9        the neurons that are left
//	R10, R13  the next input to add, and to take away
//	R11       the changes that are left

// Go's assembler lacks these instructions, so they are encoded here. They take register
// numbers, with the destination last. The first five work on lanes of 16 bits, and the rest
// widen the lower or upper eight bytes of m to such lanes.
#define ENCODE(code, m, n, d) WORD $(code | (m<<16) | (n<<5) | d)
#define SMAX(m, n, d) ENCODE(0x4e606400, m, n, d)
#define SMIN(m, n, d) ENCODE(0x4e606c00, m, n, d)
#define MUL(m, n, d) ENCODE(0x4e609c00, m, n, d)
#define SMLAL(m, n, d) ENCODE(0x0e608000, m, n, d)
#define SMLAL2(m, n, d) ENCODE(0x4e608000, m, n, d)
#define SADDW(m, n, d) ENCODE(0x0e201000, m, n, d)
#define SADDW2(m, n, d) ENCODE(0x4e201000, m, n, d)
#define SSUBW(m, n, d) ENCODE(0x0e203000, m, n, d)
#define SSUBW2(m, n, d) ENCODE(0x4e203000, m, n, d)

// ROW points R12 at the tile in the next row of a list. A weight has 1<<shift bytes.
#define ROW(list, first, turn, shift) \
	MOVHU.P 2(list), R12 \
	EORW    turn, R12   \
	MULW    R8, R12     \
	ADD     R12<<shift, first, R12

// LOAD puts the tile of 16-bit values at r in V16 to V23, and moves r on.
#define LOAD(r) \
	VLD1.P 64(r), [V16.H8, V17.H8, V18.H8, V19.H8] \
	VLD1.P 64(r), [V20.H8, V21.H8, V22.H8, V23.H8]

// PIECE adds a row to the tile, or subtracts it.
#define PIECE(list, op) \
	ROW(list, R2, R6, 1)          \
	LOAD(R12)               \
	op V16.H8, V0.H8, V0.H8 \
	op V17.H8, V1.H8, V1.H8 \
	op V18.H8, V2.H8, V2.H8 \
	op V19.H8, V3.H8, V3.H8 \
	op V20.H8, V4.H8, V4.H8 \
	op V21.H8, V5.H8, V5.H8 \
	op V22.H8, V6.H8, V6.H8 \
	op V23.H8, V7.H8, V7.H8

#define THREAT(list, low, high) \
	ROW(list, R3, R7, 0)                                   \
	VLD1 (R12), [V16.B16, V17.B16, V18.B16, V19.B16] \
	low(16, 0, 0); high(16, 1, 1)                    \
	low(17, 2, 2); high(17, 3, 3)                    \
	low(18, 4, 4); high(18, 5, 5)                    \
	low(19, 6, 6); high(19, 7, 7)

// DOT clips v between V24 and V25, and adds (v·weight)·v to the sums low and high.
#define DOT(v, weight, low, high) \
	SMAX(24, v, v)         \
	SMIN(25, v, v)         \
	MUL(v, weight, weight) \
	SMLAL(v, weight, low)  \
	SMLAL2(v, weight, high)

// func apply(dst, src *int16, net *Network, changes *Changes, view View, threatTurn Threat, weights *int16) int32
TEXT ·apply(SB), NOSPLIT, $0-52
	MOVD  dst+0(FP), R0
	MOVD  src+8(FP), R1
	MOVD  net+16(FP), R12
	MOVD  changes+24(FP), R4
	MOVHU view+32(FP), R6
	MOVHU threatTurn+34(FP), R7
	MOVD  weights+40(FP), R5
	MOVD  Network_rows(R12), R2
	MOVD  Network_threatRows(R12), R3
	MOVD  Network_width(R12), R8
	MOVD  R8, R9
	MOVD  $const_inputUnit, R12
	VDUP  R12, V25.H8
	VEOR  V24.B16, V24.B16, V24.B16
	VMOV  V24.B16, V26.B16
	VMOV  V24.B16, V27.B16
	VMOV  V24.B16, V28.B16
	VMOV  V24.B16, V29.B16

tile:
	VLD1.P 64(R1), [V0.H8, V1.H8, V2.H8, V3.H8]
	VLD1.P 64(R1), [V4.H8, V5.H8, V6.H8, V7.H8]
	ADD    $Changes_addPieces, R4, R10
	ADD    $Changes_subPieces, R4, R13
	MOVD   Changes_pieceCount(R4), R11
	CBZ    R11, threats

piece:
	PIECE(R10, VADD)
	PIECE(R13, VSUB)
	SUBS $1, R11
	BGT  piece

threats:
	ADD  $Changes_addThreats, R4, R10
	ADD  $Changes_subThreats, R4, R13
	MOVD Changes_threatCount(R4), R11
	CBZ  R11, finish

threat:
	THREAT(R10, SADDW, SADDW2)
	THREAT(R13, SSUBW, SSUBW2)
	SUBS $1, R11
	BGT  threat

finish:
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0)
	VST1.P [V4.H8, V5.H8, V6.H8, V7.H8], 64(R0)
	LOAD(R5)
	DOT(0, 16, 26, 27)
	DOT(1, 17, 28, 29)
	DOT(2, 18, 26, 27)
	DOT(3, 19, 28, 29)
	DOT(4, 20, 26, 27)
	DOT(5, 21, 28, 29)
	DOT(6, 22, 26, 27)
	DOT(7, 23, 28, 29)
	ADD    $(2*const_WidthStep), R2
	ADD    $const_WidthStep, R3
	SUBS   $const_WidthStep, R9
	BGT    tile

	// Fold the sixteen partial sums into one.
	VADD  V27.S4, V26.S4, V26.S4
	VADD  V29.S4, V28.S4, V28.S4
	VADD  V28.S4, V26.S4, V26.S4
	VADDV V26.S4, V26
	VMOV  V26.S[0], R0
	MOVW  R0, ret+48(FP)
	RET
