package train

import (
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
)

// maxExchange is the most captures that a chooser follows up after a move.
const maxExchange = 6

// chooser picks fair moves with the built-in network, far faster than a teacher can search.
// It looks one move ahead, and then until the captures have run out.
type chooser struct {
	stack  nnue.Stack
	moves  []board.Move
	scores []int
}

// shortlist returns the n legal moves that look best, or all if there are fewer, with the best
// first. They are valid until the next call.
func (c *chooser) shortlist(position *board.Position, n int) []board.Move {
	var legal board.MoveList
	position.LegalMoves(&legal)
	c.rank(position, legal.Moves(), n)
	return c.moves
}

// best returns the best of some moves, of which there is at least one, and its score.
func (c *chooser) best(position *board.Position, moves []board.Move) (board.Move, int) {
	c.rank(position, moves, 1)
	return c.moves[0], c.scores[0]
}

// rank keeps the n best of some moves, and their scores.
func (c *chooser) rank(position *board.Position, moves []board.Move, n int) {
	c.stack.Reset(nnue.Default(), position)
	c.moves, c.scores = c.moves[:0], c.scores[:0]
	toBeat := -mateScore - 1
	for _, move := range moves {
		score := c.try(position, move, toBeat, mateScore+1, maxExchange)
		if score <= toBeat {
			continue
		}
		rank := len(c.scores)
		for rank > 0 && c.scores[rank-1] < score {
			rank--
		}
		c.moves, c.scores = slices.Insert(c.moves, rank, move), slices.Insert(c.scores, rank, score)
		if len(c.moves) >= n {
			c.moves, c.scores, toBeat = c.moves[:n], c.scores[:n], c.scores[n-1]
		}
	}
}

// try scores a move for the side that plays it, exactly if that is between alpha and beta.
func (c *chooser) try(position *board.Position, move board.Move, alpha, beta, depth int) int {
	after := position.After(move)
	c.stack.Push(&after)
	score := -c.settle(&after, move, -beta, -alpha, depth)
	c.stack.Pop()
	return score
}

// settle scores a position in which the side to move may stand still, or make its most gainful
// move if that wins something or takes back.
func (c *chooser) settle(position *board.Position, last board.Move, alpha, beta, depth int) int {
	if position.InCheck() && !position.HasLegalMove() {
		return -mateScore
	}
	best := c.stack.Evaluate(position.SideToMove())
	if best >= beta || depth == 0 {
		return best
	}
	if move, won := bestGain(position, last.To()); won > 0 || won == 0 && move.To() == last.To() {
		return max(best, c.try(position, move, max(alpha, best), beta, depth-1))
	}
	return best
}

// evaluate is the built-in network's score for a position.
func (c *chooser) evaluate(position *board.Position) int {
	c.stack.Reset(nnue.Default(), position)
	return c.stack.Evaluate(position.SideToMove())
}
