package search

import (
	"math"

	"github.com/quorum/quorum/internal/chess/board"
)

// The recipe: a late move is reduced by ⌊0.75 + ln(depth)·ln(move number)/2.25⌋ plies.
const (
	reductionBase    = 0.75
	reductionDivisor = 2.25
)

// onePly is the unit of reductions, which are summed in fractions and then rounded down.
const onePly = 1024

// logScale is the unit of logarithms. They are whole numbers so that every processor agrees.
const logScale = 1 << 20

var logarithms = func() (table [board.MaxMoves + 1]int64) {
	for i := 1; i < len(table); i++ {
		table[i] = int64(math.Round(math.Log(float64(i)) * logScale))
	}
	return table
}()

// baseReduction is the recipe's reduction before rounding.
func baseReduction(depth, moveNumber int) int {
	return reductionBase*onePly + int(logarithms[depth]*logarithms[moveNumber]/(reductionDivisor*logScale*logScale/onePly))
}

// isLate reports whether a move is reduced. The recipe alone spares captures and escapes from check.
func (w *worker) isLate(n *node, c candidate) bool {
	return w.LMR && n.moveNumber > w.LMRMinMove && n.depth >= w.LMRMinDepth && (w.Extensions || c.quiet && !n.pos.InCheck())
}

// reducedDepth returns the depth at which a late move is first searched: never straight into
// quiescence, and never deeper than an early move.
func (w *worker) reducedDepth(n *node, c candidate, child *frame) int {
	reduction := baseReduction(n.depth, n.moveNumber)
	if w.Extensions {
		// Reduce more where some other move is likely to do, and less where this one has promise.
		reduction += w.ReduceLate +
			w.ReduceCutNode*count(n.expectCut) +
			w.ReduceNotImproving*count(!n.improving) +
			w.ReduceNoisyHash*count(n.hashMove != board.NoMove && n.pos.IsNoisy(n.hashMove)) +
			w.ReduceManyCutoffs*count(child.cutoffs >= w.ManyCutoffs) +
			w.ReduceBehind*count(n.eval != noScore)*int(max(-w.MaxBehind, min(n.alpha-n.eval, w.MaxBehind))) -
			w.ExtendDeepHash*count(n.hashed.depth() >= n.depth) -
			w.ExtendNoisy*count(!c.quiet) -
			w.ExtendEscape*count(n.pos.InCheck()) -
			w.ExtendPV*count(n.wasPV) -
			w.ExtendCheck*count(child.pos.InCheck()) -
			w.ExtendKiller*count(c.move == n.picker.killer) -
			w.ExtendDoubt*int(min(n.doubt, w.MaxDoubt)) -
			divide(c.history*onePly, w.HistoryPerPly)
	}
	return min(max(n.depth-1-reduction/onePly, 1), n.depth-1)
}
