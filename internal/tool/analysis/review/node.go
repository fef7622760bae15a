package review

import (
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// Answer is what the committee made of a position.
type Answer struct {
	// Move is the committee's choice, and Vote how it came about. Vote is nil if there is no
	// legal move, or nobody has been asked.
	Move engine.Move
	Vote *engine.Vote
	// Lines are the committee's best moves in order, if more than one was asked for.
	Lines []Line
	// Score is the position's value for the side to move, on the master's scale, or nil.
	Score *engine.Score
	// Proven says that Score comes from the rules or the endgame tables.
	Proven bool
}

// Line is a move with what follows it, and its value for the side that plays it.
type Line struct {
	PV    []engine.Move
	Score engine.Score
	Depth int
}

// Node is a position with its history, and the deepest answer about it so far.
type Node struct {
	Answer

	question engine.Position
	game     *board.Game
	chess960 bool
	// effort is what the answer took.
	effort effort
	next   map[board.Move]*Node
}

// NewNode returns a position without a past.
func NewNode(start board.Position, chess960 bool) *Node {
	return &Node{question: engine.Position{FEN: start.FEN()}, game: board.NewGame(start), chess960: chess960 || start.IsChess960()}
}

// Board returns the position, which the caller must not change.
func (n *Node) Board() *board.Position { return n.game.Position() }

// Spell writes a move as the committee does in this game.
func (n *Node) Spell(move board.Move) engine.Move { return engine.Move(move.UCI(n.chess960)) }

// After returns the node that a legal move leads to: the same one each time.
func (n *Node) After(move board.Move) *Node {
	if n.next[move] == nil {
		next := &Node{question: n.question, game: n.game.Clone(), chess960: n.chess960}
		next.question.Moves = append(slices.Clip(n.question.Moves), n.Spell(move))
		next.game.Push(move)
		if n.next == nil {
			n.next = map[board.Move]*Node{}
		}
		n.next[move] = next
	}
	return n.next[move]
}

func (n *Node) legalMoves() []board.Move {
	var moves board.MoveList
	n.Board().LegalMoves(&moves)
	return moves.Moves()
}

// unsearchedReply returns the only legal move, if the committee played it without a search.
func (n *Node) unsearchedReply() board.Move {
	if n.Vote == nil || n.Proven || slices.ContainsFunc(n.Vote.Ballots, func(b engine.Ballot) bool { return b.Score != nil }) {
		return board.NoMove
	}
	if moves := n.legalMoves(); len(moves) == 1 {
		return moves[0]
	}
	return board.NoMove
}

// read returns a move of the committee's, or NoMove if it is none.
func (n *Node) read(text engine.Move) board.Move {
	move, err := n.Board().ParseUCI(string(text))
	if err != nil {
		return board.NoMove
	}
	return move
}

// ballot returns what a member said, if that has a score.
func (a *Answer) ballot(member string) (engine.Ballot, bool) {
	if a.Vote != nil {
		for _, ballot := range a.Vote.Ballots {
			if ballot.Member == member && ballot.Score != nil {
				return ballot, true
			}
		}
	}
	return engine.Ballot{}, false
}

// forMover turns the score of a position into that of the move that led to it.
func forMover(score engine.Score) engine.Score {
	if score.Mate && score.Value <= 0 {
		return engine.Score{Mate: true, Value: 1 - score.Value}
	}
	return engine.Score{Mate: score.Mate, Value: -score.Value}
}
