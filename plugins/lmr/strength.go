package lmr

import (
	"math"

	"github.com/quorum/quorum/plugins/lmr/internal/search"
)

const (
	leastElo, defaultElo, mostElo = 1000, 1500, 2900
	// fullSkill is the Skill Level that sets no limit. Those below it go up from leastElo.
	fullSkill   = 20
	eloPerSkill = (mostElo - leastElo) / (fullSkill - 1)
)

// anchors are the handicaps of some ratings, in rising order. They were fitted to games against
// Stockfish 15.1's UCI_Elo, and a new network or search needs them fitted again, with
// the script anchor. The first and the last lie beyond the games, and only keep the order.
var anchors = []struct{ elo, sight, misjudgement float64 }{
	{leastElo, 52, 140},
	{1350, 83, 111},
	{1700, 167, 78},
	{2000, 1750, 24},
	{2200, 7700, 10},
	{mostElo, 200000, 1},
}

// strength is the options that limit it.
type strength struct {
	limited    bool
	elo, skill int
}

// handicap returns what the options ask for. UCI_LimitStrength outranks Skill Level.
func (s strength) handicap() search.Handicap {
	switch {
	case s.limited:
		return handicapAt(float64(s.elo))
	case s.skill < fullSkill:
		return handicapAt(float64(leastElo + s.skill*eloPerSkill))
	default:
		return search.Handicap{}
	}
}

// handicapAt goes from one anchor to the next by equal ratios, as each is worth about the same Elo.
func handicapAt(elo float64) search.Handicap {
	next := 1
	for anchors[next].elo < elo {
		next++
	}
	below, above := anchors[next-1], anchors[next]
	between := func(from, to float64) float64 {
		return math.Round(from * math.Pow(to/from, (elo-below.elo)/(above.elo-below.elo)))
	}
	return search.Handicap{
		Sight:        int64(between(below.sight, above.sight)),
		Misjudgement: search.Score(between(below.misjudgement, above.misjudgement)),
	}
}
