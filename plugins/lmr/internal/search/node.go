package search

import "github.com/quorum/quorum/internal/chess/board"

// node is what the steps of one alpha-beta call share.
type node struct {
	*frame
	depth       int
	alpha, beta Score

	isPV      bool // the window is open, so the exact score matters
	wasPV     bool // it is or once was a PV node
	expectCut bool // a cut-off is expected
	improving bool

	hashed   entry
	hashMove board.Move // legal, or NoMove
	rawEval  Score
	// hashExtension is how many plies deeper than the others the hash move is searched.
	hashExtension int

	moveNumber int // of the current move, from 1
	best       Score
	bestMove   board.Move // NoMove unless a move raised alpha
}

// search returns a position's score to a depth. It fails soft: a score at or outside the window
// is a bound. Once the worker has stopped, the score means nothing.
func (w *worker) search(f *frame, depth int, alpha, beta Score, expectCut bool) Score {
	if depth <= 0 {
		return w.quiesce(f, alpha, beta)
	}
	isPV := beta-alpha > 1
	if f.ply > 0 {
		if score, done := w.enter(f); done {
			return score
		}
		// Mate distance: nothing here can beat a mate that is already nearer the root.
		alpha, beta = max(alpha, matedAt(f.ply)), min(beta, -matedAt(f.ply+1))
		if alpha >= beta {
			return alpha
		}
	}

	// Hash cut-off: an earlier search, at least as deep, has settled this window.
	hashed := w.table.probe(f.pos.Key())
	if !isPV && f.excluded == board.NoMove && hashed.depth() >= depth && w.hashSettles(f, hashed, alpha, beta) {
		return hashed.score(f.ply)
	}

	if w.tableMen > 0 && w.mayProbe(f, depth) {
		return w.searchEnding(f, depth, alpha, beta, expectCut)
	}

	n := node{
		frame: f, depth: min(depth, maxPly-1), alpha: alpha, beta: beta,
		isPV: isPV, wasPV: isPV || hashed.wasPV(), expectCut: expectCut,
		hashed: hashed, best: -infinity,
	}
	if f.ply == 0 {
		n.hashMove = w.roots[w.settled].move
	} else if f.pos.IsLegal(hashed.move()) {
		n.hashMove = hashed.move()
	}
	n.rawEval = w.evaluate(f, hashed)
	w.keepEval(f, hashed, n.rawEval)
	n.improving = w.isImproving(f)
	w.frame(f.ply+1).killer, w.frame(f.ply+2).cutoffs = board.NoMove, 0

	if f.ply > 0 && f.excluded == board.NoMove {
		w.learnSwing(f)
		n.depth += w.hindsight(&n)
		if score, pruned := w.pruneNode(&n); pruned {
			return score
		}
		n.improving = n.improving || f.eval >= beta
		if score, pruned := w.adjustDepth(&n); pruned || w.stopped {
			return score
		}
	}
	w.searchMoves(&n)
	return w.conclude(&n)
}

// hashSettles reports whether a stored score can stand for a search of the window. The key
// ignores the halfmove clock, so no score is trusted close to the fifty-move limit, nor a mate
// that might come after it.
func (w *worker) hashSettles(f *frame, hashed entry, alpha, beta Score) bool {
	const lastTrustedClock = board.FiftyMoveLimit - 10
	if !w.HashCutoffs || !hashed.bound().proves(hashed.score(f.ply), alpha, beta) {
		return false
	}
	clock, score := f.pos.HalfmoveClock(), hashed.score(0)
	return clock <= lastTrustedClock && (!score.isMate() || clock+int(mate-max(score, -score)) <= board.FiftyMoveLimit)
}

// searchMoves tries the node's moves until one causes a cut-off.
func (w *worker) searchMoves(n *node) {
	f := n.frame
	w.prepareOrdering(f)
	f.triedCount = 0
	f.picker.start(n.hashMove, f.killer, false)

	for m := w.nextMove(f); m != board.NoMove; m = w.nextMove(f) {
		if m == f.excluded || f.ply == 0 && w.findRoot(m) < 0 {
			continue
		}
		n.moveNumber++
		c := candidate{move: m, quiet: !f.pos.IsNoisy(m)}
		if c.quiet {
			c.history = w.history.quietScore(f, m)
		} else {
			c.history = int(*w.history.noisyTally(&f.pos, m))
		}
		if w.MovePruning && f.ply > 0 && !n.best.isLoss() && w.pruneMove(n, c) {
			continue
		}

		nodesBefore := w.nodes
		score := w.searchMove(n, c)
		if w.stopped {
			return
		}
		if f.ply == 0 {
			w.recordRoot(n, m, score, w.nodes-nodesBefore)
		}

		n.best = max(n.best, score)
		if score > n.alpha {
			n.bestMove = m
			if n.isPV {
				f.pv.set(m, &w.frame(f.ply+1).pv)
			}
			if score >= n.beta {
				return
			}
			n.alpha = score
			// A second improvement is rare, so the remaining moves get less depth.
			n.depth -= count(w.Extensions && f.ply > 0 && n.depth > 2 && n.depth <= w.RaisedAlphaDepth && !score.isDecisive())
		}
		if f.triedCount < maxTried {
			f.tried[f.triedCount] = m
			f.triedCount++
		}
	}
}

// candidate is a move about to be searched.
type candidate struct {
	move    board.Move
	quiet   bool
	history int
}

// searchMove returns a move's score. The first move gets the full window; the others must first
// show, in a cheaper search, that they raise alpha.
func (w *worker) searchMove(n *node, c candidate) Score {
	child := w.play(n.frame, c.move)
	if c.quiet {
		n.quietMove = c.move
	}
	depth := n.depth - 1
	if c.move == n.hashMove {
		depth += n.hashExtension
		child.doubleExtensions += count(n.hashExtension > 1)
	}

	score, scouted := infinity, false
	if w.isLate(n, c) {
		// Late move reduction: with good ordering, a late move is seldom the best.
		reduced := w.reducedDepth(n, c, child)
		n.reduction = depth - reduced
		score = -w.search(child, reduced, -n.alpha-1, -n.alpha, true)
		n.reduction = 0
		if w.Extensions && n.ply > 0 && score > n.alpha && reduced < depth {
			// The more it has gained, the deeper it is searched again.
			depth += count(score > n.best+w.DeeperResearchMargin) - count(score < n.best+w.ShallowerResearchMargin)
		}
		scouted = reduced >= depth
	}
	if score > n.alpha && !scouted && n.moveNumber > 1 && (w.PVS || !n.isPV) {
		// Principal variation search: it is cheaper to prove a move worse than to score it.
		score = -w.search(child, depth, -n.alpha-1, -n.alpha, !n.expectCut)
	}
	if n.moveNumber == 1 || n.isPV && score > n.alpha {
		score = -w.search(child, depth, -n.beta, -n.alpha, !n.isPV && !n.expectCut)
	}
	w.takeBack()
	return score
}

// conclude learns from a node whose moves have been searched, and returns its score.
func (w *worker) conclude(n *node) Score {
	f := n.frame
	switch {
	case w.stopped:
		return draw
	case n.moveNumber == 0 && f.excluded != board.NoMove:
		return n.alpha
	case n.moveNumber == 0 && f.pos.InCheck():
		return matedAt(f.ply)
	case n.moveNumber == 0:
		return draw
	}

	bound := Exact
	if n.best >= n.beta {
		bound = Lower
		f.cutoffs++
		// A cut-off teaches more if the evaluation did not foresee it, or if it is by a wide margin.
		surprise := count(f.eval != noScore && f.eval <= n.alpha) + count(n.best > n.beta+w.ClearCutoffMargin)
		w.learnCutoff(f, n.bestMove, n.depth+surprise)
		if f.ply > 0 {
			n.best = w.temper(n.best, n.beta, n.depth)
		}
	} else if n.bestMove == board.NoMove {
		bound = Upper
		w.learnFailLow(n)
	}

	// A search that left moves out says nothing about the position itself.
	if f.excluded != board.NoMove || f.ply == 0 && w.settled > 0 {
		return n.best
	}
	w.table.store(f.pos.Key(), newEntry(n.bestMove, n.best.closerBy(f.ply), n.rawEval, n.depth, bound, n.wasPV))
	wonMaterial := n.bestMove != board.NoMove && f.pos.IsNoisy(n.bestMove)
	if w.Correction && !f.pos.InCheck() && !wonMaterial && bound.improves(n.best, f.eval) {
		w.learnCorrection(f, n.best, n.depth)
	}
	return n.best
}
