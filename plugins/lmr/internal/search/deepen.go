package search

import (
	"cmp"
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
)

// rootMove is a move to choose from, with the last line in which it raised alpha.
type rootMove struct {
	choice
	pv              variation
	score           Score
	bound           Bound // noBound until it has such a line
	depth, selDepth int
	nodes           int64 // spent on it in the whole search
}

// deepen searches one ply deeper at a time. Each iteration orders the moves for the next, and
// leaves a move to play whenever time runs out.
func (w *worker) deepen() {
	lines := min(w.MultiPV, len(w.roots))
	for w.rootDepth = 1; w.rootDepth <= MaxDepth; w.rootDepth++ {
		for w.settled = 0; w.settled < lines; w.settled++ {
			w.selDepth = 0
			if w.aspire(); w.stopped {
				w.salvage(lines)
				return
			}
		}
		slices.SortStableFunc(w.roots[:lines], func(a, b rootMove) int {
			return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(b.score, a.score))
		})
		w.best = append(w.best[:0], w.roots[:lines]...)
		if w.main && w.job.finishIteration(w) {
			return
		}
	}
}

// salvage keeps what an unfinished iteration found. A set of lines must share a depth, and a
// loss is proved only when every move has been tried, so those are left as they were.
func (w *worker) salvage(lines int) {
	found := w.roots[0]
	if len(w.best) > 0 && (lines > 1 || found.score.isLoss()) {
		return
	}
	if w.job.votes && found.bound == Lower {
		// A vote needs an exact score. The last iteration's move has one. A move that has just
		// overtaken it has only a bound, which is entered at the depth that was completed.
		if found.move == w.best[0].move {
			return
		}
		found.bound, found.depth = Exact, w.best[0].depth
	}
	w.best = append(w.best[:0], found)
}

// aspire finds the best of the unsettled root moves and its exact score. It guesses a narrow
// window round the last score, which cuts off more, and widens it until the score falls inside.
func (w *worker) aspire() {
	alpha, beta, margin := -infinity, infinity, w.AspirationWindow
	if guess := w.roots[w.settled].score; w.rootDepth >= w.AspirationDepth && !guess.isDecisive() {
		alpha, beta = max(guess-margin, -infinity), min(guess+margin, infinity)
	}
	for depth := w.rootDepth; ; margin += margin / 2 {
		score := w.search(w.frame(0), depth, alpha, beta, false)
		switch {
		case w.stopped:
			return
		case score <= alpha:
			alpha, beta, depth = max(score-margin, -infinity), (alpha+beta)/2+1, w.rootDepth
		case score >= beta:
			beta = min(score+margin, infinity)
			// A move that keeps failing high is good enough to confirm at less depth.
			const mostPliesSaved = 3
			depth -= count(w.Extensions && !score.isDecisive() && depth > max(w.rootDepth-mostPliesSaved, 1))
		default:
			return
		}
	}
}

// findRoot returns a move's index among the root moves, or -1 if it is settled, outranked or not allowed.
func (w *worker) findRoot(m board.Move) int {
	for i := w.settled; i < len(w.roots) && w.roots[i].rank == w.roots[w.settled].rank; i++ {
		if w.roots[i].move == m {
			return i
		}
	}
	return -1
}

// recordRoot notes a root move's result. One that raised alpha goes before the other unsettled.
func (w *worker) recordRoot(n *node, m board.Move, score Score, nodes int64) {
	i := w.findRoot(m)
	w.roots[i].nodes += nodes
	if score <= n.alpha {
		return
	}
	r := w.roots[i]
	r.score, r.bound, r.depth, r.selDepth = score, Exact, w.rootDepth, w.selDepth
	if score >= n.beta {
		r.bound = Lower // which comes with no line, so the old one stays
	} else {
		r.pv.set(m, &w.frame(1).pv)
	}
	copy(w.roots[w.settled+1:], w.roots[w.settled:i])
	w.roots[w.settled] = r
	if w.main && w.settled == 0 {
		w.job.favourite.Store(uint32(m))
	}
}
