//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This is the Kogge-Stone fill: each lane's pieces spread by one, two and then four steps, as
// far as the squares between are empty. The registers hold:
//
//	Z0      the pieces
//	Z1      the occupied squares
//	Z2      the attacks so far
//	Z3, Z4  the rotation of one step, and of the present stride
//	Z5      the squares that a stride can end on
//	Z6      the pieces as they have spread

#define SPREAD \
	VPROLVQ    Z4, Z6, Z7 \
	VPTERNLOGQ $0xf8, Z7, Z5, Z6 // Z6 |= Z5 & Z7

#define DOUBLE \
	VPROLVQ Z4, Z5, Z7 \
	VPANDQ  Z7, Z5, Z5 \
	VPADDQ  Z4, Z4, Z4

#define SLIDE(i) \
	VMOVDQU64  (i*slide__size+slide_rotation)(SI), Z3 \
	VPANDNQ    (i*slide__size+slide_reached)(SI), Z1, Z5 \
	VMOVDQA64  Z3, Z4     \
	VMOVDQA64  Z0, Z6     \
	SPREAD; DOUBLE; SPREAD; DOUBLE; SPREAD \
	VPROLVQ    Z3, Z6, Z6 \
	VPTERNLOGQ $0xf8, (i*slide__size+slide_reached)(SI), Z6, Z2

// LANES puts a set of lanes in K1.
#define LANES(set) \
	MOVL  $(set), AX \
	KMOVW AX, K1

// func slide512(attacks *board.Bitboard, bishops, rooks, queens, white, occupied board.Bitboard, slides *[4]slide)
TEXT ·slide512(SB), NOSPLIT, $0-56
	VPBROADCASTQ queens+24(FP), Z0
	LANES(0x03)
	VPBROADCASTQ bishops+8(FP), K1, Z0
	LANES(0x0c)
	VPBROADCASTQ rooks+16(FP), K1, Z0
	VPBROADCASTQ occupied+40(FP), Z1
	VPBROADCASTQ white+32(FP), Z2
	LANES(0xaa)
	VPXORQ       Z1, Z2, K1, Z2
	VPANDQ       Z2, Z0, Z0
	VPXOR        X2, X2, X2
	MOVQ         slides+48(FP), SI
	SLIDE(0)
	SLIDE(1)
	SLIDE(2)
	SLIDE(3)

	// The queens' two halves are joined.
	VALIGNQ   $2, Z2, Z2, Z3
	LANES(0x30)
	VPORQ     Z3, Z2, K1, Z2
	MOVQ      attacks+0(FP), DI
	VMOVDQU64 Z2, (DI)
	VZEROUPPER
	RET
