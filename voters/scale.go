package voters

import (
	"cmp"
	"math"

	"github.com/quorum/quorum/plugins/engine"
)

const (
	// defaultLead is the lead at which an engine of which nothing is known expects three points
	// in four. It also defines the centipawns in which policies compare members.
	defaultLead = 200
	// leadOdds is three points to one.
	leadOdds = 3
	// doubt is the least distance from certainty of anything but a mate.
	doubt = 1e-6
	// mateStep is what each move to mate takes off, so that any mate outranks any other score.
	mateStep    = 1e-10
	longestMate = doubt/mateStep - 1
	// tieBreak is the part that centipawns keep beside a WDL, which is blind to all leads that win.
	tieBreak = 0.01
)

// Scale is a member's calibration: what its centipawns mean. The zero value is none.
type Scale struct {
	// Lead is the score, beyond Offset, at which the member makes three points in four.
	Lead float64
	// Offset is the score that the member gives to a level position.
	Offset float64
}

// Expected puts a member's score on the scale that all share: the expected result for the side
// to move, from 0 to 1. It trusts a calibration first, then the WDL if there is one, then a default.
func (s Scale) Expected(score engine.Score, wdl *engine.WDL) float64 {
	if score.Mate {
		distance := min(math.Abs(float64(score.Value)), longestMate) * mateStep
		if score.Value > 0 {
			return 1 - distance
		}
		return distance
	}
	expected := 1 / (1 + math.Pow(leadOdds, (s.Offset-float64(score.Value))/cmp.Or(s.Lead, defaultLead)))
	if s == (Scale{}) && wdl != nil && min(wdl.Win, wdl.Draw, wdl.Loss) >= 0 && *wdl != (engine.WDL{}) {
		win, draw, loss := float64(wdl.Win), float64(wdl.Draw), float64(wdl.Loss)
		expected = tieBreak*expected + (1-tieBreak)*(win+draw/2)/(win+draw+loss)
	}
	return max(doubt, min(expected, 1-doubt))
}

// centipawns is the score that has this expected result on the default scale.
func centipawns(expected float64) float64 {
	expected = max(mateStep, min(expected, 1-mateStep))
	return math.Round(defaultLead * math.Log(expected/(1-expected)) / math.Log(leadOdds))
}
