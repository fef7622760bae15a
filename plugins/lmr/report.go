package lmr

import (
	"math"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/lmr/internal/search"
)

// The chance of a win is a logistic curve of the score, in centipawns. These are the likeliest
// values for 240 games of self-play from 120 openings, at 10,000 nodes a move and not adjudicated.
// Slower games are drawn more.
const (
	evenWinScore = 129 // the score that wins half the time
	winSpread    = 69  // how much more multiplies the odds by e
)

// speaker puts the search's findings in the contract's terms.
type speaker struct {
	chess960, showWDL bool
}

func (s speaker) move(m board.Move) engine.Move { return engine.Move(m.UCI(s.chess960)) }

func (s speaker) result(pv []board.Move) (result engine.Result) {
	if len(pv) > 0 {
		result.Move = s.move(pv[0])
	}
	if len(pv) > 1 {
		result.Ponder = s.move(pv[1])
	}
	return result
}

func (s speaker) info(p search.Progress) engine.Info {
	info := engine.Info{
		Depth: p.Depth, SelDepth: p.SelDepth, MultiPV: p.Rank, Score: score(p.Line),
		Nodes: p.Nodes, NPS: int64(float64(p.Nodes) / max(p.Time, time.Microsecond).Seconds()),
		HashFull: p.HashFull, TBHits: p.TableHits, Time: p.Time, PV: make([]engine.Move, len(p.Moves)),
	}
	for i, m := range p.Moves {
		info.PV[i] = s.move(m)
	}
	if s.showWDL {
		win, loss := winChance(p.Score), winChance(-p.Score)
		info.WDL = &engine.WDL{Win: win, Draw: certain - win - loss, Loss: loss}
	}
	return info
}

func score(line search.Line) *engine.Score {
	s := engine.Score{Value: line.Score.Centipawns()}
	if moves, ok := line.Score.MateIn(); ok {
		s.Value, s.Mate = moves, true
	}
	if line.Bound == search.Lower {
		s.Bound = engine.LowerBound
	}
	return &s
}

// certain is the whole of a chance, which is given in thousandths.
const certain = 1000

func winChance(s search.Score) int {
	return int(math.Round(certain / (1 + math.Exp(float64(evenWinScore-s)/winSpread))))
}
