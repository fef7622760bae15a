package store

import (
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// GameID is the store's number for one of the user's games. No other game ever gets it.
type GameID int

// AddGames keeps those of the games that the store lacks, and counts them. A game that it has gains
// what only the new export says, such as the clocks or the user's comments.
func (s *Store) AddGames(games ...*pgn.Game) (added int, err error) {
	keys, texts := make([]string, len(games)), make([]string, len(games))
	for i, game := range games {
		if texts[i], err = spell(game); err != nil {
			return 0, err
		}
		keys[i] = GameKey(game)
	}
	err = s.write(func() {
		for i, key := range keys {
			var id GameID
			var kept string
			if !s.get("SELECT id, pgn FROM games WHERE key = ?", arguments{key}, &id, &kept) {
				s.exec("INSERT INTO games VALUES (NULL, ?, ?)", key, texts[i])
				added++
			} else if kept != texts[i] {
				s.enrich(id, kept, games[i])
			}
		}
	})
	return added, err
}

func (s *Store) enrich(id GameID, kept string, other *pgn.Game) {
	game := s.readGame(kept)
	if game == nil {
		return
	}
	merge(game, other)
	if text, err := spell(game); err == nil && text != kept {
		s.exec("UPDATE games SET pgn = ? WHERE id = ?", text, id)
		s.exec("DELETE FROM summaries WHERE game = ?", id)
	}
}

func spell(game *pgn.Game) (string, error) {
	var text strings.Builder
	err := pgn.Write(&text, game)
	return text.String(), err
}

// Game returns one of the user's games, or nil if there is none with that number.
func (s *Store) Game(id GameID) *pgn.Game {
	s.Lock()
	defer s.Unlock()
	var text string
	if !s.get("SELECT pgn FROM games WHERE id = ?", arguments{id}, &text) {
		return nil
	}
	return s.readGame(text)
}

func (s *Store) readGame(text string) *pgn.Game {
	game, err := pgn.NewReader(strings.NewReader(text), "a game", pgn.Options{}).Read()
	if game == nil {
		s.damaged(err)
	}
	return game
}

// RemoveGames forgets games, but not what engines have said about their positions.
func (s *Store) RemoveGames(ids ...GameID) error {
	return s.write(func() {
		for _, id := range ids {
			s.exec("DELETE FROM summaries WHERE game = ?", id)
			s.exec("DELETE FROM games WHERE id = ?", id)
		}
	})
}

// Summary is what has been read about a game, as text that the store only caches. It must say which evidence it rests on.
type Summary struct {
	Game GameID
	// Brief is read for all games at once, and the details of a side only when they are wanted.
	Brief []byte
	Sides [2][]byte
}

// Briefs visits every game's number in order, with the brief of its summary, which is empty if none is cached.
func (s *Store) Briefs(visit func(id GameID, brief []byte)) {
	s.Lock()
	defer s.Unlock()
	var id GameID
	var brief []byte
	s.each("SELECT id, summary FROM games LEFT JOIN summaries ON game = id ORDER BY id", nil, func() { visit(id, brief) }, &id, &brief)
}

// Details returns what a game's summary has of one side.
func (s *Store) Details(id GameID, side board.Color) (details []byte) {
	s.Lock()
	defer s.Unlock()
	s.get("SELECT iif(?, white, black) FROM summaries WHERE game = ?", arguments{side == board.White, id}, &details)
	return details
}

// SetSummaries caches summaries of games that the store still has.
func (s *Store) SetSummaries(summaries ...Summary) error {
	return s.write(func() {
		for _, summary := range summaries {
			s.exec("INSERT OR REPLACE INTO summaries SELECT id, ?, ?, ? FROM games WHERE id = ?",
				string(summary.Brief), string(summary.Sides[board.White]), string(summary.Sides[board.Black]), summary.Game)
		}
	})
}
