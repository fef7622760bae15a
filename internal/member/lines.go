package member

import (
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// Line is what an engine last said about one move. Its score is exact, or nil.
type Line struct {
	Move engine.Move
	// Reply is the answer to it in the latest line that went so far, or NoMove.
	Reply engine.Move
	engine.Info
}

// Lines is what an engine has found in one position, in memory that does not grow with its output.
// A copy is not changed by later reports.
type Lines struct {
	// Best is the move of the latest first line, and Depth is that line's depth.
	Best  engine.Move
	Depth int
	// Score is the latest of any kind for the position, or nil if the engine has given none.
	Score *engine.Score
	// Exact is the latest report that gave the position an exact score. A later bound does not undo it.
	Exact engine.Info
	// Strayed says that the engine has led with a legal move that is not among the searchmoves.
	Strayed bool
	// Nodes includes those of the earlier searches that this one went on from.
	Nodes, TBHits int64
	HashFull      int

	known        []Line             // one for each move
	likely       []engine.MoveShare // likewise
	floor        int                // lines below this depth repeat an earlier search
	earlierNodes int64
}

// Add takes in a report, and returns the rank of its line, or 0 if it has no usable one. Referee may be nil.
func (l *Lines) Add(info engine.Info, referee Referee) (rank int) {
	l.Nodes, l.TBHits = max(l.Nodes, l.earlierNodes+info.Nodes), max(l.TBHits, info.TBHits)
	l.HashFull = max(l.HashFull, info.HashFull)
	for _, likely := range info.Likely {
		l.addShare(likely, referee)
	}
	rank = max(info.MultiPV, 1)
	if info.Score != nil && rank == 1 {
		l.Score = info.Score
	}
	if info.Score == nil || info.Score.Bound != engine.Exact {
		info.Score, info.WDL = nil, nil
	}
	info.MultiPV, info.Text, info.Likely = rank, "", nil
	move, admitted := engine.NoMove, true
	if len(info.PV) > 0 {
		move = info.PV[0]
	}
	if move != engine.NoMove && referee != nil {
		move, admitted = referee.Admit(move)
		l.Strayed = l.Strayed || rank == 1 && !admitted && move != engine.NoMove
	}
	if !admitted || info.Depth < l.floor {
		return 0
	}
	if rank == 1 && info.Score != nil {
		l.Exact = info
	}
	if move == engine.NoMove {
		return 0
	}
	if rank == 1 {
		l.Best, l.Depth = move, info.Depth
	}
	l.keep(move, info)
	return rank
}

// keep files a line under its move. One without a score does not replace one that has.
func (l *Lines) keep(move engine.Move, info engine.Info) {
	line := l.About(move)
	if info.Score != nil || line.Score == nil {
		line.Info = info
	}
	if len(info.PV) > 1 {
		line.Reply = info.PV[1]
	}
	if i := l.index(move); i >= 0 {
		l.known = slices.Clone(l.known)
		l.known[i] = line
	} else if len(l.known) < board.MaxMoves {
		l.known = append(slices.Clip(l.known), line)
	}
}

func (l Lines) resumed() Lines {
	l.floor, l.earlierNodes, l.Strayed = l.Depth, l.Nodes, false
	return l
}

func (l Lines) index(move engine.Move) int {
	return slices.IndexFunc(l.known, func(known Line) bool { return known.Move == move })
}

// About returns the line for a move, which is just the move if the engine never showed one.
func (l Lines) About(move engine.Move) Line {
	if i := l.index(move); i >= 0 {
		return l.known[i]
	}
	return Line{Move: move, Info: engine.Info{PV: []engine.Move{move}}}
}

// Ranked returns the lines that have a score: the deepest first, and at one depth in the engine's order.
func (l Lines) Ranked() []Line {
	ranked := slices.DeleteFunc(slices.Clone(l.known), func(known Line) bool { return known.Score == nil })
	slices.SortStableFunc(ranked, func(a, b Line) int {
		if a.Depth != b.Depth {
			return b.Depth - a.Depth
		}
		return a.MultiPV - b.MultiPV
	})
	return ranked
}
