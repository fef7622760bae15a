package store

import (
	"maps"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// Repertoire names the lines that the user has prepared for one side.
type Repertoire struct {
	// File is the name of their file, without its folder. It is empty for text that came from no file.
	File string
	Side board.Color
}

// ImportRepertoire is like [Store.Import], and notes the side's moves as prepared. They replace those of the last
// import of that file, whereas text from no file only adds. It counts the prepared moves that are new and that have gone.
func (s *Store) ImportRepertoire(r Repertoire, chapters ...*pgn.Game) (added, dropped int, err error) {
	err = s.write(func() {
		given := map[MoveID]bool{}
		for _, chapter := range chapters {
			s.importLine(analysis.NewPath(chapter.Start), 0, chapter.Moves, func(mover board.Color, id MoveID) {
				if mover == r.Side {
					given[id] = true
				}
			})
		}
		for _, id := range s.preparedIn(r) {
			if given[id] {
				delete(given, id)
			} else if r.File != "" {
				s.exec("DELETE FROM prepared WHERE move = ? AND file = ?", id, r.File)
				dropped++
			}
		}
		for _, id := range slices.Sorted(maps.Keys(given)) {
			s.prepareMove(r, id)
		}
		added = len(given)
	})
	return added, dropped, err
}

func sideName(side board.Color) string { return strings.ToLower(side.String()) }

func (s *Store) prepareMove(r Repertoire, id MoveID) {
	s.exec("INSERT OR IGNORE INTO prepared VALUES (?, ?, ?)", id, sideName(r.Side), r.File)
}

func (s *Store) preparedIn(r Repertoire) (ids []MoveID) {
	var id MoveID
	s.each("SELECT move FROM prepared WHERE side = ? AND file = ?", arguments{sideName(r.Side), r.File}, func() { ids = append(ids, id) }, &id)
	return ids
}

// filesWith names the repertoires' files that have a move.
func (s *Store) filesWith(id MoveID) (names []string) {
	var name string
	s.each("SELECT file FROM prepared WHERE move = ?", arguments{id}, func() { names = append(names, name) }, &name)
	return names
}

// Prepared returns the moves of all the user's repertoires, in the order in which they were given.
func (s *Store) Prepared() (moves []UserMove) {
	s.Lock()
	defer s.Unlock()
	var id MoveID
	var path, move string
	s.each("SELECT id, path, move FROM moves WHERE id IN (SELECT move FROM prepared) ORDER BY id", nil, func() {
		if end := s.readPath(path, move); end != nil {
			moves = append(moves, UserMove{id, end.Parent(), end.Move()})
		}
	}, &id, &path, &move)
	return moves
}
