package syzygy

import (
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
)

// layout gives each placement of an ending's men an index.
//
// The leaders come first, and decide how the board is reflected: one side's pawns, or else three men
// that have no twins, or else the kings. The other men follow in groups of like men, each on the
// squares that are still free. The index has one digit for the leaders and one for each group.
type layout struct {
	leaders    []board.Piece
	numbers    *leaderNumbers // nil if pawns lead
	leadStride uint64
	groups     []group
	size       uint64
}

// group is like men, and the worth of their digit in the index.
type group struct {
	piece  board.Piece
	count  int
	stride uint64
}

// newLayout takes the men in a file's order. Counted from the lowest digit, places[0] is the place
// of the leaders and, if both sides have pawns, places[1] that of the other side's. It reports
// whether these make sense.
func newLayout(ending material, men []board.Piece, places []int, pawnFile int) (l layout, ok bool) {
	var leadRadix uint64
	switch {
	case ending.hasPawns():
		l.leaders = men[:ending.count(men[0])]
		ok = men[0].Type() == board.Pawn && runLength(men) == len(l.leaders)
		leadRadix = pawnPlacements(len(l.leaders), pawnFile, 7)
	case ending.singles() >= 3:
		l.leaders, l.numbers, ok = men[:3], trioNumbers(), true
		leadRadix = l.numbers.count
	default:
		l.leaders, l.numbers = men[:2], kingNumbers()
		ok = men[0].Type() == board.King && men[1].Type() == board.King
		leadRadix = l.numbers.count
	}

	radixes := []uint64{leadRadix}
	for placed := len(l.leaders); placed < len(men); {
		g := group{piece: men[placed], count: runLength(men[placed:])}
		ok = ok && (g.piece.Type() != board.Pawn || len(l.groups) == 0)
		l.groups = append(l.groups, g)
		radixes = append(radixes, choose[g.count][g.squares().Count()-placed])
		placed += g.count
	}
	return l, ok && l.setStrides(radixes, places)
}

// setStrides gives the digits their worth. Those that have no place fill the others in order.
func (l *layout) setStrides(radixes []uint64, places []int) bool {
	strides := make([]uint64, len(radixes))
	l.size = 1
	unplaced := len(places)
	for place := range radixes {
		digit := slices.Index(places, place)
		if digit < 0 {
			digit = unplaced
			unplaced++
		}
		if digit >= len(radixes) {
			return false
		}
		strides[digit] = l.size
		l.size *= radixes[digit]
	}
	l.leadStride = strides[0]
	for i := range l.groups {
		l.groups[i].stride = strides[i+1]
	}
	return true
}

// runLength counts the like men at the front.
func runLength(men []board.Piece) int {
	n := 1
	for n < len(men) && men[n] == men[0] {
		n++
	}
	return n
}

// squares returns where the group's men could stand on an empty board.
func (g group) squares() board.Bitboard {
	if g.piece.Type() == board.Pawn {
		return pawnSquares
	}
	return allSquares
}

// armies holds the squares of each board.Piece.
type armies [board.NoPiece]board.Bitboard

// fill takes p's men. If swap is Black, it turns the board upside down and exchanges the colours.
func (a *armies) fill(p *board.Position, swap board.Color) {
	for men := p.Occupied(); men != 0; {
		s := men.Pop()
		a[p.PieceAt(s)^board.Piece(swap)] |= s.Relative(swap).Bitboard()
	}
}

// reflection is a symmetry of the board.
type reflection struct {
	flip      board.Square // the bits of a square that it inverts
	transpose bool         // whether files and ranks then change places
}

const (
	flipFiles board.Square = 7
	flipRanks board.Square = 56
)

func (r reflection) of(s board.Square) board.Square {
	s ^= r.flip
	if r.transpose {
		return board.NewSquare(s.Rank(), s.File())
	}
	return s
}

// index returns the index of a placement of the layout's men.
func (l *layout) index(a *armies) uint64 {
	var digit uint64
	var r reflection
	var placed board.Bitboard // as they stand
	if l.numbers == nil {
		digit, r, placed = l.placePawns(a)
	} else {
		digit, r, placed = l.placePieces(a)
	}
	index := digit * l.leadStride

	var taken board.Bitboard // as reflected
	for leaders := placed; leaders != 0; {
		taken |= r.of(leaders.Pop()).Bitboard()
	}
	for _, g := range l.groups {
		var set board.Bitboard
		for range g.count {
			s := (a[g.piece] &^ placed).First()
			placed |= s.Bitboard()
			set |= r.of(s).Bitboard()
		}
		index += subsetNumber(set, g.squares()&^taken) * g.stride
		taken |= set
	}
	return index
}

// leadingPawn returns the leading pawn's square.
func (l *layout) leadingPawn(a *armies) board.Square {
	pawns := a[l.leaders[0]]
	leader := pawns.Pop()
	for pawns != 0 {
		if s := pawns.Pop(); pawnPrecedence(s) > pawnPrecedence(leader) {
			leader = s
		}
	}
	return leader
}

// placePawns reflects the leading pawn to the queen's side, and numbers the pawns of its colour.
func (l *layout) placePawns(a *armies) (digit uint64, r reflection, pawns board.Bitboard) {
	leader := l.leadingPawn(a)
	if leader.File() > 3 {
		r.flip = flipFiles
		leader ^= flipFiles
	}
	pawns = a[l.leaders[0]]
	var followers board.Bitboard // a set of precedences
	for rest := pawns; rest != 0; {
		if s := r.of(rest.Pop()); s != leader {
			followers |= 1 << pawnPrecedence(s)
		}
	}
	return pawnPlacements(len(l.leaders), leader.File(), leader.Rank()) + subsetNumber(followers, allSquares), r, pawns
}

// placePieces reflects the leaders to a placement that has a number.
func (l *layout) placePieces(a *armies) (digit uint64, r reflection, placed board.Bitboard) {
	var t trio
	for i, piece := range l.leaders {
		t[i] = (a[piece] &^ placed).First()
		placed |= t[i].Bitboard()
	}
	if t[0].File() > 3 {
		r.flip ^= flipFiles
	}
	if t[0].Rank() > 3 {
		r.flip ^= flipRanks
	}
	r.transpose = l.reflectLeaders(t, r).isAbove(len(l.leaders))
	return uint64(l.numbers.byKey[l.reflectLeaders(t, r).key()]), r, placed
}

func (l *layout) reflectLeaders(t trio, r reflection) trio {
	for i := range l.leaders {
		t[i] = r.of(t[i])
	}
	return t
}
