package match

import (
	"math"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/plugins/engine"
)

// adjudicator ends a game whose result both sides have agreed on for a while.
// It needs both, so that one side's wrong score cannot decide a game.
type adjudicator struct {
	rules results.Adjudication
	// level counts the latest plies in a row with a score near zero, and ahead those
	// with a winning score for each colour.
	level int
	ahead [2]int
}

// observe takes the score, if any, that came with a move from this position.
func (a *adjudicator) observe(before *board.Position, score *engine.Score) {
	mover, lead := before.SideToMove(), centipawns(score)
	a.level = streak(a.level, score != nil && -a.rules.DrawScore <= lead && lead <= a.rules.DrawScore)
	a.ahead[mover] = streak(a.ahead[mover], score != nil && lead >= a.rules.ResignScore)
	a.ahead[mover.Other()] = streak(a.ahead[mover.Other()], score != nil && lead <= -a.rules.ResignScore)
}

// ruling says whether the game ends in this position, and how.
func (a *adjudicator) ruling(position *board.Position) (ending, bool) {
	lasted := func(plies, moves int) bool { return moves > 0 && plies/2 >= moves }
	for _, color := range colors {
		if lasted(a.ahead[color], a.rules.ResignMoves) {
			return ending{outcome: winFor(color), reason: color.String() + " wins by adjudication", adjudicated: true}, true
		}
	}
	if lasted(a.level, a.rules.DrawMoves) && position.FullmoveNumber() >= a.rules.DrawAfter {
		return ending{outcome: drawn, reason: "Draw by adjudication", adjudicated: true}, true
	}
	return ending{}, false
}

func streak(length int, continues bool) int {
	if continues {
		return length + 1
	}
	return 0
}

// centipawns puts mates beyond every threshold.
func centipawns(score *engine.Score) int {
	switch {
	case score == nil:
		return 0
	case !score.Mate:
		return score.Value
	case score.Value > 0:
		return math.MaxInt
	default:
		return math.MinInt
	}
}
