//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Two registers hold all sixteen planes, so one round takes a threat from each. These hold:
//
//	Z0, Z1, Z4  the threats that came, and the squares now
//	Z2, Z3, Z5  those that went, and the old squares
//	DI, SI      the ends of the two lists
//	Z10         the highest bit of each plane
//	Z11         the index of the lowest word of each plane
//	Y12         the first threat of each plane, on h8
//	Y13         noThreat
//	Y14         63

// ROUND takes the highest square from each plane that has one, and adds its threat to a list.
// The count of zeros above a square is the square with its six bits inverted.
#define ROUND(low, high, pieces, end) \
	VPTESTMQ    low, low, K1     \
	VPTESTMQ    high, high, K2   \
	KUNPCKBW    K1, K2, K1       \
	VPLZCNTQ    low, Z6          \
	VPLZCNTQ    high, Z7         \
	VPSRLVQ     Z6, Z10, Z8      \
	VPSRLVQ     Z7, Z10, Z9      \
	VPXORQ      Z8, low, low     \
	VPXORQ      Z9, high, high   \
	VPERMT2W    Z7, Z11, Z6      \
	VPXOR       Y14, Y6, Y7      \
	VPERMB.Z    pieces, Z7, K3, Z7 \
	VPSLLW      $6, Y7, Y7       \
	VPTERNLOGD  $0x96, Y12, Y7, Y6 \
	VPCOMPRESSW.Z Y6, K1, Y6     \
	VMOVDQU     Y6, (end)        \
	KMOVW       K1, AX           \
	POPCNTL     AX, AX           \
	LEAQ        (end)(AX*2), end

// SPLAT fills a vector with a 16-bit constant.
#define SPLAT(value, v) \
	MOVL         $(value), AX \
	VPBROADCASTW AX, v

// func listThreats512(c *Changes, old, now *planes, oldSquares, nowSquares *[squares]board.Piece, moved board.Bitboard) int
TEXT ·listThreats512(SB), NOSPLIT, $0-56
	MOVQ         c+0(FP), DX
	MOVQ         old+8(FP), AX
	VMOVDQU64    (AX), Z2
	VMOVDQU64    64(AX), Z3
	MOVQ         now+16(FP), AX
	VMOVDQU64    (AX), Z0
	VMOVDQU64    64(AX), Z1
	MOVQ         oldSquares+24(FP), AX
	VMOVDQU64    (AX), Z5
	MOVQ         nowSquares+32(FP), AX
	VMOVDQU64    (AX), Z4
	VPBROADCASTQ moved+40(FP), Z6

	// What both have on an unchanged square is left out.
	VPANDNQ    Z0, Z6, Z7
	VPANDNQ    Z1, Z6, Z8
	VPANDQ     Z2, Z7, Z7
	VPANDQ     Z3, Z8, Z8
	VPXORQ     Z7, Z0, Z0
	VPXORQ     Z8, Z1, Z1
	VPXORQ     Z7, Z2, Z2
	VPXORQ     Z8, Z3, Z3

	MOVQ         $(1<<63), AX
	VPBROADCASTQ AX, Z10
	SPLAT(const_noThreat, Y13)
	SPLAT(63, Y14)
	VPMOVZXBW    counting<>(SB), Y12
	VPSLLW       $2, Y12, Y11
	VPSLLW       $10, Y12, Y12
	VPOR         Y14, Y12, Y12
	MOVL         $0x55555555, AX
	KMOVQ        AX, K3
	LEAQ         Changes_addThreats(DX), DI
	LEAQ         Changes_subThreats(DX), SI

round:
	ROUND(Z0, Z1, Z4, DI)
	ROUND(Z2, Z3, Z5, SI)
	VPORQ      Z0, Z1, Z6
	VPTERNLOGQ $0xfe, Z2, Z3, Z6
	VPTESTMQ   Z6, Z6, K1
	KORTESTW   K1, K1
	JNE        round

	// The shorter list is filled up. AX and BX are the lengths in bytes.
	LEAQ    -Changes_addThreats(DI), AX
	LEAQ    -Changes_subThreats(SI), BX
	SUBQ    DX, AX
	SUBQ    DX, BX
	MOVQ    AX, CX
	CMPQ    AX, BX
	CMOVQLT BX, CX
	CMOVQLT AX, BX
	CMOVQLT DI, SI

fill:
	VMOVDQU Y13, (SI)
	ADDQ    $32, SI
	ADDQ    $32, BX
	CMPQ    BX, CX
	JLT     fill
	SHRQ    $1, CX
	MOVQ    CX, ret+48(FP)
	VZEROUPPER
	RET

// The bytes 0 to 15.
DATA counting<>+0(SB)/8, $0x0706050403020100
DATA counting<>+8(SB)/8, $0x0f0e0d0c0b0a0908
GLOBL counting<>(SB), RODATA|NOPTR, $16
