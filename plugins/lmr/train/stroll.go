package train

import (
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

// maxExchange is the most captures that a stroller follows up after a move.
const maxExchange = 6

// stroller picks fair moves with the built-in network, far faster than a teacher can be asked.
// A few of them between two searches make the samples less alike, at almost no cost.
type stroller struct {
	stack nnue.Stack
}

// move returns the move that looks best once the captures have run out, or NoMove.
func (s *stroller) move(position *board.Position) board.Move {
	s.stack.Reset(nnue.Default(), position)
	var legal board.MoveList
	position.LegalMoves(&legal)
	best, bestScore := board.NoMove, -mateScore-1
	for _, move := range legal.Moves() {
		if score := s.try(position, move, bestScore, mateScore+1, maxExchange); score > bestScore {
			best, bestScore = move, score
		}
	}
	return best
}

// try scores a move for the side that plays it, exactly if that is between alpha and beta.
func (s *stroller) try(position *board.Position, move board.Move, alpha, beta, depth int) int {
	after := position.After(move)
	s.stack.Push(position, move)
	score := -s.settle(&after, -beta, -alpha, depth)
	s.stack.Pop()
	return score
}

// settle scores a position in which the side to move may stand still or make a gainful move.
func (s *stroller) settle(position *board.Position, alpha, beta, depth int) int {
	if position.InCheck() && !position.HasLegalMove() {
		return -mateScore
	}
	best := s.stack.Evaluate(position)
	if best >= beta || depth == 0 {
		return best
	}
	var noisy board.MoveList
	position.AppendNoisy(&noisy)
	for _, move := range noisy.Moves() {
		if best < beta && gain(position, move) >= 0 {
			best = max(best, s.try(position, move, max(alpha, best), beta, depth-1))
		}
	}
	return best
}
