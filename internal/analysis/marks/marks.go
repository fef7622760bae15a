// Package marks judges a move by two scores: its own, and the best move's.
//
// The scale is Lichess's, so that marks mean what players are used to. Every command uses it.
package marks

import (
	"math"

	"github.com/quorum/quorum/internal/analysis"
)

// winSlope is how fast the log-odds of winning grow with each centipawn.
const winSlope = 0.00368208

// WinPercent is what a score is worth to the side that has it, from 0 to 100.
func WinPercent(score analysis.Score) float64 {
	return 100 / (1 + math.Exp(-winSlope*float64(score)))
}

// Lead is by how much one score is better than another, in Win%.
func Lead(score, other analysis.Score) float64 { return WinPercent(score) - WinPercent(other) }

// Judgement is the mark that a move gets.
type Judgement string

// The judgements.
const (
	Sound      Judgement = ""
	Inaccuracy Judgement = "inaccuracy"
	Mistake    Judgement = "mistake"
	Blunder    Judgement = "blunder"
)

// Glyph is "?!", "?", "??" or, for a sound move, nothing.
func (j Judgement) Glyph() string {
	return map[Judgement]string{Inaccuracy: "?!", Mistake: "?", Blunder: "??"}[j]
}

// The least loss, in Win%, for each mark.
const (
	InaccuracyLoss = 5
	MistakeLoss    = 10
	BlunderLoss    = 15
)

// Beyond these scores a game is so far decided that to lose or allow a mate is only a mistake, or only an inaccuracy.
const (
	decided     = 700
	longDecided = 999
)

// Mark is what a move gives away.
type Mark struct {
	// Loss is in the mover's Win%.
	Loss      float64
	Judgement Judgement
	// MissedMate says that a forced mate was lost, and AllowedMate that one was allowed. A win by
	// the tables counts as a mate, so one that is only slower is neither.
	MissedMate, AllowedMate bool
}

// Judge marks a move, given the best move's score and its own.
func Judge(best, played analysis.Score) Mark {
	// The loss is judged as it is written, so that no reader sees a loss of 5 without a mark.
	const steps = 100
	m := Mark{
		Loss:        math.Round(max(0, Lead(best, played))*steps) / steps,
		MissedMate:  best >= analysis.TableWin && played < analysis.TableWin,
		AllowedMate: played <= -analysis.TableWin && best > -analysis.TableWin,
	}
	switch {
	case m.MissedMate:
		m.Judgement = mateJudgement(played)
	case m.AllowedMate:
		m.Judgement = mateJudgement(-best)
	case m.Loss >= BlunderLoss:
		m.Judgement = Blunder
	case m.Loss >= MistakeLoss:
		m.Judgement = Mistake
	case m.Loss >= InaccuracyLoss:
		m.Judgement = Inaccuracy
	}
	return m
}

// mateJudgement marks a lost or allowed mate by the lead that the winning side has without it.
func mateJudgement(lead analysis.Score) Judgement {
	switch {
	case lead > longDecided:
		return Inaccuracy
	case lead > decided:
		return Mistake
	default:
		return Blunder
	}
}
