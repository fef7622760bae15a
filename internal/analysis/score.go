package analysis

import (
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// Score is what a position is worth to the side to move, or a move to the side that plays it:
// centipawns, or beyond those a win by the tables or a mate. More is better.
type Score int

const (
	// Mate is the score of having given mate. Each ply before that takes one off.
	Mate        Score = 32_000
	longestMate Score = 2_000
	// TableWin is a win that endgame tables prove, of unknown length.
	TableWin Score = 10_000
)

// ScoreOf reads an engine's score.
func ScoreOf(score engine.Score) Score {
	switch n := Score(score.Value); {
	case !score.Mate:
		return max(-TableWin, min(n, TableWin))
	case n > 0:
		return Mate - 2*min(n, longestMate/2) + 1
	default:
		return -Mate - 2*max(n, 1-longestMate/2)
	}
}

// UCI returns the score as engines write it.
func (s Score) UCI() engine.Score {
	switch {
	case !s.IsMate():
		return engine.Score{Value: int(s)}
	case s > 0:
		return engine.Score{Mate: true, Value: int(Mate-s+1) / 2}
	default:
		return engine.Score{Mate: true, Value: -int(Mate+s+1) / 2}
	}
}

// ForWhite turns the score of the side to move in a position into White's. Without a position it stays the mover's.
func (s Score) ForWhite(at *board.Position) Score {
	if at != nil && at.SideToMove() == board.Black {
		return -s
	}
	return s
}

// IsMate reports whether one side mates.
func (s Score) IsMate() bool { return max(s, -s) > Mate-longestMate }

// Up returns the score of a move that leads to a position with this score.
func (s Score) Up() Score { return -s.nearer(-1) }

// Down returns the score of the position after a move with this score.
func (s Score) Down() Score { return -s.nearer(1) }

// nearer brings a mate so many plies nearer.
func (s Score) nearer(plies Score) Score {
	switch {
	case !s.IsMate():
		return s
	case s > 0:
		return s + plies
	default:
		return s - plies
	}
}

// Backup is a position's score as minimax backs it up, and the plies from there to the search that
// gave it. The winning side prefers fewer, and so never goes round in a circle.
type Backup struct {
	Score Score
	Plies int
}
