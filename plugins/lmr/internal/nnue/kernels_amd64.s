//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The kernel takes a tile of neurons through all changes while it is in registers. These hold:
//
//	DI, SI    the tile of dst and of src
//	R8, R9    the tile in the first row of the pieces and of the threats
//	R10       the changes
//	R11       the tile of the weights
//	R12, R13  the view and its threatTurn
//	R14       the width
//	DX        the neurons that are left
//	CX        the changes that are left

// ROWS puts in AX and BX where the rows of the next change start, counted in weights.
#define ROWS(adds, subs, turn) \
	MOVWLZX (adds-2)(R10)(CX*2), AX \
	MOVWLZX (subs-2)(R10)(CX*2), BX \
	XORL    turn, AX                \
	XORL    turn, BX                \
	IMULL   R14, AX                 \
	IMULL   R14, BX

// Each step below is for one register v, at a byte offset into the tile, with t to spare.

#define LOAD(at, v, t) VMOVUPS at(SI), v

#define PIECE(at, v, t) \
	VPADDW at(R8)(AX*2), v, v \
	VPSUBW at(R8)(BX*2), v, v

#define THREAT(at, v, t) \
	VPMOVSXBW (at/2)(R9)(AX*1), t \
	VPADDW    t, v, v             \
	VPMOVSXBW (at/2)(R9)(BX*1), t \
	VPSUBW    t, v, v

// DOT stores v, clips it, and adds (v·weight)·v to sum. The first product fits in 16 bits,
// which a square would not.
#define DOT(at, v, t, zero, one, sum) \
	VMOVUPS  v, at(DI)     \
	VPMAXSW  zero, v, v    \
	VPMINSW  one, v, v     \
	VPMULLW  at(R11), v, t \
	VPMADDWD t, v, v       \
	VPADDD   v, sum, sum

#define DOT256(at, v, t) DOT(at, v, t, Y8, Y9, Y10)
#define DOT512(at, v, t) DOT(at, v, t, Z8, Z9, Z10)

// These take a step for each register of a tile.
#define FOUR256(step) step(0, Y0, Y7); step(32, Y1, Y7); step(64, Y2, Y7); step(96, Y3, Y7)
#define TWO512(step) step(0, Z0, Z7); step(64, Z1, Z7)
#define EIGHT512(step) TWO512(step); step(128, Z2, Z7); step(192, Z3, Z7); step(256, Z4, Z7); step(320, Z5, Z7); step(384, Z6, Z7); step(448, Z11, Z7)

// TILE does a tile of some neurons. The last four arguments are labels for its own use.
#define TILE(neurons, each, dot, piece, threats, threat, finish) \
	each(LOAD)                        \
	MOVQ  Changes_pieceCount(R10), CX \
	TESTQ CX, CX                      \
	JEQ   threats                     \
piece:                                \
	ROWS(Changes_addPieces, Changes_subPieces, R12)        \
	each(PIECE)                       \
	DECQ  CX                          \
	JGT   piece                       \
threats:                              \
	MOVQ  Changes_threatCount(R10), CX \
	TESTQ CX, CX                      \
	JEQ   finish                      \
threat:                               \
	ROWS(Changes_addThreats, Changes_subThreats, R13)       \
	each(THREAT)                      \
	DECQ  CX                          \
	JGT   threat                      \
finish:                               \
	each(dot)                         \
	ADDQ  $(2*neurons), DI            \
	ADDQ  $(2*neurons), SI            \
	ADDQ  $(2*neurons), R8            \
	ADDQ  $(neurons), R9              \
	ADDQ  $(2*neurons), R11           \
	SUBQ  $(neurons), DX

// func apply(dst, src *int16, net *Network, changes *Changes, view View, threatTurn Threat, weights *int16) int32
TEXT ·apply(SB), NOSPLIT, $0-52
	CMPB         ·useAVX2(SB), $0
	JEQ          fallback
	MOVQ         dst+0(FP), DI
	MOVQ         src+8(FP), SI
	MOVQ         net+16(FP), AX
	MOVQ         changes+24(FP), R10
	MOVWLZX      view+32(FP), R12
	MOVWLZX      threatTurn+34(FP), R13
	MOVQ         weights+40(FP), R11
	MOVQ         Network_rows(AX), R8
	MOVQ         Network_threatRows(AX), R9
	MOVQ         Network_width(AX), R14
	MOVQ         R14, DX
	MOVL         $const_inputUnit, AX
	VMOVD        AX, X9
	VPBROADCASTW X9, Y9
	VPXOR        Y8, Y8, Y8
	VPXOR        Y10, Y10, Y10
	CMPB         ·useAVX512(SB), $0
	JNE          wide

tile256:
	TILE(64, FOUR256, DOT256, piece256, threats256, threat256, finish256)
	JGT tile256

fold:
	// Fold the eight partial sums into one.
	VEXTRACTI128 $1, Y10, X7
	VPADDD       X7, X10, X10
	VPSHUFD      $0x4e, X10, X7
	VPADDD       X7, X10, X10
	VPSHUFD      $0xb1, X10, X7
	VPADDD       X7, X10, X10
	VMOVD        X10, AX
	MOVL         AX, ret+48(FP)
	VZEROUPPER
	RET

wide:
	VPBROADCASTW X9, Z9

choose:
	CMPQ DX, $256
	JLT  short
	TILE(256, EIGHT512, DOT512, pieceLong, threatsLong, threatLong, finishLong)
	JGT  choose
	JMP  halve

short:
	TILE(64, TWO512, DOT512, pieceShort, threatsShort, threatShort, finishShort)
	JGT short

halve:
	VEXTRACTI64X4 $1, Z10, Y7
	VPADDD        Y7, Y10, Y10
	JMP           fold

fallback:
	JMP ·applyGo(SB)
