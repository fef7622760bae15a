package match

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/plugins/engine"
)

var pgnResults = [...]pgn.Result{blackWins: pgn.BlackWins, drawn: pgn.Draw, whiteWins: pgn.WhiteWins}

// pgn gives the finished game with each search as a comment, in the form that other match
// runners write and that GUIs plot: "+0.31/12 0.016s", for the side that moved.
func (g *game) pgn(round string) *pgn.Game {
	record := &pgn.Game{Start: g.opening.Start, Chess960: g.conditions.Chess960, Result: pgnResults[g.outcome]}
	position := g.opening.Start
	var moves []board.Move
	add := func(move board.Move, comment string) {
		record.Moves = append(record.Moves, pgn.Move{Move: move, Comments: []string{comment}})
		moves = append(moves, move)
		position.Play(move)
	}
	for _, move := range g.opening.Moves {
		add(move, "book")
	}
	for _, played := range g.plies {
		add(played.move, played.comment(&position))
	}
	// Some GUIs keep only one comment a move.
	if last := len(record.Moves) - 1; last >= 0 {
		record.Moves[last].Comments[0] += ", " + g.reason
	} else {
		record.Comments = []string{g.reason}
	}
	record.Tags = g.tags(round, moves)
	return record
}

func (g *game) tags(round string, moves []board.Move) []pgn.Tag {
	var tags []pgn.Tag
	add := func(name, value string) { tags = append(tags, pgn.Tag{Name: name, Value: value}) }
	white, black := g.seats[board.White].side, g.seats[board.Black].side
	add("Event", g.conditions.Event())
	add("Date", g.began.Format("2006.01.02"))
	add("Round", round)
	add("White", white.Name)
	add("Black", black.Name)
	if g.conditions.Chess960 {
		add("Variant", "fischerandom") // the only name that Cute Chess knows
	}
	if eco, ok := openings.Classify(g.opening.Start, moves); ok {
		add("ECO", eco.Code)
		add("Opening", eco.Name)
	}
	if white.Limits.Clock == black.Limits.Clock {
		add("TimeControl", timeControlTag(white.Limits.Clock))
	} else {
		add("WhiteTimeControl", timeControlTag(white.Limits.Clock))
		add("BlackTimeControl", timeControlTag(black.Limits.Clock))
	}
	add("PlyCount", strconv.Itoa(len(moves)))
	add("Termination", g.termination())
	return tags
}

func timeControlTag(control results.TimeControl) string {
	if control.Base == 0 {
		return "-"
	}
	return control.String()
}

// termination is the ending in the PGN standard's words.
func (e ending) termination() string {
	switch {
	case e.adjudicated:
		return "adjudication"
	case e.forfeit == results.Time:
		return "time forfeit"
	case e.forfeit == results.IllegalMove:
		return "rules infraction"
	case e.forfeit != "":
		return "abandoned"
	default:
		return "normal"
	}
}

func (p ply) comment(before *board.Position) string {
	if p.told != "" {
		return p.told
	}
	comment := fmt.Sprintf("%.3fs", p.elapsed.Seconds())
	if p.line.Score != nil {
		comment = evaluation(p.line.Score, p.line.Depth) + " " + comment
	}
	if p.Vote == nil {
		return comment
	}
	ballots := make([]string, len(p.Vote.Ballots))
	for i, ballot := range p.Vote.Ballots {
		ballots[i] = describeBallot(ballot, before)
	}
	return fmt.Sprintf("%s; vote: %s; %s", comment, strings.Join(ballots, ", "), cmp.Or(p.Vote.Reason, p.Vote.Policy))
}

func describeBallot(ballot engine.Ballot, before *board.Position) string {
	words := []string{ballot.Member}
	if move, err := before.ParseUCI(string(ballot.Move)); err == nil {
		words = append(words, before.SAN(move))
	}
	if ballot.Score != nil {
		words = append(words, evaluation(ballot.Score, ballot.Depth))
	}
	if ballot.State != engine.Final {
		words = append(words, "("+string(ballot.State)+")")
	}
	return strings.Join(words, " ")
}

// evaluation counts a mate in plies, as Cute Chess and fastchess do.
func evaluation(score *engine.Score, depth int) string {
	switch {
	case !score.Mate:
		return fmt.Sprintf("%s/%d", score, depth)
	case score.Value > 0:
		return fmt.Sprintf("+M%d/%d", 2*score.Value-1, depth)
	default:
		return fmt.Sprintf("-M%d/%d", -2*score.Value, depth)
	}
}
