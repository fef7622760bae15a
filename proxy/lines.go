package proxy

import (
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// line is what a member last said about one move.
type line struct {
	move engine.Move
	rank int // its place under MultiPV, from 1
	info engine.Info
}

// lines is a member's progress in one round, in memory that does not grow with its output.
type lines struct {
	known []line      // one for each move; a line's score is exact, or nil
	best  engine.Move // the move of the latest first line
	depth int         // that line's depth
	floor int         // lines below this depth repeat an earlier turn

	score         *engine.Score // the latest of any kind, for a move without its own
	nodes, tbHits int64
	earlierNodes  int64 // in earlier turns
	hashFull      int
}

// add takes in a report, and returns the rank of its line, or 0 if it has no usable one.
func (l *lines) add(info engine.Info, root *root) (rank int) {
	l.nodes, l.tbHits = max(l.nodes, info.Nodes), max(l.tbHits, info.TBHits)
	l.hashFull = max(l.hashFull, info.HashFull)
	rank = max(info.MultiPV, 1)
	if info.Score != nil && rank == 1 {
		l.score = info.Score
	}
	if len(info.PV) == 0 || info.Depth < l.floor {
		return 0
	}
	move, legal := root.read(info.PV[0])
	if !legal || !root.allows(move) {
		return 0
	}
	if rank == 1 {
		l.best, l.depth = move, info.Depth
	}
	if info.Score == nil || info.Score.Bound != engine.Exact {
		info.Score, info.WDL = nil, nil
	}
	info.Text = ""

	switch i := l.index(move); {
	case i < 0 && len(l.known) < board.MaxMoves:
		l.known = append(l.known, line{move, rank, info})
	case i >= 0 && (info.Score != nil || l.known[i].info.Score == nil):
		l.known[i] = line{move, rank, info}
	}
	return rank
}

// resumed returns a copy for a later turn on the same position to go on from.
func (l *lines) resumed() lines {
	next := *l
	next.known, next.floor = slices.Clone(l.known), l.depth
	next.nodes, next.earlierNodes = 0, l.earlierNodes+l.nodes
	return next
}

func (l *lines) index(move engine.Move) int {
	return slices.IndexFunc(l.known, func(known line) bool { return known.move == move })
}

// about returns the line for a move, which is just the move if the member never showed one.
func (l *lines) about(move engine.Move) engine.Info {
	if i := l.index(move); i >= 0 {
		return l.known[i].info
	}
	return engine.Info{PV: []engine.Move{move}}
}

// ranked returns the scored lines: the deepest first, and at one depth in the member's order.
func (l *lines) ranked() []line {
	ranked := slices.DeleteFunc(slices.Clone(l.known), func(known line) bool { return known.info.Score == nil })
	slices.SortStableFunc(ranked, func(a, b line) int {
		if a.info.Depth != b.info.Depth {
			return b.info.Depth - a.info.Depth
		}
		return a.rank - b.rank
	})
	return ranked
}
