// Package review says which moves of a game were mistakes.
//
// marks.go and accuracy.go hold Lichess's scale, so that marks mean what players are used to.
// A [Reviewer] decides which searches a move deserves, and a [Finding] is what they show.
package review

import (
	"math"

	"github.com/quorum/quorum/plugins/engine"
)

// winSlope is how fast the log-odds of winning grow with each centipawn.
const winSlope = 0.00368208

// WinPercent is what a score is worth to the side that has it, from 0 to 100.
// All mates are worth the same, so a slower one is no mistake.
func WinPercent(score engine.Score) float64 {
	switch {
	case !score.Mate:
		return 100 / (1 + math.Exp(-winSlope*float64(score.Value)))
	case score.Value > 0:
		return 100
	default:
		return 0
	}
}

// Judgement is the mark that a move gets.
type Judgement string

// The judgements.
const (
	Sound      Judgement = ""
	Inaccuracy Judgement = "inaccuracy"
	Mistake    Judgement = "mistake"
	Blunder    Judgement = "blunder"
)

// The least loss, in Win%, for each mark.
const (
	inaccuracyLoss = 5
	mistakeLoss    = 10
	blunderLoss    = 15
)

// Judge returns the mark for a loss in Win%.
func Judge(loss float64) Judgement {
	switch {
	case loss >= blunderLoss:
		return Blunder
	case loss >= mistakeLoss:
		return Mistake
	case loss >= inaccuracyLoss:
		return Inaccuracy
	default:
		return Sound
	}
}

// Glyph is "?!", "?", "??" or, for a sound move, nothing.
func (j Judgement) Glyph() string {
	return map[Judgement]string{Inaccuracy: "?!", Mistake: "?", Blunder: "??"}[j]
}

// roundLoss keeps two decimals.
func roundLoss(loss float64) float64 {
	const steps = 100
	return math.Round(loss*steps) / steps
}
