//go:build !purego

package nnue

import "github.com/quorum/quorum/internal/chess/board"

// findSliderAttacks may overwrite the kings' attacks.
func findSliderAttacks(attacks *[kinds]board.Bitboard, p *board.Placement) {
	if !useAVX512 {
		findSliderAttacksGo(attacks, p)
		return
	}
	slide512(&attacks[board.NewPiece(board.White, board.Bishop)],
		p.ByType(board.Bishop), p.ByType(board.Rook), p.ByType(board.Queen), p.ByColor(board.White), p.Occupied(), &slides)
}

// slide512 writes eight sets, of which the first six are the sliders' attacks. Its lanes are
// White's and Black's bishops, their rooks, their queens as bishops, and their queens as rooks.
//
//go:noescape
func slide512(attacks *board.Bitboard, bishops, rooks, queens, white, occupied board.Bitboard, slides *[4]slide)

// slide is one step in each lane: a rotation of the board's bits to the left, and the squares
// that it reaches without crossing an edge.
type slide struct{ rotation, reached [8]board.Bitboard }

// slides has the four directions of each lane.
var slides = func() (slides [4]slide) {
	const rank1, rank8 = 0xff, 0xff << 56
	type step struct{ rotation, missed board.Bitboard }
	diagonal := [4]step{{9, fileA | rank1}, {7, fileH | rank1}, {squares - 9, fileH | rank8}, {squares - 7, fileA | rank8}}
	straight := [4]step{{8, rank1}, {1, fileA}, {squares - 8, rank8}, {squares - 1, fileH}}
	for i := range slides {
		d, s := diagonal[i], straight[i]
		for lane, step := range [...]step{d, d, s, s, d, d, s, s} {
			slides[i].rotation[lane], slides[i].reached[lane] = step.rotation, ^step.missed
		}
	}
	return slides
}()
