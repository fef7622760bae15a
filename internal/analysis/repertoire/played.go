package repertoire

import (
	"slices"

	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// Departure is where a played game left the file for good.
type Departure struct {
	// Game is the game's number.
	Game  int
	Title string
	// Board is the game's last position that the file has, as From. Move was played there, by the user or the opponent.
	Board  board.Position
	From   *Position
	Move   board.Move
	ByUser bool
}

// meeting is an opponent's move in the game with some number.
type meeting struct {
	reply board.Move
	game  int
}

// Compare follows a game in which the user had the file's side. A game that comes back into the file by
// another order of moves has not left it, and nor has one that ends in it or is never in it.
func (f *File) Compare(number int, game *pgn.Game) {
	f.Games++
	last, at := Departure{Game: number}, game.Start
	for _, move := range game.Moves {
		if move.Move == board.NoMove {
			break
		}
		if known := f.byKey[at.Key()]; known != nil {
			last.Board, last.From, last.Move, last.ByUser = at, known, move.Move, f.usersTurn(known)
			if met := (meeting{move.Move, number}); !last.ByUser && !f.answers(known, move.Move) && !slices.Contains(known.met, met) {
				known.met = append(known.met, met)
			}
		}
		at.Play(move.Move)
	}
	if last.From != nil && f.byKey[at.Key()] == nil && !last.From.has(last.Move) {
		last.Title = review.Title(game)
		f.Departures = append(f.Departures, last)
	}
}
