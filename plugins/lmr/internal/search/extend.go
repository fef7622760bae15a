package search

import "github.com/quorum/quorum/internal/chess/board"

// adjustDepth changes the depth of a node or of its hash move by what the hash table knows.
// It may find on the way that the node can be cut off.
func (w *worker) adjustDepth(n *node) (score Score, pruned bool) {
	if !w.Extensions {
		return 0, false
	}
	if n.hashMove == board.NoMove {
		// Without a hash move the ordering is poor: a shallower search finds one for next time.
		n.depth -= count(n.depth >= w.NoHashMoveDepth && (n.isPV || n.expectCut))
		return 0, false
	}
	stored := n.hashed.score(n.ply)
	if n.ply >= 2*w.rootDepth || n.hashed.bound()&Lower == 0 {
		return 0, false
	}
	if n.depth < w.SingularDepth {
		// Near the leaves, a move that has cut off where the evaluation falls short passes for singular.
		n.hashExtension = count(n.expectCut && n.hashed.bound() == Lower && n.eval != noScore && n.eval <= n.alpha-w.ShallowSingularMargin)
		return 0, false
	}
	if stored.isDecisive() || n.hashed.depth() < n.depth-w.SingularHashSlack {
		return 0, false
	}

	// Singular extension: when no other move comes near the hash move, the line hangs on it.
	target := max(stored-w.SingularMargin*Score(n.depth)/16, -maxEval)
	n.excluded = n.hashMove
	others := w.search(n.frame, (n.depth-1)/2, target-1, target, n.expectCut)
	n.excluded = board.NoMove

	switch {
	case others < target-w.DoubleExtendMargin && !n.isPV && n.doubleExtensions < w.MaxDoubleExtensions:
		n.hashExtension = 2
	case others < target:
		n.hashExtension = 1
	case others >= n.beta && !n.isPV && !others.isDecisive():
		// Multi-cut: a second move beats beta as well, so one of the two will.
		return others, true
	case stored >= n.beta || n.expectCut:
		// The hash move is one good move among several, and needs less depth.
		n.hashExtension = -2
	}
	return 0, false
}

// hindsight returns the plies to add to the depth of a node whose move was reduced, now that the
// move's evaluation is known: one if it has gained, and one less if it has clearly lost.
func (w *worker) hindsight(n *node) int {
	parent := w.frame(n.ply - 1)
	if !w.Extensions || parent.reduction < w.HindsightReduction || parent.eval == noScore || n.eval == noScore || w.nullFromPly > 0 {
		return 0
	}
	lost := parent.eval + n.eval
	return count(lost < 0 && parent.reduction > w.HindsightReduction) - count(lost > w.HindsightMargin && n.depth > 1)
}
