package syzygy

import (
	"encoding/binary"
	"errors"

	"github.com/quorum/quorum/internal/chess/board"
)

// table is the contents of one file.
type table struct {
	ending material // with the colours as the file has them
	sides  int      // how many sides to move it holds
	// parts has one for each side, and with pawns that many for each of the leading pawn's files a to d.
	parts []part
}

// part is a run of values, and the way from a position to its place among them.
type part struct {
	flags     byte
	layout    layout
	values    values
	distances [4]numbers // in a DTZ file, what the values stand for: see distanceList
}

// The flags of a part. All but the last are for DTZ files.
const (
	flagBlackToMove = 1 << 0
	flagListed      = 1 << 1 // values are places in a list of distances
	flagWinPlies    = 1 << 2 // wins are counted in plies, not in moves
	flagLossPlies   = 1 << 3
	flagWideLists   = 1 << 4 // the lists have two bytes a number, not one
	flagConstant    = 1 << 7 // all values are the same
)

var errWrongEnding = errors.New("it does not hold the ending that its name says")

// locate returns the part that holds p's men and their index in it. The file may have them with the
// other colours, so it also says whose turn it is there.
func (t *table) locate(p *board.Position, ending material) (pt *part, index uint64, mover board.Color) {
	swap := board.White
	if ending.symmetric() {
		swap = p.SideToMove()
	} else if ending != t.ending {
		swap = board.Black
	}
	var a armies
	a.fill(p, swap)
	mover = p.SideToMove() ^ swap
	n := 0
	if ending.hasPawns() {
		n = edgeDistance(t.parts[0].layout.leadingPawn(&a)) * t.sides
	}
	if t.sides == 2 {
		n += int(mover)
	}
	pt = &t.parts[n]
	return pt, pt.layout.index(&a), mover
}

// readTable reads a file's header. Each of its sections describes all the parts in turn.
func readTable(data []byte, k kind, ending material) (*table, error) {
	c := &cursor{data: data, at: len(magic[k]) + 1} // the next byte repeats what the name says
	t := &table{sides: 1}
	if k == wdlKind && !ending.symmetric() {
		t.sides = 2
	}
	if err := t.readLayouts(c, ending); err != nil {
		return nil, err
	}
	c.align(2)
	for i := range t.parts {
		pt := &t.parts[i]
		pt.flags = c.uint8()
		if err := pt.values.readHeader(c, pt.flags&flagConstant != 0, pt.layout.size); err != nil {
			return nil, err
		}
	}
	if k == dtzKind {
		for i := range t.parts {
			t.parts[i].readDistances(c)
		}
		c.align(2)
	}
	for _, readSection := range []func(*values, *cursor){(*values).readMarks, (*values).readCounts, (*values).readBlocks} {
		for i := range t.parts {
			readSection(&t.parts[i].values, c)
		}
	}
	if c.take(checksumSize); c.overrun {
		return nil, errors.New("it is cut off, or its header is damaged")
	}
	return t, nil
}

// readLayouts reads how each part orders its men. Every byte gives its low four bits to the first
// side, and its high four to the second.
func (t *table) readLayouts(c *cursor, ending material) error {
	pawnFiles, placeCount := 1, 1
	if ending.hasPawns() {
		pawnFiles = 4
	}
	if ending.bothHavePawns() {
		placeCount = 2
	}
	for pawnFile := range pawnFiles {
		fields := c.take(uint64(placeCount + ending.men()))
		for side := range t.sides {
			var places []int
			var men []board.Piece
			var held material
			for i, field := range fields {
				if code := field >> (4 * side) & 15; i < placeCount {
					places = append(places, int(code))
				} else {
					// Men are numbered from 1 for a pawn to 6 for a king, and Black's from 9.
					man := board.NewPiece(board.Color(code>>3), board.PieceType(code-1)&7)
					men, held = append(men, man), held+one(man)
				}
			}
			if len(t.parts) == 0 {
				t.ending = held
			}
			if held != t.ending || held != ending && held != ending.swapped() {
				return errWrongEnding
			}
			l, ok := newLayout(held, men, places, pawnFile)
			if !ok {
				return errGarbled
			}
			t.parts = append(t.parts, part{layout: l})
		}
	}
	return nil
}

func (pt *part) readDistances(c *cursor) {
	if pt.flags&flagListed == 0 {
		return
	}
	for i := range pt.distances {
		if pt.flags&flagWideLists != 0 {
			c.align(2)
			pt.distances[i] = numbers{c.take(2 * uint64(c.uint16())), true}
		} else {
			pt.distances[i] = numbers{c.take(uint64(c.uint8())), false}
		}
	}
}

// numbers is a list in a file, of one byte a number or two.
type numbers struct {
	data []byte
	wide bool
}

func (n numbers) at(i int) int {
	if n.wide {
		return int(binary.LittleEndian.Uint16(n.data[2*i:]))
	}
	return int(n.data[i])
}

// cursor reads a file from front to back. Past the end it reads nothing, and remembers that.
type cursor struct {
	data    []byte
	at      int
	overrun bool
}

func (c *cursor) take(n uint64) []byte {
	if n > uint64(len(c.data)-c.at) {
		c.overrun = true
		return nil
	}
	from := c.at
	c.at += int(n)
	return c.data[from:c.at:c.at]
}

func (c *cursor) align(to int) { c.take(uint64(-c.at & (to - 1))) }

// number reads a little-endian number of some bytes.
func (c *cursor) number(size uint64) uint64 {
	var bytes [8]byte
	copy(bytes[:], c.take(size))
	return binary.LittleEndian.Uint64(bytes[:])
}

func (c *cursor) uint8() uint8   { return uint8(c.number(1)) }
func (c *cursor) uint16() uint16 { return uint16(c.number(2)) }
