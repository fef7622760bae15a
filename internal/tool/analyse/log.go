package analyse

import (
	"slices"
	"strconv"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/scale"
	"github.com/quorum/quorum/internal/votelog"
	"github.com/quorum/quorum/plugins/engine"
)

// fromLog rebuilds a game from its votes. A log holds what the committee answered, which a GUI need
// not play, so a move counts as played only if it leads to the position of the next vote.
func fromLog(records []votelog.Record, scales *scale.Map) *review.Game {
	first := records[0]
	game := &review.Game{Title: "Game of " + first.Game.Format("2006-01-02 15:04:05 MST")}
	previous := opening(first)
	followed, ignored := false, false
	for i, record := range records {
		from := len(game.Positions) - 1
		if moves := between(previous, record); len(moves) > 0 {
			if i == 0 {
				game.Positions = append(game.Positions, logged(previous))
			}
			for _, move := range moves {
				play(game, move, previous.Ply)
				previous.Ply++
			}
			game.Positions = game.Positions[:len(game.Positions)-1] // the record says more about it
		}
		if i > 0 {
			followed = game.Positions[from].Played == previous.Move
			ignored = ignored || !followed
		}
		position := logged(record)
		position.Move, position.Vote = record.Move, record.Vote()
		position.Score = loggedScore(position.Vote, scales)
		game.Positions, previous = append(game.Positions, position), record
	}
	// No vote follows the last. If all the others were played, the committee was playing, and so was that one.
	if followed && !ignored && previous.Search == votelog.Move && previous.Move != engine.NoMove {
		play(game, previous.Move, previous.Ply)
	}
	return game
}

// loggedScore returns the master's score or, on that scale, the first that another member has.
func loggedScore(vote *engine.Vote, scales *scale.Map) (score *analysis.Score) {
	for _, ballot := range vote.Ballots {
		scales.Observe(ballot.Member, ballot.Score, ballot.WDL)
		if ballot.Score != nil && (score == nil || ballot.Member == vote.Master) {
			score = new(analysis.ScoreOf(scales.Convert(*ballot.Score, ballot.Member, vote.Master)))
		}
	}
	return score
}

// opening returns a record of the position from which a game probably began.
func opening(first votelog.Record) votelog.Record {
	if first.Position != nil {
		return votelog.Record{Position: &votelog.Position{Notation: first.Position.Notation, FEN: first.Position.FEN}}
	}
	return votelog.Record{FEN: board.StartFEN}
}

// logged returns a record's position.
func logged(record votelog.Record) *review.Position {
	if at, err := board.ParseFEN(record.FEN); err == nil {
		return review.NewPosition(analysis.NewPath(at), record.Chess960)
	}
	return unchecked(record.Ply)
}

func unchecked(ply int) *review.Position {
	return &review.Position{Name: "ply " + strconv.Itoa(ply+1)}
}

// play adds the position that a move leads to from the last one, which is at this ply.
func play(g *review.Game, move engine.Move, ply int) {
	last, next := g.Positions[len(g.Positions)-1], unchecked(ply+1)
	if last.Path != nil {
		legal := analysis.LegalPart(*last.Board(), move)
		if len(legal) == 0 {
			return
		}
		next = review.NewPosition(last.Path.After(legal[0]), last.Chess960)
	}
	last.Played, g.Positions = move, append(g.Positions, next)
}

// between returns the moves that lead from one record's position to another's, as far as the log shows them.
func between(from, to votelog.Record) []engine.Move {
	if a, b := from.Position, to.Position; a != nil && b != nil {
		if from.FEN+to.FEN == "" && a.FEN == b.FEN && len(a.Moves) < len(b.Moves) && slices.Equal(a.Moves, b.Moves[:len(a.Moves)]) {
			return b.Moves[len(a.Moves):]
		}
		return nil
	}
	start, end := logged(from).Board(), logged(to).Board()
	if start == nil || end == nil {
		return nil
	}
	const moveAndReply = 2
	return analysis.Spell(path(*start, end, moveAndReply), to.Chess960)
}

// path finds a series of at most so many moves from one position to another.
func path(from board.Position, to *board.Position, plies int) []board.Move {
	if plies == 0 {
		return nil
	}
	for _, move := range analysis.LegalMoves(&from) {
		next := from.After(move)
		if next.Key() == to.Key() {
			return []board.Move{move}
		}
		if rest := path(next, to, plies-1); rest != nil {
			return slices.Insert(rest, 0, move)
		}
	}
	return nil
}
