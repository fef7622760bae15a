package search

import (
	"cmp"
	"math"
	"sync/atomic"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
)

// Limits say when a search ends. The zero value sets none.
type Limits struct {
	// Depth, Nodes and Mate (in moves) apply if they are positive, as does MoveTime.
	Depth, Mate int
	Nodes       int64
	MoveTime    time.Duration
	// Clock, if set, leaves the search to judge how long to think.
	Clock *Clock
	// PonderHit, if set, suspends the limits on time until it is closed.
	PonderHit <-chan struct{}
	// Moves, if any, are the only moves to consider.
	Moves []board.Move
}

// firstIterationNodes is what the first iteration may use whatever the limits, so that even a
// search that is stopped at once has looked at its move.
const firstIterationNodes = 2048

// longestHush is the most time for which a terse search reports nothing.
const longestHush = 25 * time.Millisecond

// job is one searcher's search, which all its workers share.
type job struct {
	game    *board.Game
	moves   []board.Move // those that are allowed
	limits  Limits
	done    <-chan struct{}
	report  func(Progress)
	workers []*worker
	started time.Time

	choices   []choice // in order of rank
	tableMen  int      // the most men with which the search probes the endgame tables
	tableHits atomic.Int64

	joint     *joint
	votes     bool  // the searcher has teammates, against whose lines its own will be weighed
	pollEvery int64 // nodes

	allowed time.Duration // the hard limit on time, whether from the clock or for the move
	hush    time.Duration // iterations that end sooner are not reported

	// Only the main worker uses these.
	budget budget
	untold bool // the last iteration was not reported

	// favourite is the main worker's best move so far.
	favourite atomic.Uint32
	// overdue is set when the search would have ended, had it not been pondering.
	overdue atomic.Bool
	stop    atomic.Bool
}

// planTime works out the limits on time.
func (j *job) planTime(o *Options) {
	const unlimited = time.Duration(math.MaxInt64)
	j.allowed = cmp.Or(max(j.limits.MoveTime, 0), unlimited)
	expected := j.allowed
	if j.limits.Clock != nil {
		j.budget = newBudget(*j.limits.Clock, &o.Tuning)
		j.allowed, expected = min(j.allowed, j.budget.hard), min(expected, j.budget.soft)
	}
	if o.Terse && expected != unlimited {
		j.hush = min(expected/2, longestHush)
	}
}

// nodes counts all workers' nodes. Only the main worker may call it during the search.
func (j *job) nodes() int64 {
	total := j.workers[0].nodes
	for _, w := range j.workers[1:] {
		total += w.published.Load()
	}
	return total
}

// mustStop reports whether the search must end now, in the middle of an iteration. Every worker
// asks, since on a crowded machine any one of them may be kept waiting for long.
func (j *job) mustStop() bool {
	if j.stop.Load() || j.joint.over.Load() || isClosed(j.done) {
		return true
	}
	if elapsed, running := j.joint.clock(j.limits.PonderHit); running && (elapsed >= j.allowed || j.overdue.Load()) {
		j.joint.over.Store(true)
		return true
	}
	return false
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

// finishIteration reports an iteration's lines, and says whether it should be the last.
func (j *job) finishIteration(main *worker) bool {
	if j.untold = time.Since(j.started) < j.hush; !j.untold {
		j.tell(main)
	}
	best := &main.best[0]
	mateIn, isMate := best.score.MateIn()
	if main.rootDepth == j.limits.Depth || mateIn > 0 && mateIn <= j.limits.Mate {
		return true
	}
	if j.limits.Clock == nil {
		return false
	}

	// Every member follows its budget, so that any can take over the keeping of time.
	soft := j.budget.update(best, main.nodes, &main.Tuning)
	if j.joint.timekeeper() != j {
		return false
	}
	if j.joint.disputes(best.move) {
		soft = percent(soft, main.SplitTime)
	}

	// Time spent pondering counts toward the soft limit: that thinking is done.
	const pliesPerMateMove = 4 // twice the mate's length leaves room to find a shorter one
	const forcedMoveDepth = 4  // enough for a score and a reply to ponder on
	j.overdue.Store(time.Since(j.joint.started) >= soft ||
		len(j.choices) == 1 && main.rootDepth >= forcedMoveDepth ||
		isMate && main.rootDepth >= pliesPerMateMove*(max(mateIn, -mateIn)+1))
	return j.overdue.Load() && j.mustStop()
}

// tell reports a worker's best lines.
func (j *job) tell(w *worker) {
	if j.report == nil || w.best[0].bound == noBound {
		return
	}
	progress := Progress{Nodes: j.nodes(), Time: time.Since(j.started), HashFull: w.table.fullness(), TableHits: j.tableHits.Load()}
	for i := range w.best {
		progress.Rank, progress.Line = i+1, w.best[i].line()
		j.report(progress)
	}
}
