package store

import (
	"strings"

	"github.com/quorum/quorum/internal/chess/pgn"
)

// GameID is the store's number for one of the user's games. No other game ever gets it.
type GameID int

// AddGames keeps those of the games that the store lacks, and counts them. Of two exports of one game it
// keeps the longer, which may have the clocks or the user's comments.
func (s *Store) AddGames(games ...*pgn.Game) (added int, err error) {
	keys, texts := make([]string, len(games)), make([]strings.Builder, len(games))
	for i, game := range games {
		if keys[i] = GameKey(game); err == nil {
			err = pgn.Write(&texts[i], game)
		}
	}
	if err != nil {
		return 0, err
	}
	err = s.write(func() {
		for i, key := range keys {
			var id GameID
			var kept string
			if text := texts[i].String(); !s.get("SELECT id, pgn FROM games WHERE key = ?", arguments{key}, &id, &kept) {
				s.exec("INSERT INTO games VALUES (NULL, ?, ?)", key, text)
				added++
			} else if len(text) > len(kept) {
				s.exec("UPDATE games SET pgn = ? WHERE id = ?", text, id)
				s.exec("DELETE FROM summaries WHERE game = ?", id)
			}
		}
	})
	return added, err
}

// Game returns one of the user's games, or nil if there is none with that number.
func (s *Store) Game(id GameID) *pgn.Game {
	s.Lock()
	defer s.Unlock()
	var text string
	if !s.get("SELECT pgn FROM games WHERE id = ?", arguments{id}, &text) {
		return nil
	}
	game, err := pgn.NewReader(strings.NewReader(text), "a game", pgn.Options{}).Read()
	if game == nil {
		s.damaged(err)
	}
	return game
}

// Summaries visits every game's number in order, with the summary that is cached for it, which may be empty.
func (s *Store) Summaries(visit func(id GameID, summary []byte)) {
	s.Lock()
	defer s.Unlock()
	var id GameID
	var summary []byte
	s.each("SELECT id, summary FROM games LEFT JOIN summaries ON game = id ORDER BY id", nil, func() { visit(id, summary) }, &id, &summary)
}

// SetSummaries caches what has been read about games. Each summary must say which evidence it rests on.
func (s *Store) SetSummaries(summaries map[GameID][]byte) error {
	return s.write(func() {
		for id, summary := range summaries {
			s.exec("INSERT OR REPLACE INTO summaries VALUES (?, ?)", id, string(summary))
		}
	})
}
