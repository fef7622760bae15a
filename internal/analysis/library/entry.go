package library

import (
	"cmp"
	"strings"

	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/totals"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
)

// Entry is what a list says of a game.
type Entry struct {
	Number int
	// Names are White's and Black's. These and the other tags are empty if they are unknown.
	Names                              [2]string
	Date, Time, Event, Opening, Result string
	Plies                              int
	// Players has the review of each side, or nil if that is missing or incomplete.
	Players [2]*review.Player
}

// NewEntry lists a game that came from PGN.
func NewEntry(game *review.Game) Entry {
	e := Entry{
		Number: game.Number, Date: cmp.Or(game.Record.Known("Date"), game.Record.Known("UTCDate")), Time: cmp.Or(game.Record.Known("UTCTime"), game.Record.Known("Time")),
		Event: game.Record.Known("Event"), Opening: opening(game.Record), Plies: len(game.Record.Moves),
	}
	if game.Record.Result != pgn.Unfinished {
		e.Result = string(game.Record.Result)
	}
	for _, side := range []board.Color{board.White, board.Black} {
		if e.Names[side] = game.Record.Known(side.String()); game.Unjudged() == 0 {
			e.Players[side] = game.Player(side)
		}
	}
	return e
}

// opening has the code and the name that the tags give, or in place of a name the first moves.
func opening(record *pgn.Game) string {
	o := totals.NewGame(record, board.White, nil, nil, nil).Opening
	return strings.TrimSpace(o.ECO + " " + cmp.Or(o.Name, strings.Join(o.Moves, " ")))
}

// compareAge orders games from the oldest to the newest. Those without a date come first.
func compareAge(a, b *Entry) int {
	return cmp.Or(strings.Compare(a.Date, b.Date), strings.Compare(a.Time, b.Time), a.Number-b.Number)
}
