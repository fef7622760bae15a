package search

import (
	"sync/atomic"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/lmr/internal/cpucache"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

const (
	// framesBeforeRoot lets any node look at its ancestors without asking whether they exist.
	framesBeforeRoot = 4
	// framesAfterLeaf does the same for its descendants.
	framesAfterLeaf = 3
	// pollInterval is the number of nodes between looks at the clock: about a quarter of a millisecond.
	pollInterval = 512
	// maxTried is how many of a node's failed moves are remembered for a penalty.
	maxTried = 32
)

// worker is one thread's search. Only the hash table and the job are shared with others.
type worker struct {
	Options
	table table
	job   *job
	main  bool // the main worker counts the nodes, judges when to end, and reports

	nodes     int64
	nextPoll  int64
	stopped   bool
	selDepth  int
	rootDepth int
	tableMen  int // the job's
	// nullFromPly forbids null moves nearer the root, while one is being verified.
	nullFromPly int

	// roots are the moves to choose from. The first settled of them already have their lines in
	// this iteration.
	roots   []rootMove
	settled int
	// best is the latest set of lines that can be trusted, best first.
	best []rootMove

	// keys holds the positions of the game that could recur, then those of the current line.
	keys      [board.FiftyMoveLimit + maxPly + 1]uint64
	frames    [framesBeforeRoot + maxPly + framesAfterLeaf]frame
	evaluator nnue.Stack

	*experience

	// published is nodes, as of the last poll, for other workers to read.
	published atomic.Int64
}

// experience is what a worker has learned from its searches. It fits on one huge page.
type experience struct {
	history     history
	corrections corrections
}

func newWorker(main bool) *worker {
	return &worker{main: main, experience: &cpucache.Make[experience](1)[0]}
}

// frame is the state of one ply of the current line.
type frame struct {
	pos board.Position
	ply int
	// reversible counts the plies since a capture, a pawn move, a null move or the known start.
	reversible int
	eval       Score // noScore in check
	doubt      Score // how far eval was corrected, either way

	played    pieceSquare // the move being searched
	quietMove board.Move  // the same, if it is a quiet move of the main search
	excluded  board.Move  // the move that a singular search leaves out
	killer    board.Move  // the last quiet move to cause a cut-off at this ply

	reduction        int  // of the move being searched, in plies
	cutoffs          int  // how many recent nodes at this ply were cut off
	doubleExtensions int  // in the line so far
	probed           bool // the endgame tables have been asked, and left something to search

	threats    threats
	after      [len(continuationPlies)]*followUps
	withPawns  *followUps
	triedCount int
	tried      [maxTried]board.Move
	pv         variation
	picker     picker
}

// variation is a line of play.
type variation struct {
	length int
	moves  [maxPly]board.Move
}

func (v *variation) set(first board.Move, rest *variation) {
	v.moves[0] = first
	v.length = 1 + copy(v.moves[1:], rest.moves[:rest.length])
}

func (w *worker) frame(ply int) *frame { return &w.frames[framesBeforeRoot+ply] }

// prepare sets the worker at the root of a job.
func (w *worker) prepare(j *job, options *Options) {
	w.Options, w.job, w.table, w.tableMen = *options, j, j.joint.table, j.tableMen
	w.nodes, w.nextPoll, w.stopped, w.nullFromPly = 0, 0, false, 0
	for i := range w.frames {
		f := &w.frames[i]
		f.ply, f.eval, f.played = i-framesBeforeRoot, noScore, noPieceSquare
		f.killer, f.cutoffs, f.reduction = board.NoMove, 0, 0
	}

	root, earlier := w.frame(0), j.game.EarlierKeys()
	root.pos, root.reversible = *j.game.Position(), min(len(earlier), board.FiftyMoveLimit)
	copy(w.keys[board.FiftyMoveLimit-root.reversible:], earlier[len(earlier)-root.reversible:])
	w.keys[board.FiftyMoveLimit] = root.pos.Key()
	w.evaluator.Reset(w.network(), &root.pos)

	w.history.fade(w.HistoryKept)
	w.roots = w.roots[:0]
	for _, c := range j.choices {
		w.roots = append(w.roots, rootMove{choice: c, pv: variation{length: 1, moves: [maxPly]board.Move{c.move}}})
	}
}

// play makes a move and returns the frame that it leads to. The caller ends with takeBack.
func (w *worker) play(f *frame, m board.Move) *frame {
	w.table.prefetch(f.pos.KeyAfter(m))
	w.nodes++
	f.played, f.quietMove = pieceSquareOf(&f.pos, m), board.NoMove

	child := w.frame(f.ply + 1)
	child.pos = f.pos
	child.pos.Play(m)
	w.prefetchCorrections(child)
	w.evaluator.Push(&child.pos) // while the prefetches are under way
	child.reversible = min(f.reversible+1, child.pos.HalfmoveClock())
	child.doubleExtensions = f.doubleExtensions
	w.keys[board.FiftyMoveLimit+child.ply] = child.pos.Key()
	return child
}

func (w *worker) takeBack() { w.evaluator.Pop() }

// pass makes a null move, which needs no taking back.
func (w *worker) pass(f *frame) *frame {
	f.played, f.quietMove = noPieceSquare, board.NoMove
	child := w.frame(f.ply + 1)
	child.pos = f.pos
	child.pos.PlayNull()
	w.table.prefetch(child.pos.Key())
	child.reversible, child.doubleExtensions = 0, f.doubleExtensions
	w.keys[board.FiftyMoveLimit+child.ply] = child.pos.Key()
	return child
}

// enter begins a node below the root, and returns its score if no search is needed.
func (w *worker) enter(f *frame) (score Score, done bool) {
	f.pv.length = 0
	w.selDepth = max(w.selDepth, f.ply)
	if w.nodes >= w.nextPoll {
		w.poll()
	}
	if w.stopped || w.isDraw(f) {
		return draw, true
	}
	if f.ply >= maxPly-1 {
		return w.rawEval(&f.pos), true
	}
	return 0, false
}

// isDraw reports whether the rules draw a node. One repetition within the search counts, since
// the side that chose it can choose it again.
func (w *worker) isDraw(f *frame) bool {
	p := &f.pos
	if p.HalfmoveClock() >= board.FiftyMoveLimit {
		return !p.InCheck() || p.HasLegalMove()
	}
	const shortestCycle = 4
	seen := false
	for back := shortestCycle; back <= f.reversible; back += 2 {
		if w.keys[board.FiftyMoveLimit+f.ply-back] == p.Key() {
			if seen || back < f.ply {
				return true
			}
			seen = true
		}
	}
	return p.InsufficientMaterial()
}

// poll publishes the worker's progress and finds out whether it should stop.
func (w *worker) poll() {
	w.published.Store(w.nodes)
	if w.main && len(w.best) == 0 && w.nodes < firstIterationNodes {
		w.nextPoll = w.nodes + 1
		return
	}
	w.nextPoll = w.nodes + w.job.pollEvery
	w.stopped = w.job.mustStop()
	if limit := w.job.limits.Nodes; w.main && limit > 0 {
		left := limit - w.job.nodes()
		w.nextPoll = min(w.nextPoll, w.nodes+left)
		w.stopped = w.stopped || left <= 0
	}
}
