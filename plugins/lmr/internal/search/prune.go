package search

import "github.com/quorum/quorum/internal/chess/board"

// pruneNode returns a score for a node whose outcome is too likely to be worth a full search.
func (w *worker) pruneNode(n *node) (score Score, pruned bool) {
	if !w.NodePruning || n.isPV || n.pos.InCheck() || n.beta.isDecisive() {
		return 0, false
	}
	estimate := n.eval
	if stored := n.hashed.score(n.ply); n.hashed.bound().improves(stored, estimate) && !stored.isDecisive() {
		estimate = stored
	}

	// Reverse futility: a lead this large is seldom lost in the few plies that remain.
	if n.depth <= w.ReverseFutilityDepth && w.isSafeLead(n, estimate-n.beta) {
		return (estimate + n.beta) / 2, true
	}

	// Razoring: this far behind, only a capture can help.
	if n.depth <= w.RazorDepth && estimate+w.RazorMargin*Score(n.depth) < n.alpha {
		if score := w.quiesce(n.frame, n.alpha, n.beta); score <= n.alpha || w.stopped {
			return score, true
		}
	}

	if estimate >= n.beta && w.mayPass(n) {
		if score := w.tryNullMove(n, estimate); score >= n.beta || w.stopped {
			return score, true
		}
	}
	if n.depth >= w.ProbCutDepth {
		return w.tryProbCut(n)
	}
	return 0, false
}

// temper moves the score of a cut-off towards beta. The shallower its search, the less of the
// excess is likely to be real.
func (w *worker) temper(score, beta Score, depth int) Score {
	if !w.NodePruning || score.isDecisive() || beta.isDecisive() {
		return score
	}
	return score - Score(divide(int(score-beta), depth+1))
}

// isSafeLead reports whether a lead over beta is likely to last. It must be greater where the
// evaluation is in doubt, or a piece is about to be taken.
func (w *worker) isSafeLead(n *node, lead Score) bool {
	// An improving side needs a ply's margin less, or half that at the last ply.
	halfPlies := Score(2*n.depth - count(n.improving) - count(n.improving && n.depth > 1))
	margin := w.ReverseFutilityBase + w.ReverseFutilityMargin*halfPlies/2 + w.DoubtMargin*n.doubt/100
	if lead < max(margin, 0) {
		return false
	}
	if lead >= margin+w.ThreatMargin {
		return true
	}
	n.threats.find(w.evaluator.Inputs(), n.pos.SideToMove().Other())
	return !n.threats.winAPiece(&n.pos)
}

// mayPass reports whether a null move is worth trying. With only pawns, zugzwang is too common.
func (w *worker) mayPass(n *node) bool {
	p := &n.pos
	return n.depth >= w.NullDepth && n.ply >= w.nullFromPly && w.frame(n.ply-1).played != noPieceSquare &&
		p.ByColor(p.SideToMove())&^(p.ByType(board.Pawn)|p.ByType(board.King)) != 0
}

// tryNullMove passes the turn: if even that holds beta, some move nearly always does.
func (w *worker) tryNullMove(n *node, estimate Score) Score {
	lead := min(divide(estimate-n.beta, w.NullEvalDivisor), w.NullEvalPlies)
	depth := n.depth - w.NullReduction - divide(n.depth, w.NullDepthDivisor) - lead
	score := -w.search(w.pass(n.frame), depth, -n.beta, -n.alpha, !n.expectCut)
	if score.isWin() {
		score = n.beta // a mate after passing is no mate
	}
	if score < n.beta || n.depth < w.NullVerifyDepth || w.nullFromPly > 0 {
		return score
	}

	// A deep cut-off is verified without null moves, so that zugzwang is found in the end.
	w.nullFromPly = n.ply + max(depth, 1)
	verified := w.search(n.frame, depth, n.alpha, n.beta, false)
	w.nullFromPly = 0
	return min(score, verified)
}

// tryProbCut looks for a capture that beats beta by a wide margin in a shallow search, and so
// would very likely beat beta in a deep one.
func (w *worker) tryProbCut(n *node) (score Score, pruned bool) {
	f, beta, depth := n.frame, n.beta+w.ProbCutMargin, n.depth-w.ProbCutReduction
	if beta.isDecisive() || n.hashed.depth() > depth && n.hashed.score(n.ply) < beta {
		return 0, false
	}
	f.picker.start(board.NoMove, board.NoMove, true)
	for m := w.nextMove(f); m != board.NoMove && f.picker.stage == tryGoodNoisy; m = w.nextMove(f) {
		if !seeIsAtLeast(&f.pos, m, beta-f.eval) {
			continue
		}
		child := w.play(f, m)
		if score = -w.quiesce(child, -beta, -beta+1); score >= beta {
			score = -w.search(child, depth, -beta, -beta+1, !n.expectCut)
		}
		w.takeBack()
		if w.stopped {
			return draw, true
		}
		if score >= beta {
			w.table.store(f.pos.Key(), newEntry(m, score.closerBy(n.ply), n.rawEval, depth+1, Lower, n.wasPV))
			return score, true
		}
	}
	return 0, false
}

// pruneMove reports whether a move is too unpromising to search. The node already has a move
// that avoids mate.
func (w *worker) pruneMove(n *node, c candidate) bool {
	// Late move pruning: near the leaves, only the first few quiet moves are worth a look.
	worthALook := (w.LateMoveCount + w.LateMoveGrowth*n.depth*n.depth/100) >> count(!n.improving)
	if n.moveNumber >= worthALook+count(c.quiet)*divide(c.history, w.HistoryPerLateMove) {
		n.picker.skipQuiet = true
	}
	if !c.quiet {
		return w.pruneCapture(n, c.move)
	}

	// History pruning: this move has failed nearly everywhere else.
	if n.depth <= w.HistoryPruningDepth && c.history < -w.HistoryPruningMargin*n.depth {
		return true
	}

	depth := max(n.depth-1-baseReduction(n.depth, n.moveNumber)/onePly+divide(c.history, w.HistoryPerPly), 0)
	gain := w.FutilityBase + w.FutilityMargin*Score(depth) + Score(divide(c.history, w.HistoryPerCentipawn))
	if depth <= w.FutilityDepth && n.isFutile(c.move, gain) {
		n.picker.skipQuiet = true
		return true
	}
	return n.threats.all.Has(c.move.To()) && !seeIsAtLeast(&n.pos, c.move, -w.QuietExchangeMargin*Score(depth*depth))
}

// pruneCapture reports whether a capture is futile, or loses more than the plies that remain will
// win back. Its victim counts only if it loses nothing.
func (w *worker) pruneCapture(n *node, m board.Move) bool {
	losing, gain := n.picker.stage == tryLosingNoisy, w.CaptureFutilityMargin*Score(n.depth)
	if !losing {
		gain += w.CaptureFutilityBase + materialGain(&n.pos, m)*w.CaptureWorth/100
	}
	return n.depth <= w.CaptureFutilityDepth && n.isFutile(m, gain) ||
		losing && !seeIsAtLeast(&n.pos, m, -w.NoisyExchangeMargin*Score(n.depth))
}

// isFutile reports whether a move that gains this much still falls short of alpha. A direct
// check might gain any amount.
func (n *node) isFutile(m board.Move, gain Score) bool {
	return !n.pos.InCheck() && n.eval+gain <= n.alpha &&
		!checkingSquares(&n.pos)[n.pos.PieceAt(m.From()).Type()&7].Has(m.To())
}
