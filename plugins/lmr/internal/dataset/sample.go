// Package dataset stores labelled positions: compactly, game by game, in files that only grow.
package dataset

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// Kinds counts the kinds of piece in a sample: the mover's pawn, the opponent's pawn, and so
// on for knight, bishop, rook, queen and king.
const Kinds = 12

// MaxPieces is the most pieces that a sample holds.
const MaxPieces = 32

// Where the fields of a Sample start.
const (
	kindsAt    = 8
	scoreAt    = kindsAt + MaxPieces/2
	outcomeAt  = scoreAt + 2
	sampleSize = outcomeAt + 1
)

// Sample is a labelled position, seen by the side to move, which plays up the board.
// It is the same in memory and on disk: a bitboard of the occupied squares, four bits for the
// kind on each of them, the score and the outcome.
type Sample [sampleSize]byte

// Outcome is how a game ended for the side to move.
type Outcome uint8

// The outcomes. The first three count half points.
const (
	Loss Outcome = iota
	Draw
	Win
	// Unknown is for a position that was only looked at, or a game that was not played out.
	Unknown
)

// NewSample packs the squares of each kind, at most MaxPieces in all, with a score in
// centipawns. The outcome is Unknown.
func NewSample(squares *[Kinds]uint64, score int) Sample {
	var occupied uint64
	for _, set := range squares {
		occupied |= set
	}
	var s Sample
	binary.LittleEndian.PutUint64(s[:], occupied)
	for kind, set := range squares {
		for ; set != 0; set &= set - 1 {
			i := bits.OnesCount64(occupied & (set&-set - 1))
			s[kindsAt+i/2] |= byte(kind) << (i % 2 * 4)
		}
	}
	binary.LittleEndian.PutUint16(s[scoreAt:], uint16(min(max(score, math.MinInt16), math.MaxInt16)))
	s.SetOutcome(Unknown)
	return s
}

// Occupied is the set of squares that hold a piece; bit 0 is the mover's queenside corner.
func (s *Sample) Occupied() uint64 { return binary.LittleEndian.Uint64(s[:]) }

// Kind is the kind of the piece on the i-th occupied square, counted from the lowest.
func (s *Sample) Kind(i int) int { return int(s[kindsAt+i>>1]>>(i&1*4)) & 0xf }

// Find is the lowest square that holds a kind, or 0 if none does.
func (s *Sample) Find(kind int) int {
	const ones = 0x1111111111111111
	// first is the place of the first four bits that equal the kind, or 16.
	first := func(at int) int {
		differs := binary.LittleEndian.Uint64(s[at:]) ^ uint64(kind)*ones
		return bits.TrailingZeros64((differs-ones)&^differs&(ones<<3)) / 4
	}
	i, set := first(kindsAt), s.Occupied()
	if i == MaxPieces/2 {
		i += first(kindsAt + 8)
	}
	for range i {
		set &= set - 1
	}
	return bits.TrailingZeros64(set) % 64
}

// Score is the teacher's score in centipawns.
func (s *Sample) Score() int { return int(int16(binary.LittleEndian.Uint16(s[scoreAt:]))) }

// Outcome is how the game ended.
func (s *Sample) Outcome() Outcome { return Outcome(s[outcomeAt]) }

// SetOutcome records how the game ended.
func (s *Sample) SetOutcome(o Outcome) { s[outcomeAt] = byte(o) }

// valid reports whether every field is in range, so that users may index by them.
func (s *Sample) valid() bool {
	// Of the values of four bits, exactly those that are no kind have both high bits set.
	const highBits = 0x8888888888888888
	low, high := binary.LittleEndian.Uint64(s[kindsAt:]), binary.LittleEndian.Uint64(s[kindsAt+8:])
	return (low&(low<<1)|high&(high<<1))&highBits == 0 &&
		bits.OnesCount64(s.Occupied()) <= MaxPieces && s.Outcome() <= Unknown
}
