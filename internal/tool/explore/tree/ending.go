package tree

import (
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/syzygy"
)

// Ending is the rule that gives the end of a line its exact value.
type Ending string

// The endings.
const (
	Ongoing      Ending = ""
	Checkmate    Ending = "checkmate"
	Stalemate    Ending = "stalemate"
	DeadPosition Ending = "insufficient material"
	Repetition   Ending = "repetition"
	FiftyMoves   Ending = "the fifty-move rule"
	Tables       Ending = "the endgame tables"
)

// End returns the exact value of a position, if it has one on this path from the root.
func (t *Tree) End(root, at *Path) (Value, Ending) {
	switch position := at.Position(); {
	case !position.HasLegalMove() && position.InCheck():
		return -mate, Checkmate
	case !position.HasLegalMove():
		return 0, Stalemate
	case position.InsufficientMaterial():
		return 0, DeadPosition
	case position.HalfmoveClock() >= board.FiftyMoveLimit:
		return 0, FiftyMoves
	case at.repeats(root):
		return 0, Repetition
	}
	switch result, known := t.Tables.Result(at.Position()); {
	case !known:
		return 0, Ongoing
	case result == syzygy.Win:
		return TableWin, Tables
	case result == syzygy.Loss:
		return -TableWin, Tables
	default:
		return 0, Tables
	}
}

// IsExact reports whether the root's best move is known without any search: it mates, the tables
// give it, or every move ends the game.
func (t *Tree) IsExact(root *Path) bool {
	branches := t.Glance(root, root)
	if len(branches) == 0 || !branches[0].Exact {
		return false
	}
	_, proven := t.Tables.Result(root.Position())
	return proven || branches[0].Ending == Checkmate ||
		len(branches) == root.Choices() && !slices.ContainsFunc(branches, func(b Branch) bool { return !b.Exact })
}

// AddEndings gives a searched position the moves that its judge may have missed, and whose exact
// values are better than it found: a mate, a draw by the position's past, and those of the tables.
func (t *Tree) AddEndings(root, at *Path) {
	node := t.Edit(at)
	best := node.Opinion(node.Judge).Value
	var legal board.MoveList
	at.Position().LegalMoves(&legal)
	for _, move := range legal.Moves() {
		if value, ending := t.End(root, at.After(move)); ending != Ongoing && value.Up() > best {
			best = value.Up()
			node.Add(move)
		}
	}
	if at == root { // any other position of the tables is an ending itself
		proof, _ := t.Tables.Best(at.Game(), nil)
		for _, move := range proof.Moves {
			node.Add(move)
		}
	}
}
