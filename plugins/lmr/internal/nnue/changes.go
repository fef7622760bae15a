package nnue

import "github.com/quorum/quorum/internal/chess/board"

// Change adds one input and takes away another. Where either is lacking, it has a row of zeros.
type Change[T Feature | Threat] struct{ Add, Sub T }

// Changes turns one position's inputs into another's.
type Changes struct {
	pieceCount, threatCount int
	pieces                  [squares]Change[Feature]
	threats                 [Planes * squares]Change[Threat]

	// These list the planes that have gained or lost a threat, and then an empty one.
	came, went [listSize]planeRest
}

// listSize is a power of two, so that an index taken modulo it needs no check.
const listSize = 2 * Planes

// planeRest is the squares of a plane that are yet to be listed.
type planeRest struct {
	set   board.Bitboard
	first Threat
}

// Pieces lists the changes of pieces.
func (c *Changes) Pieces() []Change[Feature] { return c.pieces[:c.pieceCount] }

// Threats lists the changes of threats.
func (c *Changes) Threats() []Change[Threat] { return c.threats[:c.threatCount] }

// Find lists the changes between any two positions, of which the first may be the zero value.
func (c *Changes) Find(old, now *Inputs) {
	moved := old.pieces.Differences(&now.pieces)
	came, went := moved&now.pieces.Occupied(), moved&old.pieces.Occupied()
	n := uint(0)
	for ; came|went != 0; came, went = came&(came-1), went&(went-1) {
		change := &c.pieces[n%squares]
		change.Add, change.Sub = firstPiece(&now.pieces, came), firstPiece(&old.pieces, went)
		n++
	}
	c.pieceCount = int(n)
	c.findThreats(old, now, moved)
}

// findThreats has no branch for a plane, as the processor cannot foresee which of them change.
func (c *Changes) findThreats(old, now *Inputs, moved board.Bitboard) {
	var cameEnd, wentEnd uint
	for plane := range Threat(Planes) {
		kept := old.planes[plane] & now.planes[plane] &^ moved
		came, went := now.planes[plane]^kept, old.planes[plane]^kept
		c.came[cameEnd%listSize], c.went[wentEnd%listSize] = planeRest{came, plane * PlaneRows}, planeRest{went, plane * PlaneRows}
		cameEnd, wentEnd = cameEnd+count(came != 0), wentEnd+count(went != 0)
	}
	c.came[cameEnd%listSize], c.went[wentEnd%listSize] = planeRest{0, noThreat}, planeRest{0, noThreat}

	n := uint(0)
	for i, j := uint(0), uint(0); i+j < cameEnd+wentEnd; n++ {
		came, went, change := &c.came[i%listSize], &c.went[j%listSize], &c.threats[n%(Planes*squares)]
		cameSet, wentSet := came.set, went.set
		change.Add = came.first | Threat(featureOn(&now.pieces, cameSet.First()%squares))
		change.Sub = went.first | Threat(featureOn(&old.pieces, wentSet.First()%squares))
		came.set, went.set = cameSet&(cameSet-1), wentSet&(wentSet-1)
		i, j = i+isSingle(cameSet), j+isSingle(wentSet)
	}
	c.threatCount = int(n)
}

func featureOn(p *board.Placement, square board.Square) Feature {
	return Feature(p.PieceAt(square))*squares + Feature(square)
}

// firstPiece is the feature on the lowest of some squares, or noFeature if there is none.
func firstPiece(p *board.Placement, set board.Bitboard) Feature {
	feature := featureOn(p, set.First())
	if set == 0 {
		feature = noFeature
	}
	return feature
}

// isSingle is 1 if a set has exactly one square, and else 0.
func isSingle(set board.Bitboard) uint { return count(set^(set-1) > set-1) }

func count(condition bool) uint {
	if condition {
		return 1
	}
	return 0
}
