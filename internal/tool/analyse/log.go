package analyse

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/render"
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
	game := &review.Game{}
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
	game.Title = logTitle(records, game)
	return game
}

// logTitle tells a log's game from others: by what the committee did in it, its first and last moves, and when it began.
func logTitle(records []votelog.Record, game *review.Game) string {
	const openingPlies = 6
	parts := []string{role(records)}
	var first []board.Move
	for _, p := range game.Positions[:min(len(game.Positions), openingPlies)] {
		if p.Path == nil || p.Played == engine.NoMove {
			break
		}
		first = append(first, p.Read(p.Played))
	}
	moves := "from " + game.Positions[0].Name
	if first != nil {
		moves = render.Moves(*game.Positions[0].Board(), first...)
	} else if at := game.Positions[0].Board(); at != nil {
		moves = "from " + at.FEN()
	}
	if last := game.Positions[len(game.Positions)-1].Board(); last != nil && len(game.Positions) > len(first)+1 {
		moves += fmt.Sprintf(" … to move %d", last.FullmoveNumber())
	}
	parts = append(parts, moves, string(game.Ending()), records[0].Game.Format("2006-01-02 15:04:05 MST"))
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// role says what the committee did in a game.
func role(records []votelog.Record) string {
	var sides []string
	for _, record := range records {
		if at := logged(record).Board(); record.Search == votelog.Move && at == nil {
			return "Quorum's game"
		} else if record.Search == votelog.Move && !slices.Contains(sides, at.SideToMove().String()) {
			sides = append(sides, at.SideToMove().String())
		}
	}
	if sides == nil {
		return "Analysis"
	}
	return "Quorum as " + render.List(sides)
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
