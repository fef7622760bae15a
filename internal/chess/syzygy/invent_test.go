package syzygy

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
)

// inventor writes a file of random values, with its men in a random order.
type inventor struct {
	*rand.Rand
	kind   kind
	ending material
	out    []byte
}

// Every code has at most four bits and stands for 32 values, so a block has at least blockValues.
const (
	inventedBlockShift = 8
	blockValues        = 2 << inventedBlockShift * 32
)

func (in *inventor) file() []byte {
	sizes := in.layouts()
	in.align(2)
	flags := make([]byte, len(sizes))
	for i, size := range sizes {
		if in.kind == dtzKind {
			flags[i] = byte(in.IntN(32))
			if in.ending.symmetric() {
				flags[i] &^= flagBlackToMove
			}
		}
		shift, blocks := shape(size)
		in.out = append(in.out, flags[i], inventedBlockShift, byte(shift), 0)
		in.number(blocks, 4)
		in.code()
	}
	for _, flag := range flags {
		in.distances(flag)
	}
	in.align(2)
	for _, size := range sizes {
		// The marks share a few blocks, and keep far enough from both ends.
		shift, blocks := shape(size)
		for range (size-1)>>shift + 1 {
			in.number(blocks/3+in.IntN(blocks/3), 4)
			in.number(in.IntN(blockValues/2), 2)
		}
	}
	for _, size := range sizes {
		_, blocks := shape(size)
		for range blocks {
			in.number(blockValues-1-in.IntN(100), 2)
		}
	}
	for _, size := range sizes {
		in.align(lineSize)
		_, blocks := shape(size)
		for range blocks << inventedBlockShift / 8 {
			in.out = binary.LittleEndian.AppendUint64(in.out, in.Uint64())
		}
	}
	return in.sealed()
}

// constant returns a WDL file in which every position has the same result.
func (in *inventor) constant(w WDL) []byte {
	sizes := in.layouts()
	in.align(2)
	for range sizes {
		in.out = append(in.out, flagConstant, byte(w-Loss))
	}
	return in.sealed()
}

func (in *inventor) sealed() []byte {
	in.align(lineSize)
	sum := checksumOf(in.out)
	return append(in.out, sum[:]...)
}

func shape(size uint64) (markShift, blocks int) {
	markShift = max(bits.Len64(size)-14, 1)
	return markShift, 2<<markShift/blockValues + 30
}

// layouts writes the file's start, and returns the size of each part.
func (in *inventor) layouts() (sizes []uint64) {
	traits, pawnFiles, sides := byte(in.ending.men()<<4), 1, 1
	if !in.ending.symmetric() {
		traits |= 1
		if in.kind == wdlKind {
			sides = 2
		}
	}
	if in.ending.hasPawns() {
		traits, pawnFiles = traits|2, 4
	}
	in.out = append(magic[in.kind][:4:4], traits)
	for pawnFile := range pawnFiles {
		var fields [2 + MaxMen]byte
		var used int
		for side := range sides {
			men, places := in.order(), []int{0}
			if in.ending.bothHavePawns() {
				places = []int{0, 1}
			}
			l, _ := newLayout(in.ending, men, places, pawnFile)
			sizes = append(sizes, l.size)
			codes := in.Perm(1 + len(l.groups))[:len(places)]
			for _, man := range men {
				codes = append(codes, int(man.Color())<<3|int(man.Type()+1))
			}
			for i, code := range codes {
				fields[i] |= byte(code << (4 * side))
			}
			used = len(codes)
		}
		in.out = append(in.out, fields[:used]...)
	}
	return sizes
}

// order shuffles the men as far as the format allows. The side with fewer pawns leads.
func (in *inventor) order() []board.Piece {
	var leaders, others []board.Piece
	for _, n := range in.Perm(int(board.NoPiece)) {
		piece := board.Piece(n)
		var leads bool
		switch count := in.ending.count(piece); {
		case in.ending.hasPawns():
			leads = piece.Type() == board.Pawn
		case in.ending.singles() >= 3:
			leads = count == 1 && len(leaders) < 3
		default:
			leads = piece.Type() == board.King
		}
		if like := slices.Repeat([]board.Piece{piece}, in.ending.count(piece)); leads {
			leaders = append(leaders, like...)
		} else {
			others = append(others, like...)
		}
	}
	if in.ending.hasPawns() {
		slices.SortFunc(leaders, func(a, b board.Piece) int {
			return 2*(in.ending.count(a)-in.ending.count(b)) + int(a) - int(b)
		})
	}
	return append(leaders, others...)
}

// code writes six layers of eight symbols. The first have codes, the last are values, and each of
// the others is a pair from the next layer.
func (in *inventor) code() {
	const layers, width = 6, 8
	in.out = append(in.out, 4, 2)
	for _, first := range []int{6, 4, 0} {
		in.number(first, 2)
	}
	in.number(layers*width, 2)
	for n := range layers * width {
		switch next := (n/width + 1) * width; {
		case next < layers*width:
			in.number(next+in.IntN(width)|(next+in.IntN(width))<<12, 3)
		case in.kind == wdlKind:
			in.number(n%5|noSymbol<<12, 3)
		default:
			in.number(n%width|noSymbol<<12, 3)
		}
	}
}

func (in *inventor) distances(flags byte) {
	if flags&flagListed == 0 {
		return
	}
	size := 1
	if flags&flagWideLists != 0 {
		size = 2
		in.align(2)
	}
	for _, longest := range []int{limit / 2, limit / 2, 250 * size, 250 * size} {
		length := 8 + in.IntN(3)
		in.number(length, size)
		for range length {
			in.number(in.IntN(longest), size)
		}
	}
}

func (in *inventor) number(n, size int) {
	in.out = binary.LittleEndian.AppendUint32(in.out, uint32(n))[:len(in.out)+size]
}

func (in *inventor) align(to int) { in.out = append(in.out, make([]byte, -len(in.out)&(to-1))...) }
