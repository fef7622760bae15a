// Package answer says what a tree has settled about a position: in words, as JSON, and as PGN.
package answer

import (
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/tool/explore/tree"
)

// closeCall is the lead below which the tree cannot tell two moves apart.
const closeCall = 10

// Answer is what a tree says about its root. Values are for the side to move there.
type Answer struct {
	Root *tree.Path
	// Positions is how many the whole tree holds.
	Positions int
	// Opinions has each member's own best line at the root.
	Opinions []tree.Opinion
	// Moves are best first.
	Moves []Move
	// Slips are the user's moves, at any depth, that are clearly worse than the best. The worst is first.
	Slips []Slip
	// Imported says that the user has added moves at the root, and Unchecked that some are still to be searched.
	Imported, Unchecked bool
}

// Move is one of the root's moves.
type Move struct {
	tree.Branch
	// Stances are those of the members that have proposed it.
	Stances []Stance
	// Searched says that the position after it has been searched, or needs no search.
	Searched bool
	// Close marks a rival that is about as good as the best move.
	Close bool
	// Settled says that nothing about it is in dispute. The best move is settled once its rivals are.
	Settled bool
}

// Stance is where a move's proposer stands.
type Stance struct {
	Member string
	// Claim is the most that it has said for the move. Disputed says that this is clearly more than the tree gives.
	Claim    tree.Value
	Disputed bool
	// Conceded is how many plies of the line it needed to see before it agreed with the tree, and Now
	// is what it said there. Zero means that it has not agreed.
	Conceded int
	Now      tree.Value
}

// HoldsOut reports whether the member still claims more than the tree gives.
func (s Stance) HoldsOut() bool { return s.Disputed && s.Conceded == 0 }

// Read returns a tree's answer for a root. It is for use within the tree's Do, and shares nothing that changes later.
func Read(t *tree.Tree, root *tree.Path) Answer {
	node := t.Node(root)
	a := Answer{Root: root, Positions: t.Header().Positions, Opinions: slices.Clone(node.Opinions), Unchecked: node.Unchecked()}
	branches := t.Branches(root, root)
	for i, b := range branches {
		b.Proposals = slices.Clone(b.Proposals)
		move := Move{Branch: b, Searched: b.Exact || t.Node(root.After(b.Move)).Searched()}
		move.Close = i > 0 && b.Known && isClose(branches[0], b)
		for _, proposal := range b.Proposals {
			move.Stances = append(move.Stances, stance(t, root, b, proposal))
		}
		move.Settled = b.Exact || move.Searched && !move.Close && !slices.ContainsFunc(move.Stances, Stance.HoldsOut)
		a.Moves, a.Imported = append(a.Moves, move), a.Imported || b.Imported
	}
	if len(a.Moves) > 0 && !t.IsExact(root) && slices.ContainsFunc(a.Moves[1:], Move.contends) {
		a.Moves[0].Settled = false
	}
	a.Slips = slips(t, root)
	return a
}

// isClose reports whether searches might yet reverse the order of two moves.
func isClose(best, rival tree.Branch) bool {
	return !best.Value.IsMate() && best.Value.Lead(rival.Value) < closeCall && (best.Ending == tree.Ongoing || rival.Ending == tree.Ongoing)
}

// contends reports whether a rival keeps the best move from being settled. One that only the judge
// has named, and found worse, does not.
func (m Move) contends() bool {
	return !m.Settled && (m.Close || m.Imported || len(m.Stances) > 0)
}

// stance follows a move's line to the first position where its proposer agrees with the tree.
func stance(t *tree.Tree, root *tree.Path, b tree.Branch, proposal tree.Proposal) Stance {
	s := Stance{Member: proposal.Member, Claim: proposal.Value, Disputed: b.Known && proposal.Value.Exceeds(b.Value)}
	if !s.Disputed {
		return s
	}
	at := root
	for i, move := range b.Line {
		at = at.After(move)
		opinion := t.Node(at).Opinion(s.Member)
		if opinion == nil {
			continue
		}
		value := opinion.Value
		for range i + 1 {
			value = value.Up()
		}
		if !value.Exceeds(b.Value) {
			s.Conceded, s.Now = i+1, value
			break
		}
	}
	return s
}

// Best returns the best move, if any has a value.
func (a Answer) Best() (Move, bool) {
	if len(a.Moves) == 0 || !a.Moves[0].Known {
		return Move{}, false
	}
	return a.Moves[0], true
}

// ForWhite turns a value for the side to move in a position into White's.
func ForWhite(at *tree.Path, value tree.Value) tree.Value {
	if at.Position().SideToMove() == board.Black {
		return -value
	}
	return value
}
