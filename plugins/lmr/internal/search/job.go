package search

import (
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

// job is one search, which all workers share. Only the main worker changes it.
type job struct {
	game    *board.Game
	moves   []board.Move
	limits  Limits
	done    <-chan struct{}
	report  func(Progress)
	workers []*worker

	started    time.Time
	clockStart time.Time // later than started if the search pondered
	budget     budget
	// overdue is set when the search would have ended, had it not been pondering.
	overdue bool

	stop atomic.Bool
}

// pondering reports whether the opponent is still to move.
func (j *job) pondering() bool {
	select {
	case <-j.limits.PonderHit:
		j.limits.PonderHit, j.clockStart = nil, time.Now()
	default:
	}
	return j.limits.PonderHit != nil
}

// nodes counts all workers' nodes. Only the main worker may call it during the search.
func (j *job) nodes() int64 {
	total := j.workers[0].nodes
	for _, w := range j.workers[1:] {
		total += w.published.Load()
	}
	return total
}

// checkLimits stops the search in the middle of an iteration if it must end now.
func (j *job) checkLimits(main *worker) {
	if len(main.best) == 0 && main.nodes < firstIterationNodes {
		main.nextPoll = main.nodes + 1
		return
	}
	stop := !j.pondering() && j.outOfTime()
	select {
	case <-j.done:
		stop = true
	default:
	}
	if j.limits.Nodes > 0 {
		left := j.limits.Nodes - j.nodes()
		main.nextPoll = main.nodes + min(left, pollInterval)
		stop = stop || left <= 0
	}
	if stop {
		j.stop.Store(true)
	}
}

func (j *job) outOfTime() bool {
	elapsed := time.Since(j.clockStart)
	return j.overdue || j.limits.MoveTime > 0 && elapsed >= j.limits.MoveTime || j.limits.Clock != nil && elapsed >= j.budget.hard
}

// finishIteration reports an iteration's lines, and says whether it should be the last.
func (j *job) finishIteration(main *worker) bool {
	j.tell(main)
	best := &main.best[0]
	mateIn, isMate := best.score.MateIn()
	if main.rootDepth == j.limits.Depth || mateIn > 0 && mateIn <= j.limits.Mate {
		return true
	}
	if j.limits.Clock == nil {
		return false
	}

	// Time spent pondering counts toward the soft limit: that thinking is done.
	const pliesPerMateMove = 4 // twice the mate's length leaves room to find a shorter one
	const forcedMoveDepth = 4  // enough for a score and a reply to ponder on
	j.overdue = time.Since(j.started) >= j.budget.update(best, main.nodes, &main.Tuning) ||
		len(j.moves) == 1 && main.rootDepth >= forcedMoveDepth ||
		isMate && main.rootDepth >= pliesPerMateMove*(max(mateIn, -mateIn)+1)
	return j.overdue && !j.pondering()
}

// tell reports a worker's best lines.
func (j *job) tell(w *worker) {
	if j.report == nil || w.best[0].bound == noBound {
		return
	}
	progress := Progress{Nodes: j.nodes(), Time: time.Since(j.started), HashFull: w.table.fullness()}
	for i := range w.best {
		progress.Rank, progress.Line = i+1, w.best[i].line()
		j.report(progress)
	}
}
