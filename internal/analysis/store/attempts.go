package store

import (
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/chess/board"
)

// Attempt is the user's answer to an exercise. Whether it was right is for the judge to say.
type Attempt struct {
	At *analysis.Path
	// Move is board.NoMove if the user asked for the solution.
	Move board.Move
	Time time.Time
}

// AddAttempt saves an answer.
func (s *Store) AddAttempt(a Attempt) error {
	var move *string
	if a.Move != board.NoMove {
		move = new(a.Move.String())
	}
	return s.write(func() {
		s.exec("INSERT INTO attempts VALUES (NULL, ?, ?, ?)", a.At.Recent().String(), move, a.Time.Unix())
	})
}

// Attempts returns all answers, the earliest first.
func (s *Store) Attempts() (attempts []Attempt) {
	s.Lock()
	defer s.Unlock()
	var path, text string
	var seconds int64
	s.each("SELECT path, coalesce(move, ''), time FROM attempts ORDER BY id", nil, func() {
		if at := s.readPath(path); at != nil {
			move, _ := at.Board().ParseUCI(text)
			attempts = append(attempts, Attempt{at, move, time.Unix(seconds, 0)})
		}
	}, &path, &text, &seconds)
	return attempts
}
