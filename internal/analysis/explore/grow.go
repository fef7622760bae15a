package explore

import (
	"context"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
)

// firstLook is the length of the search that gives a new position its first values.
const firstLook = 50 * time.Millisecond

// Grow explores from a root until ctx ends or the answer is exact, and keeps so many of its moves valued.
// Unlike [Explorer.Settle] it leaves the user's own moves unchecked. To be stopped is no error.
func (e *Explorer) Grow(ctx context.Context, root analysis.Position, lines int) error {
	s := &settling{Explorer: e, root: root, lines: lines, visits: map[edge]int{}}
	err := s.survey(ctx, firstLook)
	if err == nil {
		err = s.settle(ctx, func() time.Duration { return Endless })
	}
	return unlessStopped(ctx, err)
}

// GrowAmong is [Explorer.Grow] for some of the root's moves. It goes round the positions after them, each time
// for twice as long. The best so many moves get that whole time, and the others less the further they trail.
func (e *Explorer) GrowAmong(ctx context.Context, root analysis.Position, lines int, moves []board.Move) error {
	const longestTurn = 1000 * time.Hour // Members answer at once when they see a mate.
	for turn := firstLook; turn < longestTurn; turn *= 2 {
		for rank, move := range e.Tree.Among(root, moves).Moves {
			if err := e.growFor(ctx, root.After(move.Move), turn/time.Duration(max(rank-lines+2, 1))); err != nil {
				return unlessStopped(ctx, err)
			}
		}
	}
	return nil
}

// growFor explores a position for a time, or only searches it if that is too short for a round.
func (e *Explorer) growFor(ctx context.Context, at analysis.Position, length time.Duration) error {
	s, began := &settling{Explorer: e, root: at, visits: map[edge]int{}}, time.Now()
	switch {
	case value.GameOver(at) != value.Ongoing:
		return nil
	case length < shortestRound:
		return s.searchRoot(ctx, e.Runner.Members(), analysis.Limits{MoveTime: max(length, leastEffort)}, 1)
	default:
		return s.settle(ctx, func() time.Duration { return length - time.Since(began) })
	}
}
