package search

import "github.com/quorum/quorum/internal/board"

// material evaluates by material, mobility and the advance of pawns.
type material struct{}

func (material) Push(*board.Position, board.Move) {}
func (material) Pop()                             {}

func (material) Evaluate(p *board.Position) int {
	const tempo, mobility = 10, 4
	var sides [2]int
	for rest := p.Occupied(); rest != 0; {
		s := rest.Pop()
		piece := p.PieceAt(s)
		value := int(pieceValue[piece.Type()])
		if rank := s.Relative(piece.Color()).Rank(); piece.Type() == board.Pawn {
			value += rank * rank
		} else {
			value += mobility * board.Attacks(piece, s, p.ByType(board.Pawn)).Count()
		}
		sides[piece.Color()] += value
	}
	return sides[p.SideToMove()] - sides[p.SideToMove().Other()] + tempo
}

// Evaluate returns the static evaluation of a position.
func (Options) Evaluate(p *board.Position) Score { return clampEval(material{}.Evaluate(p)) }
