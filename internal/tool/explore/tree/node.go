package tree

import (
	"slices"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
)

// Node is what is known of one position, however it is reached.
type Node struct {
	// Opinions has each member's best search.
	Opinions []Opinion `json:"opinions,omitempty"`
	// Judge names the member whose opinion counts. It is empty until the position has been searched.
	Judge string `json:"judge,omitempty"`
	Edges []Edge `json:"edges,omitempty"`
	// Value is backed up from the edges, for the position with no past.
	Value Value `json:"value"`
	// Full says that no member could name a move beyond the edges.
	Full bool `json:"full,omitempty"`
}

// Line is what a search found for one move.
type Line struct {
	Value Value `json:"value"`
	Depth int   `json:"depth"`
	// Effort is the time that the search had.
	Effort time.Duration `json:"effort"`
	Moves  []board.Move  `json:"moves,omitempty"`
}

// Opinion is a member's best line, which has at least one move.
type Opinion struct {
	Member string `json:"member"`
	Line
}

// Edge is a move in the tree.
type Edge struct {
	Move board.Move `json:"move"`
	// Proposals are from the members that have taken it for the best move, now or earlier.
	Proposals []Proposal `json:"proposals,omitempty"`
	// Verdict is what the judge made of the move when it searched this position. Without moves it
	// is only a ceiling: the judge found others better.
	Verdict *Line `json:"verdict,omitempty"`
	// Work counts the positions that have been searched by way of this move.
	Work int `json:"work,omitempty"`
	// Imported marks a move of the user's, and Unchecked one with such moves still to search at or after it.
	Imported  bool `json:"imported,omitempty"`
	Unchecked bool `json:"unchecked,omitempty"`
}

// Proposal is the most that a member has claimed for a move.
type Proposal struct {
	Member string `json:"member"`
	Value  Value  `json:"value"`
}

// Searched reports whether the position has a value.
func (n *Node) Searched() bool { return n.Judge != "" }

// Opinion returns a member's opinion, or nil.
func (n *Node) Opinion(member string) *Opinion {
	return find(n.Opinions, func(o Opinion) bool { return o.Member == member })
}

// Edge returns a move's edge, or nil.
func (n *Node) Edge(move board.Move) *Edge {
	return find(n.Edges, func(e Edge) bool { return e.Move == move })
}

// Add returns a move's edge, which it makes if need be.
func (n *Node) Add(move board.Move) *Edge {
	if n.Edge(move) == nil {
		n.Edges = append(n.Edges, Edge{Move: move})
	}
	return n.Edge(move)
}

// Hear takes in a member's best line, and reports whether that is now its opinion.
// A search that was both shorter and shallower than an earlier one only proposes its move.
func (n *Node) Hear(member string, line Line) bool {
	edge := n.Add(line.Moves[0])
	if known := find(edge.Proposals, func(p Proposal) bool { return p.Member == member }); known != nil {
		known.Value = max(known.Value, line.Value)
	} else {
		edge.Proposals = append(edge.Proposals, Proposal{member, line.Value})
	}
	switch known := n.Opinion(member); {
	case known == nil:
		n.Opinions = append(n.Opinions, Opinion{member, line})
	case line.lesser(known.Line):
		return false
	default:
		known.Line = line
	}
	return true
}

// HearJudge takes in a judge's lines, best first. They put a ceiling on the other moves.
// An earlier judge's far longer search still counts for more.
func (n *Node) HearJudge(judge string, lines []Line) {
	if earlier := n.Opinion(n.Judge); earlier == nil || earlier.Effort <= 2*lines[0].Effort {
		n.Judge = judge
	}
	n.Hear(judge, lines[0])
	for _, line := range lines {
		n.Add(line.Moves[0]).rule(line)
	}
	ceiling := lines[len(lines)-1]
	ceiling.Value, ceiling.Moves = min(ceiling.Value, TableWin).JustBelow(), nil
	for i := range n.Edges {
		if edge := &n.Edges[i]; find(lines, func(l Line) bool { return l.Moves[0] == edge.Move }) == nil {
			edge.rule(ceiling)
		}
	}
}

// Widen takes in the judge's best line among the moves that had no edge. It is worth no more than
// the judge's earlier searches allow, which were of all moves, until it is searched itself.
func (n *Node) Widen(line Line) {
	line.Value = min(line.Value, n.Ceiling().JustBelow())
	n.Add(line.Moves[0]).rule(line)
}

// Ceiling is the most that the judge allows a move without an edge, in a searched position.
func (n *Node) Ceiling() Value {
	ceiling := n.Opinion(n.Judge).Value
	for _, edge := range n.Edges {
		if edge.Verdict != nil {
			ceiling = min(ceiling, edge.Verdict.Value)
		}
	}
	return ceiling
}

// Moves lists the moves that have an edge.
func (n *Node) Moves() []board.Move {
	moves := make([]board.Move, len(n.Edges))
	for i, edge := range n.Edges {
		moves[i] = edge.Move
	}
	return moves
}

// Work counts the positions that have been searched beneath this one.
func (n *Node) Work() (work int) {
	for _, edge := range n.Edges {
		work += edge.Work
	}
	return work
}

// Unchecked reports whether moves of the user's are still to be searched beneath the position.
func (n *Node) Unchecked() bool {
	return slices.ContainsFunc(n.Edges, func(e Edge) bool { return e.Unchecked })
}

// Reopen drops the move's verdict if the judge, having played the move, now finds it clearly better, or
// finds a mate against it. Short of a mate, a shorter search that finds less has only seen less.
func (e *Edge) Reopen(value Value) {
	if e.Verdict != nil && (value.Exceeds(e.Verdict.Value) || len(e.Verdict.Moves) > 0 && e.Verdict.Value.Exceeds(value) && value.IsMate()) {
		e.Verdict = nil
	}
}

func (e *Edge) rule(line Line) {
	if e.Verdict == nil || !line.lesser(*e.Verdict) {
		e.Verdict = &line
	}
}

func (l Line) lesser(other Line) bool { return l.Effort < other.Effort && l.Depth < other.Depth }

// outweighs reports whether a search was so much greater than the judge's of the next position
// that it has seen whatever the tree holds there.
func (l Line) outweighs(next *Node) bool {
	own := next.Opinion(next.Judge)
	return l.Effort > 2*own.Effort && l.Depth > own.Depth+1
}

// fits reports whether a stored node can be that of a position.
func (n *Node) fits(position *board.Position) bool {
	for _, edge := range n.Edges {
		if !position.IsLegal(edge.Move) || edge.Verdict != nil && !legal(*position, edge.Verdict.Moves) {
			return false
		}
	}
	for _, opinion := range n.Opinions {
		if len(opinion.Moves) == 0 || !legal(*position, opinion.Moves) {
			return false
		}
	}
	return !n.Searched() || n.Opinion(n.Judge) != nil
}

func legal(position board.Position, moves []board.Move) bool {
	for _, move := range moves {
		if !position.IsLegal(move) {
			return false
		}
		position.Play(move)
	}
	return true
}

func find[T any](list []T, match func(T) bool) *T {
	if i := slices.IndexFunc(list, match); i >= 0 {
		return &list[i]
	}
	return nil
}
