package search

import (
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/syzygy"
)

// choice is a move at the root, with what the endgame tables say of it.
type choice struct {
	move board.Move
	// rank is lower for a move that the tables prefer. The search chooses only within a rank.
	rank   int
	proved bool
	result syzygy.WDL
}

// rankMoves sets the moves to choose from. In a position that the tables cover, they are the best
// that it takes to fill the lines.
func (j *job) rankMoves(o *Options) {
	j.tableMen = min(o.Tables.MaxPieces(), o.ProbeLimit)
	covered := j.game.Position().Occupied().Count() <= j.tableMen
	left, sure := slices.Clone(j.moves), true
	for covered && len(left) > 0 && (len(j.choices) < o.MultiPV || j.limits.Mate > 0) {
		proof, ok := o.Tables.Best(j.game, left)
		if !ok {
			break
		}
		rank := len(j.choices)
		if j.limits.Mate > 0 {
			rank = -int(proof.Result) // The quickest capture need not lead to the quickest mate.
		}
		for _, m := range proof.Moves {
			j.choices = append(j.choices, choice{move: m, rank: rank, proved: true, result: proof.Result})
		}
		left = slices.DeleteFunc(left, func(m board.Move) bool { return slices.Contains(proof.Moves, m) })
		sure = sure && !proof.Unsure
	}

	if len(j.choices) == 0 {
		for _, m := range j.moves {
			j.choices = append(j.choices, choice{move: m})
		}
		return
	}
	j.tableHits.Add(int64(len(j.moves)))
	if sure {
		// Any choice will do, and probes would only hide which of them sets the hardest problems.
		j.tableMen = 0
	}
}

// tableScore returns a result as a score at a ply. A win is a lower bound, since a mate may be found.
func tableScore(result syzygy.WDL, ply int) (Score, Bound) {
	switch result {
	case syzygy.Win:
		return tableWin - Score(ply), Lower
	case syzygy.Loss:
		return -tableWin + Score(ply), Upper
	default:
		return draw, Exact
	}
}

// mayProbe reports whether the tables could hold a node. They assume a fifty-move count of zero.
func (w *worker) mayProbe(f *frame, depth int) bool {
	men := f.pos.Occupied().Count()
	return (men < w.tableMen || men == w.tableMen && depth >= w.ProbeDepth) && f.pos.HalfmoveClock() == 0 &&
		f.ply > 0 && f.excluded == board.NoMove && !f.probed
}

// searchEnding is search for a node that the tables may hold.
func (w *worker) searchEnding(f *frame, depth int, alpha, beta Score, expectCut bool) Score {
	result, found := w.Tables.WDL(&f.pos)
	known, bound := tableScore(result, f.ply)
	if found {
		w.job.tableHits.Add(1)
	}
	if !found || !bound.proves(known, alpha, beta) {
		f.probed = true
		searched := w.search(f, depth, alpha, beta, expectCut)
		f.probed = false
		if !found || w.stopped || !bound.improves(known, searched) {
			return searched
		}
		f.pv.length = 0
	}
	w.table.store(f.pos.Key(), newEntry(board.NoMove, known.closerBy(f.ply), noScore, min(depth+overwriteSlack, maxPly-1), bound, false))
	return known
}
