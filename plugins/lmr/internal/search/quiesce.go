package search

import "github.com/quorum/quorum/internal/chess/board"

// quiesce searches captures, promotions and escapes from check until the position is quiet
// enough for its evaluation to be believed.
func (w *worker) quiesce(f *frame, alpha, beta Score) Score {
	if score, done := w.enter(f); done {
		return score
	}
	isPV, inCheck := beta-alpha > 1, f.pos.InCheck()
	hashed := w.table.probe(f.pos.Key())
	if !isPV && w.hashSettles(f, hashed, alpha, beta) {
		return hashed.score(f.ply)
	}

	// Standing pat: out of check, the mover need not capture at all.
	rawEval, best := w.evaluate(f, hashed), matedAt(f.ply)
	if inCheck {
		w.prepareOrdering(f)
	} else {
		best = f.eval
		if stored := hashed.score(f.ply); w.HashCutoffs && hashed.bound().improves(stored, best) && !stored.isDecisive() {
			best = stored
		}
	}
	if best >= beta {
		w.keepEval(f, hashed, rawEval)
		return w.temper(best, beta, 1)
	}

	best, bestMove := w.searchNoisy(f, hashed.move(), best, max(alpha, best), beta)
	if w.stopped {
		return draw
	}
	bound := Upper
	if best >= beta {
		bound = Lower
	}
	w.table.store(f.pos.Key(), newEntry(bestMove, best.closerBy(f.ply), rawEval, 0, bound, hashed.wasPV()))
	return best
}

// searchNoisy is quiescence's loop over moves. It starts from the score of standing pat.
func (w *worker) searchNoisy(f *frame, hashMove board.Move, best, alpha, beta Score) (Score, board.Move) {
	inCheck, bestMove, tried := f.pos.InCheck(), board.NoMove, 0
	if hashMove != board.NoMove && (!inCheck && !f.pos.IsNoisy(hashMove) || !f.pos.IsLegal(hashMove)) {
		hashMove = board.NoMove
	}
	f.picker.start(hashMove, board.NoMove, !inCheck)

	for m := w.nextMove(f); m != board.NoMove; m = w.nextMove(f) {
		if w.MovePruning && !best.isLoss() {
			// Mate is ruled out, so quiet escapes and losing captures can go.
			if f.picker.stage > tryGoodNoisy {
				break
			}
			// Recaptures and promotions aside, only the first few are tried, if their victims could be enough.
			if !inCheck && !m.IsPromotion() && m.To() != w.frame(f.ply-1).played.square() {
				if tried++; tried > w.QuiescenceMoves {
					break
				}
				if hope := f.eval + w.QuiescenceMargin + materialGain(&f.pos, m)*w.CaptureWorth/100; hope <= alpha {
					best = max(best, hope)
					continue
				}
			}
			// Futility: a capture that wins nothing will not make up this much ground.
			if hope := f.eval + w.QuiescenceMargin; !inCheck && hope <= alpha && !seeIsAtLeast(&f.pos, m, 1) {
				best = max(best, hope)
				continue
			}
		}
		score := -w.quiesce(w.play(f, m), -beta, -alpha)
		w.takeBack()
		best = max(best, score)
		if score > alpha {
			alpha, bestMove = score, m
		}
		if score >= beta || w.stopped {
			break
		}
		if w.MovePruning && !best.isLoss() {
			f.picker.skipQuiet = true
		}
	}
	return best, bestMove
}
