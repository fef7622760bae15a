package answer

import (
	"fmt"
	"io"

	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/tool/explore/tree"
)

// mistake is the glyph "?".
const mistake pgn.NAG = 2

// WritePGN writes the outline as one game: the moves to the root, then the best line, with all others as variations.
func (o Outline) WritePGN(w io.Writer) error {
	start, moves := o.Root.Moves()
	game := &pgn.Game{
		Tags:  []pgn.Tag{{Name: "Event", Value: "Exploration"}, {Name: "Annotator", Value: "Quorum"}},
		Start: start, Chess960: start.IsChess960(), Result: pgn.Unfinished,
	}
	for _, move := range moves {
		game.Moves = append(game.Moves, pgn.Move{Move: move})
	}
	game.Moves = append(game.Moves, mainLine(o.Twigs)...)
	return pgn.Write(w, game)
}

func mainLine(twigs []*Twig) []pgn.Move {
	var moves []pgn.Move
	for ; len(twigs) > 0; twigs = twigs[0].Replies {
		move := twigs[0].annotate(twigs[0])
		for _, rival := range twigs[1:] {
			line := append([]pgn.Move{rival.annotate(twigs[0])}, mainLine(rival.Replies)...)
			move.Variations = append(move.Variations, pgn.Variation{Moves: line})
		}
		moves = append(moves, move)
	}
	return moves
}

func (t *Twig) annotate(best *Twig) pgn.Move {
	move := pgn.Move{Move: t.Move}
	// The mate in [%eval] counts from after the move.
	if after := t.From.After(t.Move); t.Known && after.Position().HasLegalMove() {
		if score := ForWhite(after, t.Value.Down()).Score(); score.Mate {
			move.Comments = append(move.Comments, fmt.Sprintf("[%%eval #%d]", score.Value))
		} else {
			move.Comments = append(move.Comments, fmt.Sprintf("[%%eval %.2f]", float64(score.Value)/100))
		}
	}
	if t.Imported && t.Known && best.Value.Exceeds(t.Value) {
		move.NAGs = []pgn.NAG{mistake}
	}
	if t != best && len(t.Proposals) > 0 {
		names := make([]string, len(t.Proposals))
		for i, proposal := range t.Proposals {
			names[i] = proposal.Member
		}
		move.Comments = append(move.Comments, "Proposed by "+list(names)+".")
	}
	if t.Transposes {
		move.Comments = append(move.Comments, "Transposes.")
	} else if t.Exact && t.Ending != tree.Checkmate {
		move.Comments = append(move.Comments, fmt.Sprintf("Decided by %s.", t.Ending))
	}
	return move
}
