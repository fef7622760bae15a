package train

import (
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

// maxExchange is the most captures that a stroller follows up after a move.
const maxExchange = 6

// stroller picks fair moves with the built-in network, far faster than a teacher can be asked.
// A few of them between two searches make the samples less alike, at almost no cost.
type stroller struct {
	stack  nnue.Stack
	moves  []board.Move
	scores []int
}

// move returns the move that looks best once the captures have run out. There must be a legal one.
func (s *stroller) move(position *board.Position) board.Move { return s.shortlist(position, 1)[0] }

// shortlist returns the n moves that look best, or all if there are fewer, with the best first.
// They are valid until the next call.
func (s *stroller) shortlist(position *board.Position, n int) []board.Move {
	s.stack.Reset(nnue.Default(), position)
	var legal board.MoveList
	position.LegalMoves(&legal)
	s.moves, s.scores = s.moves[:0], s.scores[:0]
	toBeat := -mateScore - 1
	for _, move := range legal.Moves() {
		score := s.try(position, move, toBeat, mateScore+1, maxExchange)
		if score <= toBeat {
			continue
		}
		rank := len(s.scores)
		for rank > 0 && s.scores[rank-1] < score {
			rank--
		}
		s.moves, s.scores = slices.Insert(s.moves, rank, move), slices.Insert(s.scores, rank, score)
		if len(s.moves) >= n {
			s.moves, s.scores, toBeat = s.moves[:n], s.scores[:n], s.scores[n-1]
		}
	}
	return s.moves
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
