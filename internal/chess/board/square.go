package board

import "math/bits"

// Square is a square of the board: a1 is 0, b1 is 1 and h8 is 63.
type Square uint8

// NoSquare is the absence of a square.
const NoSquare Square = 64

// The files that castling cares about.
const (
	fileA, fileC, fileD, fileE, fileF, fileG, fileH = 0, 2, 3, 4, 5, 6, 7
)

// NewSquare returns the square on a file and rank, both counted from 0.
func NewSquare(file, rank int) Square { return Square(rank<<3 | file) }

// parseSquare reads a square such as "e4" from its two bytes, or returns NoSquare.
func parseSquare(file, rank byte) Square {
	file, rank = file-'a', rank-'1'
	if file > 7 || rank > 7 {
		return NoSquare
	}
	return Square(rank<<3 | file)
}

// File returns the square's file, from 0 for a.
func (s Square) File() int { return int(s & 7) }

// Rank returns the square's rank, from 0 for White's back rank.
func (s Square) Rank() int { return int(s >> 3) }

// Relative returns the square as c sees it: unchanged for White, upside down for Black.
func (s Square) Relative(c Color) Square { return s ^ Square(c)*56 }

// Bitboard returns the set that holds s alone. It is not defined for NoSquare.
func (s Square) Bitboard() Bitboard { return 1 << (s & 63) }

// String returns the square's name, or "-" for NoSquare.
func (s Square) String() string {
	if s >= NoSquare {
		return "-"
	}
	return string([]byte{'a' + byte(s.File()), '1' + byte(s.Rank())})
}

// Bitboard is a set of squares, one bit each.
type Bitboard uint64

const (
	onFileA     Bitboard = 0x0101010101010101
	onFileH              = onFileA << fileH
	onRank1     Bitboard = 0xff
	onBackRanks          = onRank1 | onRank1<<56
	darkSquares Bitboard = 0xaa55aa55aa55aa55
	allSquares           = ^Bitboard(0)
)

// relativeRank returns the squares of a rank counted from c's back rank.
func relativeRank(c Color, rank int) Bitboard {
	return onRank1 << (NewSquare(0, rank).Relative(c) & 56)
}

// Has reports whether s is in the set.
func (b Bitboard) Has(s Square) bool { return b&s.Bitboard() != 0 }

// Count returns the number of squares in the set.
func (b Bitboard) Count() int { return bits.OnesCount64(uint64(b)) }

// First returns the lowest square of the set, or NoSquare if it is empty.
func (b Bitboard) First() Square { return Square(bits.TrailingZeros64(uint64(b))) }

// Pop removes the lowest square from the set and returns it.
func (b *Bitboard) Pop() Square {
	s := b.First()
	*b &= *b - 1
	return s
}

func (b Bitboard) last() Square { return Square(bits.Len64(uint64(b)) - 1) }

func (b Bitboard) several() bool { return b&(b-1) != 0 }

// shift moves every square by step. The caller keeps squares from wrapping round an edge.
func (b Bitboard) shift(step int) Bitboard { return Bitboard(bits.RotateLeft64(uint64(b), step)) }

// forward returns the step that takes a pawn of c one rank ahead.
func forward(c Color) int { return 8 - 16*int(c) }
