package syzygy

import (
	"math/bits"
	"sync"

	"github.com/quorum/quorum/internal/chess/board"
)

const (
	allSquares  = ^board.Bitboard(0)
	pawnSquares = board.Bitboard(0x00ffffffffffff00)
)

// choose[k][n] is the number of ways to choose k things of n.
var choose = func() (c [MaxMen][65]uint64) {
	for n := range c[0] {
		c[0][n] = 1
		for k := 1; k < len(c) && n > 0; k++ {
			c[k][n] = c[k][n-1] + c[k-1][n-1]
		}
	}
	return c
}()

// subsetNumber numbers the subsets of free that are as large as set, from 0 and without gaps.
func subsetNumber(set, free board.Bitboard) (n uint64) {
	for k := 1; set != 0; k++ {
		below := set.Pop().Bitboard() - 1
		n += choose[k][bits.OnesCount64(uint64(free&below))]
	}
	return n
}

func edgeDistance(s board.Square) int { return min(s.File(), 7-s.File()) }

// pawnPrecedence numbers a pawn's squares from 47 down: a2, h2, a3, h3 and so on to h7, then b2, g2
// and inwards. Of a side's pawns, the one with the highest number leads.
func pawnPrecedence(s board.Square) int {
	return 47 - 12*edgeDistance(s) - 2*(s.Rank()-1) - s.File()/4
}

// pawnPlacements counts the ways to place some pawns so that the leader is on a file, below a rank.
func pawnPlacements(pawns, file, belowRank int) (n uint64) {
	for rank := 1; rank < belowRank; rank++ {
		n += choose[pawns-1][pawnPrecedence(board.NewSquare(file, rank))]
	}
	return n
}

// aboveDiagonal is positive above the diagonal from a1 to h8, zero on it and negative below.
func aboveDiagonal(s board.Square) int { return s.Rank() - s.File() }

// trio is the squares of the men that lead an ending without pawns. If only the kings lead, the
// third is 0.
type trio [3]board.Square

// key is dense where the first man is in the quarter from a1 to d4.
func (t trio) key() int { return (t[0].Rank()*4+t[0].File())<<12 | int(t[1])<<6 | int(t[2]) }

// onDiagonal counts how many of the first n men stand on the diagonal before one does not.
func (t trio) onDiagonal(n int) int {
	for i, s := range t[:n] {
		if aboveDiagonal(s) != 0 {
			return i
		}
	}
	return n
}

// isAbove reports whether the first of n men that is off the diagonal is above it.
func (t trio) isAbove(n int) bool {
	i := t.onDiagonal(n)
	return i < n && aboveDiagonal(t[i]) > 0
}

// leaderNumbers numbers the placements of leading men that differ by more than a reflection.
type leaderNumbers struct {
	byKey [16 << 12]uint16
	count uint64
}

var (
	kingNumbers = sync.OnceValue(func() *leaderNumbers {
		return numberLeaders(2, func(t trio) bool {
			return t[2] == 0 && t[0] != t[1] && !board.KingAttacks(t[0]).Has(t[1])
		})
	})
	trioNumbers = sync.OnceValue(func() *leaderNumbers {
		return numberLeaders(3, func(t trio) bool { return t[0] != t[1] && t[0] != t[2] && t[1] != t[2] })
	})
)

// numberLeaders numbers the possible placements of n men that have the first in the quarter from a1
// to d4 and are not above the diagonal. Those that start with fewer men on the diagonal come first,
// and otherwise they go by their squares.
func numberLeaders(n int, possible func(trio) bool) *leaderNumbers {
	numbers := new(leaderNumbers)
	var classes [len(trio{}) + 1][]int
	for key := range numbers.byKey {
		t := trio{board.NewSquare(key>>12&3, key>>14), board.Square(key >> 6 & 63), board.Square(key & 63)}
		if possible(t) && !t.isAbove(n) {
			class := &classes[t.onDiagonal(n)]
			*class = append(*class, key)
		}
	}
	for _, class := range classes {
		for _, key := range class {
			numbers.byKey[key] = uint16(numbers.count)
			numbers.count++
		}
	}
	return numbers
}
