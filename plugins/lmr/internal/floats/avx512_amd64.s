//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "table_amd64.h"

#define CLEAR(v) VPXORD v, v, v

// SPLAT fills a vector with a 32-bit constant.
#define SPLAT(value, v) \
	MOVL         $(value), AX \
	VPBROADCASTD AX, v

// WEIGH adds to sum the sixteen squares in Y8 times their weights.
#define WEIGH(weights, sum) \
	VPMOVZXWD   Y8, Z9 \
	VCVTDQ2PS   Z9, Z9 \
	VFMADD231PS weights, Z9, sum

// ACTIVATE clips v between Z14 and Z15, stores it and weighs it. A square fits in 16 bits.
#define ACTIVATE(v, to, low, high, sum) \
	VPMAXSW       Z14, v, v  \
	VPMINSW       Z15, v, v  \
	VMOVDQU64     v, to      \
	VPMULLW       v, v, Z8   \
	WEIGH(low, sum)          \
	VEXTRACTI64X4 $1, Z8, Y8 \
	WEIGH(high, sum)

// func forward512(clipped *[2]Ints, table *[TableSize]Ints, rows *[2]uint16, n int, first, second *Block) float32
TEXT ·forward512(SB), NOSPLIT, $0-52
	MOVQ clipped+0(FP), DI
	MOVQ table+8(FP), SI
	MOVQ rows+16(FP), R8
	MOVQ n+24(FP), CX
	MOVQ first+32(FP), R9
	MOVQ second+40(FP), R10
	SPLAT(const_Unit*0x10001, Z15)
	CLEAR(Z0); CLEAR(Z1); CLEAR(Z2); CLEAR(Z3)

row:
	OFFSET(-4(R8)(CX*4), AX)
	OFFSET(-2(R8)(CX*4), BX)
	VPADDW (SI)(AX*1), Z0, Z0
	VPADDW 64(SI)(AX*1), Z1, Z1
	VPADDW (SI)(BX*1), Z2, Z2
	VPADDW 64(SI)(BX*1), Z3, Z3
	DECQ   CX
	JGT    row

	CLEAR(Z10); CLEAR(Z11); CLEAR(Z14)
	ACTIVATE(Z0, (DI), (R9), 64(R9), Z10)
	ACTIVATE(Z1, 64(DI), 128(R9), 192(R9), Z10)
	ACTIVATE(Z2, 128(DI), (R10), 64(R10), Z11)
	ACTIVATE(Z3, 192(DI), 128(R10), 192(R10), Z11)
	VADDPS        Z11, Z10, Z0
	VEXTRACTF64X4 $1, Z0, Y1
	VADDPS        Y1, Y0, Y0
	VEXTRACTF128  $1, Y0, X1
	VADDPS        X1, X0, X0
	VMOVHLPS      X0, X0, X1
	VADDPS        X1, X0, X0
	VMOVSHDUP     X0, X1
	VADDSS        X1, X0, X0
	VMOVSS        X0, ret+48(FP)
	VZEROUPPER
	RET

// SLOPES handles sixteen neurons, and leaves the slopes at their sums in v, ready to be halved.
#define SLOPES(at, v) \
	VPMOVZXWD   (at)(SI), v              \
	VPCMPGTD    v, Z15, K1               \
	VCVTDQ2PS   v, v                     \
	VMULPS      v, v, Z8                 \
	VFMADD213PS (2*(at))(R9), Z12, Z8    \
	VMOVUPS     Z8, (2*(at))(R9)         \
	VMULPS      Z13, v, v                \
	VMULPS      (2*(at))(R8), v, v       \
	VPADDD.Z    Z14, v, K1, v

// HALVE joins two vectors of slopes. K2 picks the upper half of each word.
#define HALVE(at) \
	SLOPES(at/2, Z0)     \
	SLOPES(at/2+64, Z1)  \
	VPSRLD    $16, Z0, Z0 \
	VMOVDQU16 Z1, K2, Z0 \
	VMOVDQU64 Z0, at(DI)

// func backward512(sumSlopes *Halves, clipped *Ints, weights, weightSlopes *Block, weightScale, sumScale float32)
TEXT ·backward512(SB), NOSPLIT, $0-40
	MOVQ         sumSlopes+0(FP), DI
	MOVQ         clipped+8(FP), SI
	MOVQ         weights+16(FP), R8
	MOVQ         weightSlopes+24(FP), R9
	VBROADCASTSS weightScale+32(FP), Z12
	VBROADCASTSS sumScale+36(FP), Z13
	SPLAT(0x8000, Z14)
	SPLAT(const_Unit, Z15)
	MOVL         $0xaaaaaaaa, AX
	KMOVD        AX, K2
	HALVE(0)
	HALVE(64)
	VZEROUPPER
	RET

// The upper halves are multiplied by 1, in Z14, so that the multipliers share the adders' work.
#define ADD_HALVES(at, low, high) \
	VMOVDQU64   at(SI)(AX*1), Z8 \
	VPSLLD      $16, Z8, Z9      \
	VPANDD      Z15, Z8, Z8      \
	VADDPS      Z9, low, low     \
	VFMADD231PS Z14, Z8, high

#define ADD_TO(to, v, other) \
	VADDPS  other, v, v \
	VADDPS  to, v, v    \
	VMOVUPS v, to

// func gather512(sum *Block, table *[TableSize]Halves, chosen *uint16, n int)
TEXT ·gather512(SB), NOSPLIT, $0-32
	MOVQ       sum+0(FP), DI
	MOVQ       table+8(FP), SI
	MOVQ       chosen+16(FP), R8
	MOVQ       n+24(FP), CX
	SPLAT(0x3f800000, Z14)
	SPLAT(0xffff0000, Z15)
	CLEAR(Z0); CLEAR(Z1); CLEAR(Z2); CLEAR(Z3); CLEAR(Z4); CLEAR(Z5); CLEAR(Z6); CLEAR(Z7)

	// Blocks go to two sets of sums in turn, so that no addition waits for the one before.
pair:
	OFFSET(-2(R8)(CX*2), AX)
	ADD_HALVES(0, Z0, Z2)
	ADD_HALVES(64, Z1, Z3)
	SUBQ $2, CX
	JLT  done
	OFFSET((R8)(CX*2), AX)
	ADD_HALVES(0, Z4, Z6)
	ADD_HALVES(64, Z5, Z7)
	TESTQ CX, CX
	JGT  pair

done:
	ADD_TO((DI), Z0, Z4)
	ADD_TO(64(DI), Z1, Z5)
	ADD_TO(128(DI), Z2, Z6)
	ADD_TO(192(DI), Z3, Z7)
	VZEROUPPER
	RET
