package search

import (
	"unsafe"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/lmr/internal/cpucache"
)

const (
	correctionSlots   = 1 << 14
	maxCorrectionStep = maxTally / 4
)

// corrections tally how far the evaluation has missed the search's result, for the side to move,
// in positions that share a feature.
type corrections struct {
	pawns  [2][correctionSlots]tally
	pieces [2][2][correctionSlots]tally
	moves  [correctionSlots]tally // by the last two moves
}

// correctionsFor returns the tallies that bear on a node.
func (w *worker) correctionsFor(f *frame) (pawns, white, black, moves *tally) {
	const spread = 773 // a prime above every pieceSquare
	c, p, side := &w.corrections, &f.pos, f.pos.SideToMove()
	lastMoves := uint(w.frame(f.ply-2).played)*spread + uint(w.frame(f.ply-1).played)
	return &c.pawns[side][p.PawnKey()%correctionSlots],
		&c.pieces[side][board.White][p.NonPawnKey(board.White)%correctionSlots],
		&c.pieces[side][board.Black][p.NonPawnKey(board.Black)%correctionSlots],
		&c.moves[lastMoves%correctionSlots]
}

func (w *worker) prefetchCorrections(f *frame) {
	pawns, white, black, moves := w.correctionsFor(f)
	cpucache.Prefetch4(unsafe.Pointer(pawns), unsafe.Pointer(white), unsafe.Pointer(black), unsafe.Pointer(moves))
}

// evaluate sets a node's static evaluation. The raw one comes from the hash table if it can,
// and is returned for storing there.
func (w *worker) evaluate(f *frame, hashed entry) (raw Score) {
	if f.pos.InCheck() {
		f.eval = noScore
		return noScore
	}
	if raw = hashed.eval(); raw == noScore {
		raw = w.rawEval(&f.pos)
	}
	f.eval = raw
	if w.Correction {
		// A lead fades as the fifty-move rule draws near, which urges progress.
		faded := divide(int(raw)*(w.FadePlies-min(f.pos.HalfmoveClock(), board.FiftyMoveLimit)), w.FadePlies)
		pawns, white, black, moves := w.correctionsFor(f)
		correction := int(*pawns)*w.PawnCorrection + (int(*white)+int(*black))*w.PieceCorrection + int(*moves)*w.ContinuationCorrection
		f.eval = Score(faded + correction/maxTally)
	}
	return raw
}

func (w *worker) rawEval(p *board.Position) Score {
	if score, ok := w.chase(p); ok {
		return score
	}
	score := Score(w.evaluator.Evaluate(p))
	if w.prejudices != nil {
		score = max(-maxEval, min(score+w.prejudices.about(p), maxEval))
	}
	return score
}

// Evaluate returns the static evaluation of a position, with no search and no correction.
func (o *Options) Evaluate(p *board.Position) Score {
	w := &worker{Options: *o}
	w.evaluator.Reset(w.network(), p)
	return w.rawEval(p)
}

// learnCorrection moves the node's corrections toward what its search found.
func (w *worker) learnCorrection(f *frame, score Score, depth int) {
	step := max(-maxCorrectionStep, min(int(score-f.eval)*depth*w.CorrectionRate, maxCorrectionStep))
	pawns, white, black, moves := w.correctionsFor(f)
	pawns.add(step)
	white.add(step)
	black.add(step)
	moves.add(step)
}

// isImproving reports whether the mover stands better than at its last turn out of check.
func (w *worker) isImproving(f *frame) bool {
	earlier := w.frame(f.ply - 2).eval
	if earlier == noScore {
		earlier = w.frame(f.ply - 4).eval
	}
	return f.eval > earlier
}
