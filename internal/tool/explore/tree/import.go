package tree

import (
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// Import adds a game's moves and variations as the user's, to be checked. A line ends at a null move.
func (t *Tree) Import(game *pgn.Game) {
	t.importLine(NewPath(game.Start), game.Moves)
}

// importLine reports whether the line has a position that has not been searched.
func (t *Tree) importLine(start *Path, moves []pgn.Move) bool {
	end := start
	for _, move := range moves {
		if move.Move == board.NoMove {
			break
		}
		end = end.After(move.Move)
	}
	unchecked := false
	for at := end; at != start; at = at.parent {
		unchecked = unchecked || !t.Node(at).Searched() && at.position.HasLegalMove()
		if edge := t.Node(at.parent).Edge(at.move); edge == nil || !edge.Imported || unchecked && !edge.Unchecked {
			edge = t.Edit(at.parent).Add(at.move)
			edge.Imported, edge.Unchecked = true, edge.Unchecked || unchecked
		}
		for _, variation := range moves[at.parent.ply-start.ply].Variations {
			unchecked = t.importLine(at.parent, variation.Moves) || unchecked
		}
	}
	return unchecked
}

// MarkChecked clears the mark of each of a position's moves that has nothing of the user's left to search.
func (t *Tree) MarkChecked(root, at *Path) {
	for _, edge := range t.Node(at).Edges {
		if !edge.Unchecked {
			continue
		}
		next := at.After(edge.Move)
		if _, ending := t.End(root, next); ending != Ongoing || t.Node(next).Searched() && !t.Node(next).Unchecked() {
			t.Edit(at).Edge(edge.Move).Unchecked = false
		}
	}
}
