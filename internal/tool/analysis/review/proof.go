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
// A search's score, which may be nil, can add the length of the mate.
func (r *Reviewer) prove(n *Node, searched *engine.Score) (score engine.Score, proven bool) {
	if outcome := n.game.Outcome(); outcome != board.Ongoing {
		return engine.Score{Mate: outcome == board.Checkmate}, true
	}
	if len(n.matingMoves()) > 0 {
		return engine.Score{Mate: true, Value: 1}, true
	}
	switch result, known := r.Tables.Result(n.Board()); {
	case !known:
		return engine.Score{}, false
	case searched != nil && (result == syzygy.Win && mates(*searched) || result == syzygy.Loss && mated(*searched)):
		return *searched, true
	case result == syzygy.Win:
		return engine.Score{Value: provenWin}, true
	case result == syzygy.Loss:
		return engine.Score{Value: -provenWin}, true
	default:
		return engine.Score{}, true
	}
}

// solved reports whether a proof gives the value of the best move. A draw that nobody has claimed does not.
func (n *Node) solved() bool {
	return n.Proven && n.game.Outcome() == board.Ongoing
}

func (n *Node) matingMoves() []board.Move {
	return slices.DeleteFunc(n.legalMoves(), func(move board.Move) bool {
		next := n.Board().After(move)
		return !next.InCheck() || next.HasLegalMove()
	})
}

// provenBest returns a move that mates, or that keeps what the tables promise. It prefers the
// move played, and then the committee's.
func (r *Reviewer) provenBest(at *Node, played board.Move) (best board.Move, found bool) {
	moves := at.matingMoves()
	if len(moves) == 0 {
		proof, known := r.Tables.Best(at.game, nil)
		if !known || proof.Unsure {
			return board.NoMove, false
		}
		// The tables' own choice is among the quickest. Any move that keeps the result will do here.
		moves = proof.Moves
		for _, move := range []board.Move{played, at.read(at.Move)} {
			if own, known := r.Tables.Best(at.game, []board.Move{move}); known && move != board.NoMove && own.Result == proof.Result {
				return move, true
			}
		}
	}
	if slices.Contains(moves, played) {
		return played, true
	}
	return moves[max(0, slices.Index(moves, at.read(at.Move)))], true
}
