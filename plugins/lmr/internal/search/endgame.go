package search

import "github.com/quorum/quorum/internal/chess/board"

// chase scores an ending of pieces against a bare king, and says whether the position is one.
// The network knows that these are won, but not how: by driving the king to a corner.
func (t *Tuning) chase(p *board.Position) (score Score, ok bool) {
	if p.ByType(board.Pawn) != 0 {
		return 0, false
	}
	hunter, sign, kings := p.SideToMove(), Score(1), p.ByType(board.King)
	if p.ByColor(hunter)&^kings == 0 {
		hunter, sign = hunter.Other(), -1
	}
	if p.ByColor(hunter.Other())&^kings != 0 || p.Diagonal()|p.Straight() == 0 || p.InsufficientMaterial() {
		return 0, false
	}

	const last = 7 // file or rank
	distance := func(a, b int) int { return max(a-b, b-a) }
	own, prey := p.King(hunter), p.King(hunter.Other())
	file, rank := prey.File(), prey.Rank()
	closeness := 2*last - distance(own.File(), file) - distance(own.Rank(), rank)
	cornering := (distance(2*file, last) + distance(2*rank, last)) / 2

	// A bishop and a knight mate only in a corner of the bishop's colour.
	if bishops := p.ByType(board.Bishop); p.Straight() == 0 && bishops.Count() == 1 {
		if bishop := bishops.First(); (bishop.File()+bishop.Rank())%2 == 0 {
			file = last - file
		}
		cornering = 2 * distance(file, rank)
	}
	for piece := board.Knight; piece < board.King; piece++ {
		score += pieceValue[piece] * Score(p.ByType(piece).Count())
	}
	return sign * (score + t.ChaseCloseness*Score(closeness) + t.ChaseCornering*Score(cornering)), true
}
