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
	if n.depth < w.SingularDepth || n.ply >= 2*w.rootDepth || stored.isDecisive() ||
		n.hashed.bound()&Lower == 0 || n.hashed.depth() < n.depth-w.SingularHashSlack {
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
