package tree

import (
	"cmp"
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
)

// followLimit is how many positions one question may visit. It keeps the cost of a step flat
// where pieces shuffle and most lines repeat. Beyond it a position is worth what its judge said.
const followLimit = 1000

// Branch is an edge with its value on one path.
type Branch struct {
	Edge
	// Known is false for a move that has no value yet.
	Known bool
	Value Value
	// Line is best play from the move on, and Ending says how that ends.
	Line   []board.Move
	Ending Ending
	// Exact says that the move itself leads to the ending, so there is nothing to search.
	Exact bool

	followed, proven bool
}

// Branches returns the moves of a position that is reached from the root, best first.
func (t *Tree) Branches(root, at *Path) []Branch {
	branches := t.Glance(root, at)
	for i := range branches {
		(&walk{tree: t, root: root, left: followLimit}).follow(at, &branches[i])
	}
	// Of the moves that win by the tables, only some make progress.
	if proof, proven := t.Tables.Best(at.Game(), nil); proven {
		for i, b := range branches {
			branches[i].proven = slices.Contains(proof.Moves, b.Move)
		}
	}
	slices.SortStableFunc(branches, bestFirst)
	return branches
}

// Glance is like Branches, but takes the values stored one ply on and follows no line.
func (t *Tree) Glance(root, at *Path) []Branch {
	node := t.Node(at)
	branches := make([]Branch, len(node.Edges))
	for i, edge := range node.Edges {
		b, next := &branches[i], at.After(edge.Move)
		b.Edge, b.Line = edge, []board.Move{edge.Move}
		if value, ending := t.End(root, next); ending != Ongoing {
			b.Known, b.Value, b.Ending, b.Exact, b.followed = true, value.Up(), ending, true, true
		} else if child := t.Node(next); child.Searched() {
			b.Known, b.Value = true, child.Value.Up()
			b.heed(child)
		} else if b.followed = true; edge.Verdict != nil && (len(edge.Verdict.Moves) > 0 || len(edge.Proposals) > 0) {
			b.Known, b.Value = true, edge.Verdict.Value
			b.extend(node)
		}
	}
	slices.SortStableFunc(branches, bestFirst)
	return branches
}

// BackUp renews a position's stored value from those after it.
func (t *Tree) BackUp(at *Path) {
	bare := at.Bare()
	if best, known := (&walk{tree: t, root: bare, left: followLimit, brief: true}).best(bare); known && t.Node(at).Value != best.Value {
		t.Edit(at).Value = best.Value
	}
}

func bestFirst(a, b Branch) int {
	first := func(a, b bool) int {
		switch {
		case a == b:
			return 0
		case a:
			return -1
		default:
			return 1
		}
	}
	verdict := func(b Branch) Value {
		if b.Verdict == nil {
			return -mate
		}
		return b.Verdict.Value
	}
	return cmp.Or(first(a.Known, b.Known), cmp.Compare(b.Value, a.Value), first(a.proven, b.proven), cmp.Compare(verdict(b), verdict(a)))
}

// heed lets a far greater search of the position overrule the tree beneath a move: minimax over
// short searches picks their noise.
func (b *Branch) heed(child *Node) {
	switch verdict := b.Verdict; {
	case verdict == nil || !verdict.outweighs(child):
	case len(verdict.Moves) > 0:
		b.Value, b.Line, b.Ending = verdict.Value, verdict.Moves, Ongoing
	case verdict.Value < b.Value:
		b.Value, b.Ending = verdict.Value, Ongoing
	}
}

// extend gives a move that leaves the tree the line that a search saw after it.
func (b *Branch) extend(node *Node) {
	if len(b.Verdict.Moves) > 0 {
		b.Line = b.Verdict.Moves
	} else if opinion := find(node.Opinions, func(o Opinion) bool { return o.Moves[0] == b.Move }); opinion != nil {
		b.Value, b.Line = min(b.Value, opinion.Value), opinion.Moves
	}
}

// walk is minimax that follows only the lines that stored values make the best. Every value that
// it gives comes from the end of a line, where a repetition is a draw, so a cycle cannot prop one up.
type walk struct {
	tree *Tree
	root *Path
	left int
	// brief stops at a capture or a pawn move, after which the past cannot matter.
	brief bool
}

func (w *walk) best(at *Path) (Branch, bool) {
	branches := w.tree.Glance(w.root, at)
	for len(branches) > 0 && !branches[0].followed {
		w.follow(at, &branches[0])
		slices.SortStableFunc(branches, bestFirst)
	}
	if len(branches) == 0 {
		return Branch{}, false
	}
	return branches[0], branches[0].Known
}

func (w *walk) follow(at *Path, b *Branch) {
	next := at.After(b.Move)
	done := b.followed || w.brief && next.Position().HalfmoveClock() == 0
	if b.followed = true; done {
		return
	}
	child := w.tree.Node(next)
	own := child.Opinion(child.Judge)
	reply := Branch{Value: own.Value, Line: own.Moves}
	if w.left--; w.left > 0 {
		if best, known := w.best(next); known {
			reply = best
		}
	}
	b.Value, b.Line, b.Ending = reply.Value.Up(), append([]board.Move{b.Move}, reply.Line...), reply.Ending
	if !w.drawnByThePast(next, reply) {
		b.heed(child)
	}
}

// drawnByThePast reports whether a line ends in a draw that the members cannot see, as they are told of no earlier moves.
func (w *walk) drawnByThePast(from *Path, reply Branch) bool {
	return reply.Ending == FiftyMoves ||
		reply.Ending == Repetition && !from.Parent().Bare().After(from.Move()).After(reply.Line...).repeats(&Path{})
}
