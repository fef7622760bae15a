package analysis

import (
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
)

// The fifty-move count matters from a count at which a search could see the limit, and at any count
// in endings of a few men, where wins are long.
const (
	countMattersFrom = 20
	fewMen           = 7
)

// Position is a position with only the history that can change its value, so that one search serves
// all the paths on which that history is the same.
//
// The fifty-move count is zero unless it matters. Earlier positions matter only if they have stood
// twice, as a side that can win never needs to repeat one.
type Position struct {
	Board board.Position
	// twice holds the keys of those earlier positions. If there are any, past has the moves that led here.
	twice []uint64
	past  *Path
}

// Position returns the path's end, with the history that matters.
func (p *Path) Position() Position {
	at := Position{Board: p.board}
	var seen []uint64
	for earlier := p.parent; earlier != nil && len(seen) < min(p.board.HalfmoveClock(), board.FiftyMoveLimit); earlier = earlier.parent {
		key := earlier.board.Key()
		if slices.Contains(seen, key) && !slices.Contains(at.twice, key) {
			at.twice = append(at.twice, key)
		}
		seen = append(seen, key)
	}
	switch {
	case at.twice != nil:
		at.past = p
	case p.board.HalfmoveClock() < countMattersFrom && p.board.Occupied().Count() > fewMen:
		at.Board = p.board.WithoutClock()
	}
	return at
}

// After returns the position after a legal move. It depends on this position alone, and not on how
// it was reached, which is what lets a backed-up value be cached.
func (p Position) After(move board.Move) Position {
	next := Position{Board: p.Board.After(move)}
	switch {
	case next.Board.HalfmoveClock() == 0:
	case p.past != nil:
		next.twice, next.past = p.twice, p.past.After(move)
	case p.Board.HalfmoveClock() == 0 && p.Board.Occupied().Count() > fewMen:
		next.Board = next.Board.WithoutClock()
	}
	return next
}

// Bare returns the position without any history.
func (p Position) Bare() Position { return Position{Board: p.Board.WithoutClock()} }

// Key tells positions apart, history included. Without any it is the board's own key.
func (p Position) Key() uint64 {
	const spread = 0x9e3779b97f4a7c15 // odd, so that different histories stay different
	return p.Board.Key() ^ (p.Repeats()+uint64(p.Board.HalfmoveClock()))*spread
}

// Repeats is a hash of the earlier positions that have stood twice, or zero if none has.
func (p Position) Repeats() (hash uint64) {
	for _, key := range p.twice {
		hash ^= key
	}
	return hash
}

// Threefold reports whether the position stands for the third time.
func (p Position) Threefold() bool { return slices.Contains(p.twice, p.Board.Key()) }

// Path returns what an engine must be told of the position.
func (p Position) Path() *Path {
	if p.past == nil {
		return NewPath(p.Board)
	}
	return p.past.Recent()
}
