package explore

import (
	"slices"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/value"
)

const (
	// closeCall is the lead, in Win%, below which the tree cannot tell two moves apart.
	closeCall = 0.9
	// answerPlies is the longest line that an answer has.
	answerPlies = 40
)

// Answer is what the tree says about a position. Scores are for the side to move there.
type Answer struct {
	Root *analysis.Path
	Node *value.Node
	// Positions is how many the whole store holds.
	Positions int
	// Moves are those of the node.
	Moves []Candidate
}

// Candidate is one of the root's moves.
type Candidate struct {
	value.Move
	// Line is best play from the move on, and LineEnding the rule that ends it, if one does.
	Line       analysis.Line
	LineEnding value.Ending
	// Stances are those of the members that have proposed it.
	Stances []Stance
	// Close marks a move that is about as good as the best.
	Close bool
	// Settled says that nothing about it is in dispute. The best move is settled once the others are.
	Settled bool
}

// Stance is where a move's proposer stands.
type Stance struct {
	value.Proposal
	// Disputed says that it has claimed clearly more than the tree gives.
	Disputed bool
	// Conceded is how many plies of the line it needed to see before it agreed with the tree, and Now
	// is what it said there. Zero means that it has not agreed.
	Conceded int
	Now      analysis.Score
}

// HoldsOut reports whether the member still claims more than the tree gives.
func (s Stance) HoldsOut() bool { return s.Disputed && s.Conceded == 0 }

// PlayedOut reports whether the position after the move has been searched, or needs no search.
func (c Candidate) PlayedOut() bool { return c.Known && (c.Searched || c.Ending != value.Ongoing) }

// Contends reports whether a move keeps the best from being settled. One that only the judge has named, and found worse, does not.
func (c Candidate) Contends() bool {
	return !c.Settled && (c.Close || c.Imported || c.Overruled || len(c.Stances) > 0)
}

// Answer reads what is known of a root. It searches nothing.
func (e *Explorer) Answer(root *analysis.Path) Answer {
	node := e.Tree.Node(root.Position())
	a := Answer{Root: root, Node: node, Positions: e.Store.Positions()}
	best, known := node.Best()
	for i, move := range node.Moves {
		c := Candidate{Move: move, Close: i > 0 && known && move.Known && isClose(best, move)}
		c.Line, c.LineEnding = e.Tree.Line(node.At, move, answerPlies)
		for _, proposal := range move.Proposals {
			c.Stances = append(c.Stances, e.stance(node.At, c, proposal))
		}
		c.Settled = move.Ending != value.Ongoing || known && c.PlayedOut() && !c.Close && !slices.ContainsFunc(c.Stances, Stance.HoldsOut)
		a.Moves = append(a.Moves, c)
	}
	if known && !node.Solved() && slices.ContainsFunc(a.Moves[1:], Candidate.Contends) {
		a.Moves[0].Settled = false
	}
	return a
}

// isClose reports whether searches might yet reverse the order of two moves.
func isClose(best, other value.Move) bool {
	return !best.Score.IsMate() && marks.Lead(best.Score, other.Score) < closeCall && (best.Ending == value.Ongoing || other.Ending == value.Ongoing)
}

// stance follows a move's line to the first position where its proposer agrees with the tree.
func (e *Explorer) stance(at analysis.Position, c Candidate, proposal value.Proposal) Stance {
	s := Stance{Proposal: proposal, Disputed: c.Known && proposal.Scored && exceeds(proposal.Score, c.Score)}
	for ply := 1; s.HoldsOut() && ply <= len(c.Line.PV); ply++ {
		at = at.After(c.Line.PV[ply-1])
		search := e.Tree.Node(at).Opinion(s.Member)
		if own, scored := search.Best(); scored {
			now := e.Tree.OnJudgesScale(own.Score, search.Engine)
			for range ply {
				now = now.Up()
			}
			if !exceeds(now, c.Score) {
				s.Conceded, s.Now = ply, now
			}
		}
	}
	return s
}

// Branch is a move of an outline.
type Branch struct {
	value.Move
	// From is the position in which it is played.
	From *value.Node
	// To is nil if the tree has nothing after the move, or the outline no room. If the move Transposes, To is spelled out elsewhere.
	To         *Outline
	Transposes bool
}

// Outline is the part of the tree beneath a position, with each position spelled out once.
type Outline struct {
	*value.Node
	// Branches are best first.
	Branches []*Branch
}

// Outline lists at most limit positions beneath a root: the best line, then the lines that leave it,
// and so on. It reports whether that is all.
func (e *Explorer) Outline(root analysis.Position, limit int) (top *Outline, whole bool) {
	seen := map[uint64]*Outline{}
	outline := func(node *value.Node) *Outline {
		o := &Outline{Node: node}
		for _, move := range node.Moves {
			o.Branches = append(o.Branches, &Branch{Move: move, From: node})
		}
		seen[node.At.Key()] = o
		return o
	}
	top = outline(e.Tree.Node(root))
	for queue := slices.Clone(top.Branches); len(queue) > 0; queue = queue[1:] {
		for b := queue[0]; ; b = b.To.Branches[0] {
			at := b.From.At.After(b.Move.Move)
			if b.To, b.Transposes = seen[at.Key()], seen[at.Key()] != nil; b.Transposes {
				break
			}
			node := e.Tree.Node(at)
			// Where a rule gives the value, only a mate and the user's moves are worth spelling out.
			given := func(m value.Move) bool { return m.Imported }
			if len(node.Moves) == 0 || node.Ending != value.Ongoing && node.Ending != value.Checkmate && !slices.ContainsFunc(node.Moves, given) {
				break
			}
			if len(seen) >= limit {
				return top, false
			}
			b.To = outline(node)
			queue = append(queue, b.To.Branches[1:]...)
		}
	}
	return top, true
}
