//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The row kernels hold a tile of Step values in Y0 to Y7 while they visit every row.
// DI is the tile in the vector, SI in the matrix's first row and AX in the current row.
// DX is the size of a row in bytes, and CX what is left of it. R8 and R9 are the list of rows.

#define TILE_SIZE (const_Step*4)

#define EACH(op) \
	op(0, Y0)   \
	op(32, Y1)  \
	op(64, Y2)  \
	op(96, Y3)  \
	op(128, Y4) \
	op(160, Y5) \
	op(192, Y6) \
	op(224, Y7)

#define CLEAR(offset, v) VXORPS v, v, v
#define LOAD(offset, v) VMOVUPS offset(DI), v
#define STORE(offset, v) VMOVUPS v, offset(DI)
#define ADD_FROM_ROW(offset, v) VADDPS offset(AX), v, v
#define ADD_TO_ROW(offset, v) \
	VADDPS  offset(AX), v, Y8 \
	VMOVUPS Y8, offset(AX)

// NEXT_ROW points AX at the row whose place in the list is BX, and advances BX.
#define NEXT_ROW \
	MOVWQZX (R8)(BX*2), AX \
	IMULQ   DX, AX         \
	ADDQ    SI, AX         \
	INCQ    BX

#define NEXT_TILE \
	ADDQ $TILE_SIZE, DI \
	ADDQ $TILE_SIZE, SI \
	SUBQ $TILE_SIZE, CX

// func sumRowsSIMD(sum, matrix []float32, rows []uint16)
TEXT ·sumRowsSIMD(SB), NOSPLIT, $0-72
	MOVQ sum_base+0(FP), DI
	MOVQ sum_len+8(FP), DX
	MOVQ matrix_base+24(FP), SI
	MOVQ rows_base+48(FP), R8
	MOVQ rows_len+56(FP), R9
	SHLQ $2, DX
	MOVQ DX, CX

tile:
	EACH(CLEAR)
	XORL BX, BX

row:
	NEXT_ROW
	EACH(ADD_FROM_ROW)
	CMPQ BX, R9
	JLT  row
	EACH(STORE)
	NEXT_TILE
	JGT  tile
	VZEROUPPER
	RET

// func addToRowsSIMD(vector, matrix []float32, rows []uint16)
TEXT ·addToRowsSIMD(SB), NOSPLIT, $0-72
	MOVQ vector_base+0(FP), DI
	MOVQ vector_len+8(FP), DX
	MOVQ matrix_base+24(FP), SI
	MOVQ rows_base+48(FP), R8
	MOVQ rows_len+56(FP), R9
	SHLQ $2, DX
	MOVQ DX, CX

tile:
	EACH(LOAD)
	XORL BX, BX

row:
	NEXT_ROW
	EACH(ADD_TO_ROW)
	CMPQ BX, R9
	JLT  row
	NEXT_TILE
	JGT  tile
	VZEROUPPER
	RET

// The activation kernels keep the values in DI, the weights in SI and the index in AX.

// BOUNDS puts 0 in Y10 and 1 in Y11.
#define BOUNDS \
	VXORPS       Y10, Y10, Y10 \
	MOVL         $0x3f800000, AX \
	VMOVD        AX, X11       \
	VBROADCASTSS X11, Y11

// CLIP loads eight values into Y8, clipped.
#define CLIP(offset) \
	VMAXPS offset(DI)(AX*4), Y10, Y8 \
	VMINPS Y11, Y8, Y8

#define ACTIVATE(offset, sum) \
	CLIP(offset)           \
	VMULPS      Y8, Y8, Y8 \
	VFMADD231PS offset(SI)(AX*4), Y8, sum

// func activateSIMD(values, weights []float32) float32
TEXT ·activateSIMD(SB), NOSPLIT, $0-52
	MOVQ values_base+0(FP), DI
	MOVQ values_len+8(FP), CX
	MOVQ weights_base+24(FP), SI
	BOUNDS
	EACH(CLEAR)
	XORL AX, AX

loop:
	EACH(ACTIVATE)
	ADDQ $const_Step, AX
	CMPQ AX, CX
	JLT  loop

	// Fold the partial sums into one.
	VADDPS       Y1, Y0, Y0
	VADDPS       Y3, Y2, Y2
	VADDPS       Y5, Y4, Y4
	VADDPS       Y7, Y6, Y6
	VADDPS       Y2, Y0, Y0
	VADDPS       Y6, Y4, Y4
	VADDPS       Y4, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, ret+48(FP)
	VZEROUPPER
	RET

#define LESS_THAN $1

// BACKPROPAGATE has the weights' slopes in DX and the result's slope in Y12. With
// t = slope·clipped, a weight's slope is t·clipped, and a value's is 2·t·weight below 1.
#define BACKPROPAGATE(offset, t) \
	CLIP(offset)                       \
	VMULPS      Y12, Y8, t             \
	VCMPPS      LESS_THAN, Y11, Y8, Y9 \
	VFMADD213PS offset(DX)(AX*4), t, Y8 \
	VMOVUPS     Y8, offset(DX)(AX*4)   \
	VADDPS      t, t, t                \
	VMULPS      offset(SI)(AX*4), t, t \
	VANDPS      Y9, t, t               \
	VMOVUPS     t, offset(DI)(AX*4)

// func backpropagateSIMD(values, weights, weightSlopes []float32, slope float32)
TEXT ·backpropagateSIMD(SB), NOSPLIT, $0-76
	MOVQ         values_base+0(FP), DI
	MOVQ         values_len+8(FP), CX
	MOVQ         weights_base+24(FP), SI
	MOVQ         weightSlopes_base+48(FP), DX
	BOUNDS
	VBROADCASTSS slope+72(FP), Y12
	XORL         AX, AX

loop:
	EACH(BACKPROPAGATE)
	ADDQ $const_Step, AX
	CMPQ AX, CX
	JLT  loop
	VZEROUPPER
	RET
