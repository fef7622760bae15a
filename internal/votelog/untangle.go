package votelog

import (
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// line is a run of records in which each position arises from the move before.
type line struct {
	records []Record
	// first and last are the places of its ends among all the records.
	first, last int
	// after is the position after its last move, if the rules are known and the move is legal.
	after *board.Position
}

// untangle tells apart, by their moves, games that began at the same instant.
//
// A break in the moves does not end a game: a GUI may take back, play from its book or jump about
// in analysis. So two lines are two games only if they overlap, or the later one starts afresh.
func untangle(records []Record) (games [][]Record) {
	var joined []*line
	for _, next := range traceLines(records) {
		var before *line
		for _, game := range joined {
			if game.last < next.first && (before == nil || game.last > before.last) {
				before = game
			}
		}
		if before == nil || next.records[0].opensGame() {
			joined = append(joined, next)
		} else {
			before.records, before.last = append(before.records, next.records...), next.last
		}
	}
	for _, game := range joined {
		games = append(games, game.records)
	}
	return games
}

func traceLines(records []Record) (lines []*line) {
	for place, record := range records {
		at := record.board()
		i := slices.IndexFunc(lines, func(l *line) bool { return l.leadsTo(record, at) })
		if i < 0 {
			i, lines = len(lines), append(lines, &line{first: place})
		}
		l := lines[i]
		l.records, l.last, l.after = append(l.records, record), place, play(at, record.Move)
	}
	return lines
}

// leadsTo reports whether a record, whose position is at, is the line's next.
func (l *line) leadsTo(next Record, at *board.Position) bool {
	last := l.records[len(l.records)-1]
	plies := next.Ply - last.Ply
	// A committee plays one side of a game, or both, from start to end.
	if plies != 1 && plies != 2 || len(l.records) > 1 && plies != l.records[1].Ply-l.records[0].Ply {
		return false
	}
	if last.Position != nil && next.Position != nil {
		played := append(slices.Clip(last.Position.Moves), last.Move)
		return len(next.Position.Moves) >= len(played) && slices.Equal(next.Position.Moves[:len(played)], played)
	}
	reached := l.after
	if plies == 2 {
		reached = play(reached, next.Last)
	}
	return reached != nil && at != nil && reached.Key() == at.Key()
}

// opensGame reports whether the record is of either side's first move in a game.
func (r Record) opensGame() bool {
	const blackIsUnmoved = "/pppppppp/8/8/"
	return r.Search == Move && r.Ply <= 1 && strings.Contains(r.FEN, blackIsUnmoved)
}

// board returns the position that was voted on, or nil under unchecked rules.
func (r Record) board() *board.Position {
	at, err := board.ParseFEN(r.FEN)
	if err != nil {
		return nil
	}
	return &at
}

// play returns the position after a move, or nil if there is none.
func play(at *board.Position, text engine.Move) *board.Position {
	if at == nil {
		return nil
	}
	move, err := at.ParseUCI(string(text))
	if err != nil {
		return nil
	}
	return new(at.After(move))
}
