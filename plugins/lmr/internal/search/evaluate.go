package search

import "github.com/quorum/quorum/internal/chess/board"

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
	f.eval, f.doubt = raw, 0
	if w.Correction {
		// A lead fades as the fifty-move rule draws near, which urges progress.
		faded := divide(int(raw)*(w.FadePlies-min(f.pos.HalfmoveClock(), board.FiftyMoveLimit)), w.FadePlies)
		correction := w.correction(f)
		f.eval, f.doubt = Score(faded)+correction, max(correction, -correction)
	}
	return raw
}

// keepEval stores the evaluation of a new position, for when it is cut off before any search.
func (w *worker) keepEval(f *frame, hashed entry, raw Score) {
	if hashed == missing && raw != noScore {
		w.table.store(f.pos.Key(), newEntry(board.NoMove, noScore, raw, 0, noBound, false))
	}
}

func (w *worker) rawEval(p *board.Position) Score {
	if score, ok := w.chase(p); ok {
		return score
	}
	score := Score(w.evaluator.Evaluate(p.SideToMove()))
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

// isImproving reports whether the mover stands better than at its last turn out of check.
func (w *worker) isImproving(f *frame) bool {
	earlier := w.frame(f.ply - 2).eval
	if earlier == noScore {
		earlier = w.frame(f.ply - 4).eval
	}
	return f.eval > earlier
}
