package syzygy

import "encoding/binary"

// values is a compressed run of numbers that can be read at any index.
//
// A symbol stands for one value, or for a pair of other symbols. The run is a sequence of symbols,
// written in a canonical Huffman code and cut into blocks of equal size. Marks at even distances
// along the run say in which block a reader should start.
type values struct {
	constant int // the only value, if there are no codes

	codes   []codeRange // shortest first
	symbols []symbol

	markShift, blockShift             uint8 // marks are 1<<markShift values apart; a block has 1<<blockShift bytes
	markCount, countCount, blockCount uint64

	marks  []byte // for the middle of each stretch: its block in four bytes, its place there in two
	counts []byte // for each block, one less than the number of its values, in two bytes
	blocks []byte // runs on to the file's end, since a reader looks some bytes ahead
}

// codeRange is the codes of one length. They are consecutive numbers, and so are their symbols.
// Longer codes have lower numbers.
type codeRange struct {
	lowest uint64 // the first code, in the top bits
	symbol uint16 // the first code's symbol
	bits   uint8
}

// symbol is a pair of symbols or, if it spans one value, that value in left.
type symbol struct {
	left, right uint16
	span        uint16 // how many values it stands for
}

const (
	markSize    = 6
	noSymbol    = 0xfff // the right half of a symbol that is no pair
	longestCode = 32
	// Real files stay far below these, which keep a damaged file's sizes from overflowing.
	maxBlockShift = 24
	maxMarkShift  = 48
	maxSpan       = 1 << 14
)

// readHeader reads the sizes, the code and the symbols of a run of size values.
func (v *values) readHeader(c *cursor, constant bool, size uint64) error {
	if constant {
		v.constant = int(c.uint8())
		return nil
	}
	v.blockShift, v.markShift = c.uint8(), c.uint8()
	spareCounts := uint64(c.uint8())
	v.blockCount = c.number(4)
	longest, shortest := c.uint8(), c.uint8()
	if c.overrun {
		return errCutOff
	}
	if v.blockShift > maxBlockShift || v.markShift > maxMarkShift || shortest == 0 || shortest > longest || longest > longestCode {
		return errGarbled
	}
	v.markCount, v.countCount = (size-1)>>v.markShift+1, v.blockCount+spareCounts
	v.readCodes(c, shortest, longest)
	return v.readSymbols(c)
}

func (v *values) readCodes(c *cursor, shortest, longest uint8) {
	for bits := shortest; bits <= longest; bits++ {
		v.codes = append(v.codes, codeRange{symbol: c.uint16(), bits: bits})
	}
	// The longest codes start at zero, and each shorter range starts where the one before it ends.
	for i := len(v.codes) - 2; i >= 0; i-- {
		longer := v.codes[i+1]
		v.codes[i].lowest = longer.lowest + uint64(v.codes[i].symbol-longer.symbol)<<(64-longer.bits)
	}
}

func (v *values) readSymbols(c *cursor) error {
	v.symbols = make([]symbol, c.uint16())
	for i := range v.symbols {
		halves := c.number(3)
		v.symbols[i] = symbol{left: uint16(halves & 0xfff), right: uint16(halves >> 12)}
	}
	if c.align(2); c.overrun {
		return errCutOff
	}
	for i := range v.symbols {
		if v.measure(uint16(i)) > maxSpan {
			return errGarbled
		}
	}
	return nil
}

// measure sets a symbol's span and returns it. It is over maxSpan if the symbol contains itself or
// one that does not exist.
func (v *values) measure(n uint16) uint16 {
	const unsound = maxSpan + 1
	if int(n) >= len(v.symbols) {
		return unsound
	}
	s := &v.symbols[n]
	switch {
	case s.span != 0:
	case s.right == noSymbol:
		s.span = 1
	default:
		s.span = unsound // for as long as its halves are being measured
		s.span = min(v.measure(s.left)+v.measure(s.right), unsound)
	}
	return s.span
}

func (v *values) readMarks(c *cursor) { v.marks = c.take(v.markCount * markSize) }

func (v *values) readCounts(c *cursor) { v.counts = c.take(v.countCount * 2) }

func (v *values) readBlocks(c *cursor) {
	c.align(lineSize)
	v.blocks = c.data[c.at:]
	c.take(v.blockCount << v.blockShift)
}

// at returns the value at an index. Damage gives an error or an index out of range, and never an
// endless loop: every step moves on through a slice, or down to a shorter symbol.
func (v *values) at(index uint64) (int, error) {
	if v.codes == nil {
		return v.constant, nil
	}
	block, skip := v.findBlock(index)
	if block >= v.blockCount {
		return 0, errGarbled
	}
	data := v.blocks[block<<v.blockShift:]
	for bit, end := uint(0), uint(8)<<v.blockShift; bit < end; {
		ahead := binary.BigEndian.Uint64(data[bit/8:]) << (bit % 8)
		i := 0
		for ahead < v.codes[i].lowest {
			i++
		}
		code := &v.codes[i]
		s := v.symbols[code.symbol+uint16((ahead-code.lowest)>>((64-code.bits)&63))]
		if skip < int(s.span) {
			return v.within(s, uint16(skip)), nil
		}
		skip -= int(s.span)
		bit += uint(code.bits)
	}
	return 0, errGarbled
}

// findBlock returns the block that holds an index, and how many of its values come before that.
func (v *values) findBlock(index uint64) (block uint64, skip int) {
	stretch := uint64(1) << v.markShift
	mark := v.marks[index>>v.markShift*markSize:]
	block = uint64(binary.LittleEndian.Uint32(mark))
	place := int64(binary.LittleEndian.Uint16(mark[4:])) + int64(index&(stretch-1)) - int64(stretch/2)
	for place < 0 {
		block--
		place += v.valuesIn(block)
	}
	for place >= v.valuesIn(block) {
		place -= v.valuesIn(block)
		block++
	}
	return block, int(place)
}

func (v *values) valuesIn(block uint64) int64 {
	return int64(binary.LittleEndian.Uint16(v.counts[2*block:])) + 1
}

// within returns the value that follows skip others in a symbol.
func (v *values) within(s symbol, skip uint16) int {
	for s.span > 1 {
		if left := v.symbols[s.left]; skip < left.span {
			s = left
		} else {
			s, skip = v.symbols[s.right], skip-left.span
		}
	}
	return int(s.left)
}
