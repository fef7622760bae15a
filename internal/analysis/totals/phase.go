package totals

import (
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// Phase is a part of a game.
type Phase int

// The phases, in their order.
const (
	InOpening Phase = iota
	InMiddlegame
	InEndgame
	phases
)

const (
	// A phase begins when both sides together have so few pieces, kings and pawns aside.
	middlegamePieces, endgamePieces = 10, 6
	// The opening also ends when a side has so few men left on its first rank, and after this move at the latest.
	developedRank, lastOpeningMove = 3, 20

	firstRank, lastRank board.Bitboard = 0xff, 0xff << 56
)

// phasesOf returns the phase in which each move is made. A game never returns to an earlier one.
func phasesOf(record *pgn.Game) []Phase {
	all, phase, at := make([]Phase, len(record.Moves)), InOpening, record.Start
	for ply, move := range record.Moves {
		phase = max(phase, phaseOf(&at))
		if all[ply] = phase; move.Move == board.NoMove {
			at.PlayNull()
		} else {
			at.Play(move.Move)
		}
	}
	return all
}

func phaseOf(at *board.Position) Phase {
	pieces := (at.Occupied() &^ at.ByType(board.Pawn) &^ at.ByType(board.King)).Count()
	atHome := min((at.ByColor(board.White) & firstRank).Count(), (at.ByColor(board.Black) & lastRank).Count())
	switch {
	case pieces <= endgamePieces:
		return InEndgame
	case pieces <= middlegamePieces, atHome <= developedRank, at.FullmoveNumber() > lastOpeningMove:
		return InMiddlegame
	default:
		return InOpening
	}
}
