package value

import (
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/syzygy"
)

// Ending is the rule that gives a position or a line an exact value.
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

// GameOver returns the rule by which a game ends in a position. A draw that could be claimed is a draw.
func GameOver(at analysis.Position) Ending {
	switch canMove := at.Board.HasLegalMove(); {
	case !canMove && at.Board.InCheck():
		return Checkmate
	case !canMove:
		return Stalemate
	case at.Board.InsufficientMaterial():
		return DeadPosition
	case at.Threefold():
		return Repetition
	case at.Board.HalfmoveClock() >= board.FiftyMoveLimit:
		return FiftyMoves
	default:
		return Ongoing
	}
}

// proof is a value that needs no search.
type proof struct {
	ending Ending
	score  analysis.Score
	// line has the mating move, if the proof is a mate in one.
	line []board.Move
}

// prove returns what the rules or the tables say of a position. Its ending is Ongoing if they say nothing.
func (t *Tree) prove(at analysis.Position) proof {
	if ending := GameOver(at); ending == Checkmate {
		return proof{ending: ending, score: -analysis.Mate}
	} else if ending != Ongoing {
		return proof{ending: ending}
	}
	var legal board.MoveList
	at.Board.LegalMoves(&legal)
	for _, move := range legal.Moves() {
		if next := at.Board.After(move); next.InCheck() && !next.HasLegalMove() {
			return proof{Checkmate, analysis.Mate - 1, []board.Move{move}}
		}
	}
	switch result, known := t.tables.Result(&at.Board); {
	case !known:
		return proof{}
	case result == syzygy.Win:
		return proof{ending: Tables, score: analysis.TableWin}
	case result == syzygy.Loss:
		return proof{ending: Tables, score: -analysis.TableWin}
	default:
		return proof{ending: Tables}
	}
}

// drawingMove returns a move that draws by the position's history, if there is one. Some engines overlook those.
func drawingMove(at analysis.Position) []board.Move {
	if at.Repeats() != 0 || at.Board.HalfmoveClock() >= board.FiftyMoveLimit-1 {
		for _, move := range analysis.LegalMoves(&at.Board) {
			if ending := GameOver(at.After(move)); ending == Repetition || ending == FiftyMoves {
				return []board.Move{move}
			}
		}
	}
	return nil
}

// tableMoves returns the moves that keep what the tables promise, and make progress.
func (t *Tree) tableMoves(at analysis.Position) []board.Move {
	start, moves := at.Path().Moves()
	game := board.NewGame(start)
	for _, move := range moves {
		game.Push(move)
	}
	best, _ := t.tables.Best(game, nil)
	return best.Moves
}
