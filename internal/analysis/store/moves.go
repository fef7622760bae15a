package store

import (
	"database/sql"
	"iter"
	"slices"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// MoveID is the store's number for one of the user's moves.
type MoveID int64

// UserMove is a move that the user wants checked.
type UserMove struct {
	ID MoveID
	// At is where it was first given, with at least as much of its past as the rules remember.
	At   *analysis.Path
	Move board.Move
}

// Import adds the moves and variations of games as the user's, to be checked.
func (s *Store) Import(games ...*pgn.Game) error {
	return s.write(func() {
		for _, game := range games {
			s.importLine(analysis.NewPath(game.Start), 0, game.Moves, func(board.Color, MoveID) {})
		}
	})
}

// importLine adds a line with its variations, and visits each move with the side that makes it.
func (s *Store) importLine(at *analysis.Path, previous MoveID, moves []pgn.Move, visit func(board.Color, MoveID)) {
	for _, move := range moves {
		var id MoveID
		if move.Move != board.NoMove {
			id = s.addMove(at, move.Move, true, previous)
			visit(at.Board().SideToMove(), id)
		}
		for _, variation := range move.Variations {
			s.importLine(at, previous, variation.Moves, visit)
		}
		at, previous = at.After(move.Move), id
	}
}

// ImportMove adds one move as the user's, to be checked.
func (s *Store) ImportMove(at *analysis.Path, move board.Move) error {
	return s.write(func() { s.importMove(at, move) })
}

func (s *Store) importMove(at *analysis.Path, move board.Move) MoveID {
	var previous MoveID
	if before := at.Parent(); before != nil {
		s.get("SELECT id FROM moves WHERE position = ? AND move = ? AND path NOTNULL", arguments{int64(before.Board().Key()), at.Move().String()}, &previous)
	}
	return s.addMove(at, move, true, previous)
}

// AddPlayed adds the last moves of these paths, which are from a reviewed game, to the tree.
func (s *Store) AddPlayed(paths ...*analysis.Path) error {
	return s.write(func() {
		for _, path := range paths {
			s.addMove(path.Parent(), path.Move(), false, 0)
		}
	})
}

// addMove adds a move as imported, or else as played. It keeps the first path by which a move was imported.
func (s *Store) addMove(at *analysis.Path, move board.Move, imported bool, previous MoveID) (id MoveID) {
	key := at.Board().Key()
	var located, played bool
	known := s.get("SELECT id, path NOTNULL, played FROM moves WHERE position = ? AND move = ?", arguments{int64(key), move.String()}, &id, &located, &played)
	if imported && located || !imported && played {
		return id
	}
	if !known {
		s.addPosition(at.Board())
		id = MoveID(s.exec("INSERT INTO moves (position, move, imported) VALUES (?, ?, 0)", int64(key), move.String()))
	}
	if imported {
		s.setPath(id, at, previous)
	} else {
		s.exec("UPDATE moves SET played = 1 WHERE id = ?", id)
	}
	s.changed(key)
	return id
}

// setPath says how the user came to a move. The whole path is kept, unless it goes on from a previous move of theirs.
func (s *Store) setPath(id MoveID, at *analysis.Path, previous MoveID) {
	if previous != 0 {
		at = at.Recent()
	}
	s.exec("UPDATE moves SET imported = 1, path = ?, previous = nullif(?, 0) WHERE id = ?", at.String(), previous, id)
}

func (s *Store) readMoves(at *board.Position) (played, imported []board.Move) {
	var text string
	var isImported bool
	s.each("SELECT move, imported FROM moves WHERE position = ?", arguments{int64(at.Key())}, func() {
		switch move, err := at.ParseUCI(text); {
		case err != nil:
			s.damaged(err)
		case isImported:
			imported = append(imported, move)
		default:
			played = append(played, move)
		}
	}, &text, &isImported)
	return played, imported
}

// CountUserMoves returns how many moves the user wants checked.
func (s *Store) CountUserMoves() (count int) {
	s.Lock()
	defer s.Unlock()
	s.get("SELECT count(*) FROM moves WHERE imported", nil, &count)
	return count
}

// UserMoves yields those moves in the order in which they were given, a few at a time. The store is free meanwhile.
func (s *Store) UserMoves() iter.Seq[[]UserMove] {
	const query = "SELECT id, path, move FROM moves WHERE imported AND id > ? AND path NOTNULL ORDER BY id LIMIT 16"
	return func(yield func([]UserMove) bool) {
		for last := MoveID(0); ; {
			var batch []UserMove
			var path, move string
			s.Lock()
			s.each(query, arguments{last}, func() {
				if end := s.readPath(path, move); end != nil {
					batch = append(batch, UserMove{last, end.Parent(), end.Move()})
				}
			}, &last, &path, &move)
			s.Unlock()
			if len(batch) == 0 || !yield(batch) {
				return
			}
		}
	}
}

// LineTo returns the user's line that ends with a move.
func (s *Store) LineTo(move UserMove) *analysis.Path {
	s.Lock()
	defer s.Unlock()
	var start string
	var moves []string
	var seen []MoveID
	for id := (sql.Null[MoveID]{V: move.ID, Valid: true}); id.Valid && !slices.Contains(seen, id.V); {
		var text string
		seen = append(seen, id.V)
		s.get("SELECT path, move, previous FROM moves WHERE id = ?", arguments{id.V}, &start, &text, &id)
		moves = append(moves, text)
	}
	slices.Reverse(moves)
	if line := s.readPath(start, moves...); line != nil {
		return line
	}
	return move.At.After(move.Move)
}

// readPath returns a stored path with more moves, or nil if they are damaged.
func (s *Store) readPath(text string, moves ...string) *analysis.Path {
	path, err := analysis.ParsePath(text)
	if err != nil {
		s.damaged(err)
		return nil
	}
	legal := analysis.LegalPart(*path.Board(), moves...)
	if len(legal) < len(moves) {
		s.damaged("a line of the user's has an illegal move")
		return nil
	}
	return path.After(legal...)
}
