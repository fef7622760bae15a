//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Both kernels keep dst, src, add, sub and sub2 in DI, SI, R8, R9 and R10, and the index in AX.

// UPDATE computes a register of values at a byte offset from the index, and leaves them in v.
#define UPDATE(offset, v) \
	VMOVUPS offset(SI)(AX*2), v     \
	VPADDW  offset(R8)(AX*2), v, v  \
	VPSUBW  offset(R9)(AX*2), v, v  \
	VPSUBW  offset(R10)(AX*2), v, v \
	VMOVUPS v, offset(DI)(AX*2)

// DOT clips v between Y8 and Y9, and adds (v·weight)·v to sum. The first product fits in
// 16 bits, which a square would not.
#define DOT(offset, v, sum) \
	VPMAXSW  Y8, v, v                 \
	VPMINSW  Y9, v, v                 \
	VPMULLW  offset(R11)(AX*2), v, Y4 \
	VPMADDWD Y4, v, v                 \
	VPADDD   v, sum, sum

// DOT512 is DOT with the bounds in Z8 and Z9.
#define DOT512(offset, v, sum) \
	VPMAXSW  Z8, v, v                 \
	VPMINSW  Z9, v, v                 \
	VPMULLW  offset(R11)(AX*2), v, Z4 \
	VPMADDWD Z4, v, v                 \
	VPADDD   v, sum, sum

// func update(dst, src, add, sub, sub2 *int16, n int)
TEXT ·update(SB), NOSPLIT, $0-48
	CMPB ·useAVX2(SB), $0
	JEQ  fallback
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ add+16(FP), R8
	MOVQ sub+24(FP), R9
	MOVQ sub2+32(FP), R10
	MOVQ n+40(FP), CX
	XORL AX, AX
	CMPB ·useAVX512(SB), $0
	JNE  loop512

loop:
	UPDATE(0, Y0)
	UPDATE(32, Y1)
	UPDATE(64, Y2)
	UPDATE(96, Y3)
	ADDQ $const_WidthStep, AX
	CMPQ AX, CX
	JLT  loop
	VZEROUPPER
	RET

loop512:
	UPDATE(0, Z0)
	UPDATE(64, Z1)
	ADDQ $const_WidthStep, AX
	CMPQ AX, CX
	JLT  loop512
	VZEROUPPER
	RET

fallback:
	JMP ·updateGo(SB)

// func updateDot(dst, src, add, sub, sub2, weights *int16, n int) int32
TEXT ·updateDot(SB), NOSPLIT, $0-60
	CMPB         ·useAVX2(SB), $0
	JEQ          fallback
	MOVQ         dst+0(FP), DI
	MOVQ         src+8(FP), SI
	MOVQ         add+16(FP), R8
	MOVQ         sub+24(FP), R9
	MOVQ         sub2+32(FP), R10
	MOVQ         weights+40(FP), R11
	MOVQ         n+48(FP), CX
	MOVL         $const_inputUnit, AX
	VMOVD        AX, X9
	VPBROADCASTW X9, Y9
	VPXOR        Y8, Y8, Y8
	VPXOR        Y6, Y6, Y6
	VPXOR        Y7, Y7, Y7
	XORL         AX, AX
	CMPB         ·useAVX512(SB), $0
	JNE          wide

loop:
	UPDATE(0, Y0)
	UPDATE(32, Y1)
	UPDATE(64, Y2)
	UPDATE(96, Y3)
	DOT(0, Y0, Y6)
	DOT(32, Y1, Y7)
	DOT(64, Y2, Y6)
	DOT(96, Y3, Y7)
	ADDQ $const_WidthStep, AX
	CMPQ AX, CX
	JLT  loop

fold:
	// Fold the sixteen partial sums into one.
	VPADDD       Y7, Y6, Y6
	VEXTRACTI128 $1, Y6, X7
	VPADDD       X7, X6, X6
	VPSHUFD      $0x4e, X6, X7
	VPADDD       X7, X6, X6
	VPSHUFD      $0xb1, X6, X7
	VPADDD       X7, X6, X6
	VMOVD        X6, AX
	MOVL         AX, ret+56(FP)
	VZEROUPPER
	RET

wide:
	VPBROADCASTW X9, Z9

loop512:
	UPDATE(0, Z0)
	UPDATE(64, Z1)
	DOT512(0, Z0, Z6)
	DOT512(64, Z1, Z7)
	ADDQ          $const_WidthStep, AX
	CMPQ          AX, CX
	JLT           loop512
	VPADDD        Z7, Z6, Z6
	VEXTRACTI64X4 $1, Z6, Y7
	JMP           fold

fallback:
	JMP ·updateDotGo(SB)
