package marks

import (
	"math"

	"github.com/quorum/quorum/internal/analysis"
)

// A move's accuracy is accuracyScale · e^(−accuracyDecay · loss) + accuracyShift.
const (
	accuracyScale = 103.1668
	accuracyDecay = 0.043544
	accuracyShift = 1 - 3.1669
)

// A move weighs as much as Win% varies in a window of a tenth of the game, both within bounds.
const (
	windowsPerGame            = 10
	leastWindow, widestWindow = 2, 8
	leastWeight, mostWeight   = 0.5, 12
)

// CappedWinPercent is the Win% from which accuracy is worked out. No score counts for more than ten pawns, not even a mate.
func CappedWinPercent(score analysis.Score) float64 {
	const most = 1000
	return WinPercent(max(-most, min(score, most)))
}

// Graded is one of a player's moves.
type Graded struct {
	// Ply is the index, in the game's course, of the position before the move.
	Ply int
	// Best is the best move's score, and Played this one's.
	Best, Played analysis.Score
}

// Accuracy grades a player's moves, of which there is at least one, from 0 to 100 and to one
// decimal. Course is one side's capped Win% in each position of the game.
//
// It is the mean of two means: a harmonic one, which does not let many easy moves hide a blunder,
// and one that weighs most the moves made while the game was in motion.
func Accuracy(course []float64, moves []Graded) float64 {
	width := min(max(leastWindow, min((len(course)-1)/windowsPerGame, widestWindow)), len(course))
	var inverses, weighted, weights float64
	for _, move := range moves {
		loss := max(0, CappedWinPercent(move.Best)-CappedWinPercent(move.Played))
		accuracy := max(0, min(accuracyScale*math.Exp(-accuracyDecay*loss)+accuracyShift, 100))
		end := max(width, min(move.Ply+2, len(course)))
		weight := max(leastWeight, min(deviation(course[end-width:end]), mostWeight))
		inverses += 1 / max(accuracy, 1)
		weighted += weight * accuracy
		weights += weight
	}
	const steps = 10
	return math.Round((float64(len(moves))/inverses+weighted/weights)/2*steps) / steps
}

// deviation is the standard deviation.
func deviation(values []float64) float64 {
	var sum, squares float64
	for _, value := range values {
		sum, squares = sum+value, squares+value*value
	}
	count := float64(len(values))
	return math.Sqrt(max(0, squares/count-sum*sum/(count*count)))
}
