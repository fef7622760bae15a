package review

import (
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/plugins/engine"
)

// provenWin is the score of a win that is certain, but of unknown length.
const provenWin = 10_000

// prove returns a position's value for the side to move, if the rules or the tables give it.
func (r *Reviewer) prove(n *Node) (score engine.Score, proven bool) {
	if outcome := n.game.Outcome(); outcome != board.Ongoing {
		return engine.Score{Mate: outcome == board.Checkmate}, true
	}
	result, proven := r.Tables.Result(n.Board())
	return engine.Score{Value: map[syzygy.WDL]int{syzygy.Win: provenWin, syzygy.Loss: -provenWin}[result]}, proven
}

func (r *Reviewer) isProven(n *Node) bool {
	_, proven := r.prove(n)
	return proven
}

// sharpen returns a proof, or a search's mate if that says the same and gives its length too.
func sharpen(proof, searched engine.Score) engine.Score {
	if !proof.Mate && (proof.Value > 0 && mates(searched) || proof.Value < 0 && mated(searched)) {
		return searched
	}
	return proof
}

// provenBest returns a move that mates, or that keeps what the tables promise. It prefers the committee's.
func (r *Reviewer) provenBest(at *Node) (best board.Move, found bool) {
	for _, move := range at.legalMoves() {
		if next := at.Board().After(move); next.InCheck() && !next.HasLegalMove() {
			return move, true
		}
	}
	proof, known := r.Tables.Best(at.game, nil)
	if !known || proof.Unsure {
		return board.NoMove, false
	}
	return proof.Moves[max(0, slices.Index(proof.Moves, at.read(at.Move)))], true
}
