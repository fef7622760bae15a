package lmr

import (
	"fmt"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/lmr/internal/search"
)

// replay plays out a position's moves, and says whether its start needs Chess960.
func replay(position engine.Position) (game *board.Game, chess960 bool, err error) {
	if position.Notation != "" {
		return nil, false, fmt.Errorf("the native engine reads positions in FEN, not %q", position.Notation)
	}
	return board.Replay(position.FEN, position.Moves)
}

// limits translates the words of "go". A limit of zero or less asks for the shortest search.
func (e *Engine) limits(req engine.Request, p *board.Position) search.Limits {
	var limits search.Limits
	given := req.Limits
	for _, text := range given.SearchMoves {
		if m, err := p.ParseUCI(string(text)); err == nil {
			limits.Moves = append(limits.Moves, m)
		} else {
			req.Report(engine.Info{Text: "searchmoves: " + err.Error()})
		}
	}
	if given.Infinite {
		return limits
	}
	limits.Depth, limits.Mate = positive(given.Depth), positive(given.Mate)
	limits.Nodes, limits.MoveTime = positive(given.Nodes), positive(given.MoveTime)
	limits.Clock = e.clock(given, p.SideToMove())
	if given.Ponder {
		limits.PonderHit = req.PonderHit
	}
	return limits
}

// clock returns the mover's clock. If only the opponent's was sent, that stands in for it.
func (e *Engine) clock(given engine.Limits, mover board.Color) *search.Clock {
	own, other, increment := given.WhiteTime, given.BlackTime, given.WhiteInc
	if mover == board.Black {
		own, other, increment = other, own, given.BlackInc
	}
	if own == nil {
		own = other
	}
	if own == nil {
		return nil
	}
	return &search.Clock{Remaining: *own, Increment: orZero(increment), MovesToGo: orZero(given.MovesToGo), Overhead: e.overhead}
}

// positive returns zero for a limit that is absent, and at least 1 for one that is given.
func positive[T int | int64 | time.Duration](limit *T) T {
	if limit == nil {
		return 0
	}
	return max(*limit, 1)
}

func orZero[T any](value *T) (zero T) {
	if value == nil {
		return zero
	}
	return *value
}
