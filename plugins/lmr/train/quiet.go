package train

import "github.com/quorum/quorum/internal/chess/board"

// roughValue is each piece's worth in pawns. A king only takes what is undefended, and needs none.
var roughValue = [board.NoPieceType]int{board.Pawn: 1, board.Knight: 3, board.Bishop: 3, board.Rook: 5, board.Queen: 9}

// gain is what a capture or promotion wins, in pawns, if it is answered by one recapture.
func gain(position *board.Position, move board.Move) int {
	if move.IsPromotion() {
		return roughValue[move.Promotion()]
	}
	won := roughValue[position.Captured(move)]
	attackers := position.AttackersTo(move.To(), position.Occupied()&^move.From().Bitboard())
	if attackers&position.ByColor(position.SideToMove().Other()) != 0 {
		won -= roughValue[position.PieceAt(move.From()).Type()]
	}
	return won
}

// bestGain returns the capture or promotion that gains most, by choice on a given square, and its
// gain. That is negative if there is none that loses nothing.
func bestGain(position *board.Position, on board.Square) (best board.Move, most int) {
	var noisy board.MoveList
	position.AppendNoisy(&noisy)
	most = -1
	for _, move := range noisy.Moves() {
		if won := gain(position, move); won > most || won == most && move.To() == on {
			best, most = move, won
		}
	}
	return best, most
}

// gainsAtOnce reports whether the side to move can plainly win material.
func gainsAtOnce(position *board.Position) bool {
	_, won := bestGain(position, board.NoSquare)
	return won > 0
}
