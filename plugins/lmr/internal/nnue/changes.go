package nnue

import "github.com/quorum/quorum/internal/chess/board"

// Changes turns one position's inputs into another's.
type Changes struct {
	pieceCount, threatCount int
	// Each change adds one input and takes away another. Where either is lacking, it has a row
	// of zeros. The lists of threats have room for a vector that is written past their ends.
	addPieces, subPieces   [squares]Feature
	addThreats, subThreats [Planes*squares + Planes]Threat
}

// Added lists what the changes add.
func (c *Changes) Added() ([]Feature, []Threat) {
	return c.addPieces[:c.pieceCount], c.addThreats[:c.threatCount]
}

// Find lists the changes between any two positions, of which the first may be the zero value.
func (c *Changes) Find(old, now *Inputs) {
	moved := c.findPieces(&old.pieces, &now.pieces)
	c.threatCount = listThreats(c, &old.planes, &now.planes, old.pieces.Squares(), now.pieces.Squares(), moved)
}

// findPieces lists the changes of pieces, and returns their squares.
func (c *Changes) findPieces(old, now *board.Placement) (moved board.Bitboard) {
	moved = old.Differences(now)
	came, went := moved&now.Occupied(), moved&old.Occupied()
	n := uint(0)
	for ; came|went != 0; came, went = came&(came-1), went&(went-1) {
		c.addPieces[n%squares], c.subPieces[n%squares] = firstPiece(now, came), firstPiece(old, went)
		n++
	}
	c.pieceCount = int(n)
	return moved
}

// listThreatsGo fills the lists of threats, and returns their length. A threat has changed if
// it is in one of two planes alone, or if its piece has.
func listThreatsGo(c *Changes, old, now *planes, oldSquares, nowSquares *[squares]board.Piece, moved board.Bitboard) int {
	added, removed := c.addThreats[:0], c.subThreats[:0]
	for plane := range Threat(Planes) {
		kept := old[plane] & now[plane] &^ moved
		added = appendThreats(added, plane, now[plane]^kept, nowSquares)
		removed = appendThreats(removed, plane, old[plane]^kept, oldSquares)
	}
	if len(added) < len(removed) {
		added, removed = removed, added
	}
	for len(removed) < len(added) {
		removed = append(removed, noThreat)
	}
	return len(added)
}

func appendThreats(list []Threat, plane Threat, set board.Bitboard, pieces *[squares]board.Piece) []Threat {
	for ; set != 0; set &= set - 1 {
		square := set.First() % squares
		list = append(list, plane*PlaneRows+Threat(pieces[square])*squares+Threat(square))
	}
	return list
}

// firstPiece is the feature on the lowest of some squares, or noFeature if there is none.
func firstPiece(p *board.Placement, set board.Bitboard) Feature {
	feature := Feature(p.PieceAt(set.First()))*squares + Feature(set.First())
	if set == 0 {
		feature = noFeature
	}
	return feature
}
