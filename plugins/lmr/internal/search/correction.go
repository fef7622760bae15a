package search

import (
	"unsafe"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/lmr/internal/cpucache"
)

const (
	correctionBits    = 14
	correctionSlots   = 1 << correctionBits
	maxCorrectionStep = maxTally / 4
)

// corrections tally how far the evaluation has missed the search's result, for the side to move,
// in positions that share a feature.
type corrections struct {
	pawns  [2][correctionSlots]tally
	pieces [2][2][correctionSlots]tally
	minors [2][correctionSlots]tally // by the squares of the knights, bishops and kings
	moves  [correctionSlots]tally    // by the last two moves
}

// correctionsFor returns the tallies that bear on a node.
func (w *worker) correctionsFor(f *frame) (pawns, white, black, minors, moves *tally) {
	const spread = 773 // a prime above every pieceSquare
	c, p, side := &w.corrections, &f.pos, f.pos.SideToMove()
	lastMoves := uint(w.frame(f.ply-2).played)*spread + uint(w.frame(f.ply-1).played)
	return &c.pawns[side][p.PawnKey()%correctionSlots],
		&c.pieces[side][board.White][p.NonPawnKey(board.White)%correctionSlots],
		&c.pieces[side][board.Black][p.NonPawnKey(board.Black)%correctionSlots],
		&c.minors[side][slotOf(p.ByType(board.Knight)|p.ByType(board.Bishop)|p.ByType(board.King))],
		&c.moves[lastMoves%correctionSlots]
}

// slotOf hashes a set of squares, by Fibonacci hashing.
func slotOf(squares board.Bitboard) uint64 {
	const goldenRatio = 0x9E3779B97F4A7C15
	return uint64(squares^squares>>29) * goldenRatio >> (64 - correctionBits)
}

func (w *worker) prefetchCorrections(f *frame) {
	pawns, white, black, minors, _ := w.correctionsFor(f)
	cpucache.Prefetch4(unsafe.Pointer(pawns), unsafe.Pointer(white), unsafe.Pointer(black), unsafe.Pointer(minors))
}

// correction is what the tallies add to a node's evaluation.
func (w *worker) correction(f *frame) Score {
	pawns, white, black, minors, moves := w.correctionsFor(f)
	return Score((int(*pawns)*w.PawnCorrection + (int(*white)+int(*black))*w.PieceCorrection +
		int(*minors)*w.MinorCorrection + int(*moves)*w.ContinuationCorrection) / maxTally)
}

// learnCorrection moves the node's corrections toward what its search found.
func (w *worker) learnCorrection(f *frame, score Score, depth int) {
	step := max(-maxCorrectionStep, min(int(score-f.eval)*depth*w.CorrectionRate, maxCorrectionStep))
	pawns, white, black, minors, moves := w.correctionsFor(f)
	pawns.add(step)
	white.add(step)
	black.add(step)
	minors.add(step)
	moves.add(step)
}
