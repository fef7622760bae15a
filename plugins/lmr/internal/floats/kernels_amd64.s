//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "table_amd64.h"

#define OR_ELSE(fallback) \
	CMPB ·useSIMD(SB), $0 \
	JNE  2(PC)            \
	JMP  fallback(SB)

#define OR_WIDER(kernel) \
	CMPB ·useAVX512(SB), $0 \
	JEQ  2(PC)              \
	JMP  kernel(SB)

// EACH visits the eight vectors of a Block, and QUARTERS the four of an Ints or a Halves.
#define EACH(op) op(0, Y0); op(32, Y1); op(64, Y2); op(96, Y3); op(128, Y4); op(160, Y5); op(192, Y6); op(224, Y7)
#define QUARTERS(op) op(0, Y0, Y4); op(32, Y1, Y5); op(64, Y2, Y6); op(96, Y3, Y7)

#define CLEAR(at, v) VPXOR v, v, v

// SPLAT fills a vector with a 32-bit constant.
#define SPLAT(value, v) \
	MOVL         $(value), AX \
	VMOVD        AX, X8       \
	VPBROADCASTD X8, v

#define ADD_ROWS(at, a, b) \
	VPADDW at(SI)(AX*1), a, a \
	VPADDW at(SI)(BX*1), b, b

// WEIGH adds to sum the squares of the eight words in X8 times their weights.
#define WEIGH(weights, sum) \
	VPMOVZXWD   X8, Y8     \
	VCVTDQ2PS   Y8, Y8     \
	VFMADD231PS weights, Y8, sum

// ACTIVATE clips v between Y14 and Y15, stores it and weighs it. A square fits in 16 bits.
#define ACTIVATE(v, to, low, high, lowSum, highSum) \
	VPMAXSW      Y14, v, v \
	VPMINSW      Y15, v, v \
	VMOVDQU      v, to     \
	VPMULLW      v, v, Y8  \
	VEXTRACTI128 $1, Y8, X9 \
	WEIGH(low, lowSum)     \
	VMOVDQA      X9, X8    \
	WEIGH(high, highSum)

#define ACTIVATE_BOTH(at, a, b) \
	ACTIVATE(a, at(DI), (2*at)(R9), (2*at+32)(R9), Y10, Y11) \
	ACTIVATE(b, (at+128)(DI), (2*at)(R10), (2*at+32)(R10), Y12, Y13)

// func forward(clipped *[2]Ints, table *[TableSize]Ints, rows *[2]uint16, n int, first, second *Block) float32
TEXT ·forward(SB), NOSPLIT, $0-52
	OR_WIDER(·forward512)
	OR_ELSE(·forwardGo)
	MOVQ clipped+0(FP), DI
	MOVQ table+8(FP), SI
	MOVQ rows+16(FP), R8
	MOVQ n+24(FP), CX
	MOVQ first+32(FP), R9
	MOVQ second+40(FP), R10
	SPLAT(const_Unit*0x10001, Y15)
	EACH(CLEAR)

row:
	OFFSET(-4(R8)(CX*4), AX)
	OFFSET(-2(R8)(CX*4), BX)
	QUARTERS(ADD_ROWS)
	DECQ CX
	JGT  row

	CLEAR(0, Y10); CLEAR(0, Y11); CLEAR(0, Y12); CLEAR(0, Y13); CLEAR(0, Y14)
	QUARTERS(ACTIVATE_BOTH)
	VADDPS       Y11, Y10, Y10
	VADDPS       Y13, Y12, Y12
	VADDPS       Y12, Y10, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, ret+48(FP)
	VZEROUPPER
	RET

// SLOPES handles eight neurons, and leaves the slopes at their sums in v, ready to be halved.
#define SLOPES(at, v) \
	VPMOVZXWD   (at)(SI), v          \
	VPCMPGTD    v, Y15, Y9           \
	VCVTDQ2PS   v, v                 \
	VMULPS      v, v, Y8             \
	VFMADD213PS (2*(at))(R9), Y12, Y8 \
	VMOVUPS     Y8, (2*(at))(R9)     \
	VMULPS      Y13, v, v            \
	VMULPS      (2*(at))(R8), v, v   \
	VPAND       Y9, v, v             \
	VPADDD      Y14, v, v

#define HALVE(at, low, high) \
	SLOPES(at/2, low)                \
	SLOPES(at/2+64, high)            \
	VPSRLD   $16, low, low           \
	VPBLENDW $0xaa, high, low, low   \
	VMOVDQU  low, at(DI)

// func backward(sumSlopes *Halves, clipped *Ints, weights, weightSlopes *Block, weightScale, sumScale float32)
TEXT ·backward(SB), NOSPLIT, $0-40
	OR_WIDER(·backward512)
	OR_ELSE(·backwardGo)
	MOVQ         sumSlopes+0(FP), DI
	MOVQ         clipped+8(FP), SI
	MOVQ         weights+16(FP), R8
	MOVQ         weightSlopes+24(FP), R9
	VBROADCASTSS weightScale+32(FP), Y12
	VBROADCASTSS sumScale+36(FP), Y13
	SPLAT(0x8000, Y14)
	SPLAT(const_Unit, Y15)
	QUARTERS(HALVE)
	VZEROUPPER
	RET

// The upper halves are multiplied by 1, in Y14, so that the multipliers share the adders' work.
#define ADD_HALVES(at, low, high) \
	VMOVDQU     at(SI)(AX*1), Y8 \
	VPSLLD      $16, Y8, Y9      \
	VPAND       Y15, Y8, Y8      \
	VADDPS      Y9, low, low     \
	VFMADD231PS Y14, Y8, high

#define ADD_TO(to, v) \
	VADDPS  to, v, v \
	VMOVUPS v, to

#define ADD_TO_SUM(at, low, high) ADD_TO(at(DI), low); ADD_TO((at+128)(DI), high)
// func gather(sum *Block, table *[TableSize]Halves, chosen *uint16, n int)
TEXT ·gather(SB), NOSPLIT, $0-32
	OR_WIDER(·gather512)
	OR_ELSE(·gatherGo)
	MOVQ sum+0(FP), DI
	MOVQ table+8(FP), SI
	MOVQ chosen+16(FP), R8
	MOVQ n+24(FP), CX
	SPLAT(0x3f800000, Y14)
	SPLAT(0xffff0000, Y15)
	EACH(CLEAR)

block:
	OFFSET(-2(R8)(CX*2), AX)
	QUARTERS(ADD_HALVES)
	DECQ CX
	JGT  block
	QUARTERS(ADD_TO_SUM)
	VZEROUPPER
	RET

#define DRAIN(at, v) \
	VMOVUPS at(SI), v  \
	VMOVUPS Y8, at(SI) \
	ADD_TO(at(DI), v)

// func drain(sum, from *Block)
TEXT ·drain(SB), NOSPLIT, $0-16
	OR_ELSE(·drainGo)
	MOVQ sum+0(FP), DI
	MOVQ from+8(FP), SI
	CLEAR(0, Y8)
	EACH(DRAIN)
	VZEROUPPER
	RET

// LIMITS puts a limit in Y15 and its negative in Y14, and BOUND keeps v between them.
#define LIMITS(limit) \
	VBROADCASTSS limit, Y15 \
	CLEAR(0, Y14)           \
	VSUBPS       Y15, Y14, Y14

#define BOUND(v) VMAXPS Y14, v, v; VMINPS Y15, v, v

#define ROUND(at, v) \
	VMOVUPS   (at)(R8), v    \
	VADDPS    (at)(R9), v, v \
	BOUND(v)                 \
	VMULPS    Y13, v, v      \
	VCVTPS2DQ v, v

#define PACK(at, low, high) \
	ROUND(2*at, low)          \
	ROUND(2*at+32, high)      \
	VPACKSSDW high, low, low  \
	VPERMQ    $0xd8, low, low \
	VMOVDQU   low, at(DI)

// func round(rounded *Ints, a, b *Block, limit float32)
TEXT ·round(SB), NOSPLIT, $0-28
	OR_ELSE(·roundGo)
	MOVQ      rounded+0(FP), DI
	MOVQ      a+8(FP), R8
	MOVQ      b+16(FP), R9
	LIMITS(limit+24(FP))
	SPLAT(const_Unit, Y13)
	VCVTDQ2PS Y13, Y13
	QUARTERS(PACK)
	VZEROUPPER
	RET

// FOLLOW renews the running mean in memory with v, and leaves it in v.
#define FOLLOW(mean, decay, v) \
	VSUBPS       mean, v, Y2  \
	VFNMADD231PS decay, Y2, v \
	VMOVUPS      v, mean

// func update(a *Adam, weights, means, squares, slopes, anchors *Block)
TEXT ·update(SB), NOSPLIT, $0-48
	OR_ELSE(·updateGo)
	MOVQ         a+0(FP), AX
	MOVQ         weights+8(FP), DI
	MOVQ         means+16(FP), R8
	MOVQ         squares+24(FP), R9
	MOVQ         slopes+32(FP), SI
	MOVQ         anchors+40(FP), R10
	VBROADCASTSS Adam_MeanDecay(AX), Y8
	VBROADCASTSS Adam_SquareDecay(AX), Y9
	VBROADCASTSS Adam_Keep(AX), Y10
	VBROADCASTSS Adam_Stride(AX), Y11
	VBROADCASTSS Adam_Epsilon(AX), Y12
	VBROADCASTSS Adam_Trickle(AX), Y13
	LIMITS(Adam_Limit(AX))
	XORL         AX, AX

vector:
	VADDPS       (SI)(AX*4), Y13, Y0
	VMULPS       Y0, Y0, Y1
	FOLLOW((R8)(AX*4), Y8, Y0)
	FOLLOW((R9)(AX*4), Y9, Y1)
	VSQRTPS      Y1, Y1
	VADDPS       Y12, Y1, Y1
	VDIVPS       Y1, Y0, Y0
	VMOVUPS      (DI)(AX*4), Y1
	VSUBPS       (R10)(AX*4), Y1, Y1
	VFMADD213PS  (R10)(AX*4), Y10, Y1
	VFNMADD231PS Y11, Y0, Y1
	BOUND(Y1)
	VMOVUPS      Y1, (DI)(AX*4)
	ADDQ         $8, AX
	CMPQ         AX, $const_Step
	JLT          vector
	VZEROUPPER
	RET
