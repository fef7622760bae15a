package store

import (
	"errors"
	"slices"

	"github.com/quorum/quorum/internal/analysis"
)

// ErrNotYours refuses to remove a move that only engines or reviewed games have.
var ErrNotYours = errors.New("is not in your lines")

// Removal lists moves that were taken out of the user's lines, each after the one that led to it.
type Removal []lineMove

// lineMove is one of the user's moves.
type lineMove struct {
	id, previous MoveID
	text         string
	// files are the repertoires that had it, once it has been removed.
	files []string
	// line ends with the move, and has the move reachedBy before that. Both are as a walk has found them.
	line      *analysis.Path
	reachedBy MoveID
}

// Remove takes the last move of a line out of the user's lines, with all of theirs that only it leads to.
// What engines have said stays, as do the moves of reviewed games.
func (s *Store) Remove(line *analysis.Path) (removed Removal, err error) {
	isCut := func(at *analysis.Path) bool {
		return at.Move() == line.Move() && at.Parent().Board().Key() == line.Parent().Board().Key()
	}
	err = s.write(func() {
		moves, starts := s.readLines()
		before := s.walk(moves, starts, func(*analysis.Path) bool { return false })
		after := s.walk(moves, slices.DeleteFunc(starts, func(start *analysis.Path) bool { return passes(start, isCut) }), isCut)
		kept := map[MoveID]bool{}
		for _, move := range after {
			kept[move.id] = true
		}
		for _, move := range before {
			if !kept[move.id] {
				move.files = s.filesWith(move.id)
				removed = append(removed, move)
				s.removeMove(move)
			}
		}
		for _, move := range after {
			if at := move.line.Parent(); !kept[move.previous] && (move.previous != 0 || move.reachedBy != 0) { // It is left with another way to its position.
				s.setPath(move.id, at, move.reachedBy)
			}
		}
	})
	if err == nil && removed == nil {
		err = ErrNotYours
	}
	return removed, err
}

// Restore undoes a removal.
func (s *Store) Restore(removed Removal) error {
	return s.write(func() {
		for _, move := range removed {
			at := move.line.Parent()
			id := s.importMove(at, move.line.Move())
			for _, file := range move.files {
				s.prepareMove(Repertoire{file, at.Board().SideToMove()}, id)
			}
		}
	})
}

// readLines returns the user's moves by their position's key, and the paths at which lines start.
func (s *Store) readLines() (moves map[uint64][]lineMove, starts []*analysis.Path) {
	moves = map[uint64][]lineMove{}
	var move lineMove
	var position int64
	var path string
	s.each("SELECT id, coalesce(previous, 0), move, position, path FROM moves WHERE imported AND path NOTNULL ORDER BY id", nil, func() {
		if moves[uint64(position)] = append(moves[uint64(position)], move); move.previous != 0 {
			return
		}
		if start := s.readPath(path); start != nil {
			starts = append(starts, start)
		}
	}, &move.id, &move.previous, &move.text, &position, &path)
	return moves, starts
}

// walk returns the moves that can be reached from the starts without one that is cut.
func (s *Store) walk(moves map[uint64][]lineMove, starts []*analysis.Path, isCut func(*analysis.Path) bool) (reached []lineMove) {
	seen := map[uint64]bool{}
	visit := func(at *analysis.Path, by MoveID) {
		key := at.Board().Key()
		for i := 0; !seen[key] && i < len(moves[key]); i++ {
			next := moves[key][i]
			if move, err := at.Board().ParseUCI(next.text); err != nil {
				s.damaged(err)
			} else if next.line, next.reachedBy = at.After(move), by; !isCut(next.line) {
				reached = append(reached, next)
			}
		}
		seen[key] = true
	}
	done := 0
	for _, start := range starts {
		for visit(start, 0); done < len(reached); done++ {
			visit(reached[done].line, reached[done].id)
		}
	}
	return reached
}

// passes reports whether one of a path's moves is cut.
func passes(path *analysis.Path, isCut func(*analysis.Path) bool) bool {
	for ; path.Parent() != nil; path = path.Parent() {
		if isCut(path) {
			return true
		}
	}
	return false
}

func (s *Store) removeMove(move lineMove) {
	key := move.line.Parent().Board().Key()
	s.exec("DELETE FROM prepared WHERE move = ?", move.id)
	s.exec("DELETE FROM moves WHERE id = ? AND NOT played", move.id)
	s.exec("UPDATE moves SET imported = 0, path = NULL, previous = NULL WHERE id = ?", move.id)
	s.exec(`DELETE FROM positions WHERE key = ?1
		AND NOT EXISTS (SELECT 1 FROM moves WHERE position = ?1) AND NOT EXISTS (SELECT 1 FROM searches WHERE position = ?1)`, int64(key))
	s.positions = 0
	s.changed(key)
}
