package annotate

import (
	"io"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/explore"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// WriteTree writes an outline as one game: the moves to its root, then the best line, with all others as variations.
func WriteTree(w io.Writer, tree *value.Tree, root *analysis.Path, outline *explore.Outline) error {
	start, moves := root.Moves()
	return write(w, pgn.Game{
		Tags: []pgn.Tag{{Name: "Event", Value: "Exploration"}}, Start: start, Chess960: start.IsChess960(),
		Moves: append(plain(moves), mainLine(tree, outline.Branches)...), Result: pgn.Unfinished,
	})
}

func mainLine(tree *value.Tree, branches []*explore.Branch) (moves []pgn.Move) {
	for len(branches) > 0 {
		first := branches[0]
		move := branchMove(tree, first)
		for _, other := range branches[1:] {
			move.Variations = append(move.Variations, pgn.Variation{Moves: mainLine(tree, []*explore.Branch{other})})
		}
		if moves, branches = append(moves, move), nil; first.To != nil && !first.Transposes {
			branches = first.To.Branches
		}
	}
	return moves
}

func branchMove(tree *value.Tree, b *explore.Branch) pgn.Move {
	var r remarks
	if b.Known {
		r.after = new(b.Score.Down())
	}
	if mark, checked := explore.Check(b.From, b.Move.Move); b.Imported && !checked {
		r.text = "Not checked."
	} else if b.Imported && mark.Judgement != marks.Sound {
		r.finding = review.Assess(tree, b.From, b.Move.Move)
	}
	if names := render.Proposers(b.Move); len(b.Proposals) > 0 && b.Move.Move != b.From.Moves[0].Move {
		r.text += " Proposed by " + render.List(names) + "."
	}
	if b.Transposes {
		r.text += " Transposes."
	} else if b.Ending != value.Ongoing && b.Ending != value.Checkmate {
		r.text += " Decided by " + string(b.Ending) + "."
	}
	move := pgn.Move{Move: b.Move.Move}
	r.add(&move, &b.From.At.Board)
	return move
}
