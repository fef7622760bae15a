package render

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
)

// Rows are written as they come, so columns have a least width that keeps most of them in line.
const (
	columnWidth   = 10
	columnPadding = 2
)

// NewTable returns a writer of text for a terminal: for each position the decision, then a row for
// each member. It ends with each game's turning points and players, and the totals.
func NewTable(w io.Writer) review.Writer { return &table{out: w} }

type table struct {
	out    io.Writer
	titled int // the number of the latest game whose title was written
	// reviews is the text that ends the table.
	reviews bytes.Buffer
}

func (t *table) Position(game *review.Game, position *review.Position) error {
	var text bytes.Buffer
	if t.titled != game.Number {
		t.titled = game.Number
		fmt.Fprintf(&text, "%s\n\n", numbered(game))
	}
	v := NewView(game.Number, position)
	fmt.Fprintln(&text, OneLine(v.heading()))
	rows := tabwriter.NewWriter(&text, columnWidth, 0, columnPadding, ' ', 0)
	for _, m := range v.Members {
		fmt.Fprintf(rows, "  %s\t%s\t%s\t%s\n", OneLine(m.Name), OneLine(m.Marked()), m.ScoreAndDepth(), OneLine(m.Line.Line+" "+m.remarks()))
	}
	for i, line := range v.Lines {
		writeLine(rows, "line "+strconv.Itoa(i+1), &line)
	}
	if err := rows.Flush(); err != nil {
		return err
	}
	if sentence := Finding(position.Board(), position.Finding); sentence != "" {
		fmt.Fprintf(&text, "  %s%s %s\n", v.Played.SAN, v.Played.Glyph, OneLine(sentence))
		v.Played.writeLines(rows)
		if err := rows.Flush(); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintln(t.out, &text)
	return err
}

// writeLines writes the lines on which a move's review rests.
func (v *playedView) writeLines(rows io.Writer) {
	if !v.Disputed {
		writeLine(rows, "better", v.Better)
		writeLine(rows, "played", v.Continuation)
	}
	for _, opinion := range v.Opinions {
		writeLine(rows, opinion.Name+", better", opinion.Better)
		writeLine(rows, opinion.Name+", played", opinion.Continuation)
	}
}

func writeLine(rows io.Writer, label string, line *Line) {
	if line != nil {
		fmt.Fprintf(rows, "  %s\t%s\t%s\t%s\n", OneLine(label), line.Marked(), line.ScoreAndDepth(), line.Line)
	}
}

func (t *table) Game(game *review.Game) error {
	players := []*review.Player{board.White: game.Player(board.White), board.Black: game.Player(board.Black)}
	if players[board.White] == nil && players[board.Black] == nil {
		return nil
	}
	rows := tabwriter.NewWriter(&t.reviews, 0, 0, columnPadding, ' ', 0)
	fmt.Fprintf(rows, "\n%s\n", numbered(game))
	if ending := game.Ending(); ending != value.Ongoing {
		fmt.Fprintf(rows, "%s.\n", Ending(ending))
	}
	fmt.Fprint(rows, "Turning points:")
	points := game.TurningPoints()
	if len(points) == 0 {
		fmt.Fprint(rows, " none")
	}
	for _, ply := range points {
		p := position{game.Positions[ply]}
		fmt.Fprintf(rows, "\n  %s %s%s\t%s", p.Name, p.move(p.Played).SAN, p.Finding.Judgement.Glyph(), OneLine(Finding(p.Board(), p.Finding)))
	}
	fmt.Fprintln(rows, "\nPlayers:")
	for side, player := range players {
		if player == nil {
			continue
		}
		grade := fmt.Sprintf("only %d reviewed", player.Moves)
		if player.Accuracy != nil {
			grade = fmt.Sprintf("accuracy %.1f%%", *player.Accuracy)
		}
		fmt.Fprintf(rows, "  %s\t%s\tinaccuracies %d\tmistakes %d\tblunders %d\n",
			strings.TrimSuffix(board.Color(side).String()+", "+OneLine(player.Name), ", "), grade, player.Inaccuracies, player.Mistakes, player.Blunders)
	}
	return rows.Flush()
}

func (t *table) End(summary review.Summary) error {
	if summary.Positions == 0 {
		return nil
	}
	rows := tabwriter.NewWriter(t.out, 0, 0, columnPadding, ' ', 0)
	fmt.Fprintf(rows, "Members differ in %d of %d positions.\n", summary.Splits, summary.Positions)
	if summary.Duplicates > 0 {
		fmt.Fprintln(rows, Duplicates(summary.Duplicates))
	}
	if suite := summary.Suite; suite != nil {
		fmt.Fprintf(rows, "\nSolved, of %d:\n", suite.Positions)
		for _, member := range suite.Members {
			fmt.Fprintf(rows, "  %s\t%d\n", member.Name, member.Solved)
		}
		fmt.Fprintf(rows, "  the committee\t%d\n", suite.Committee)
	}
	if err := rows.Flush(); err != nil {
		return err
	}
	if _, err := t.reviews.WriteTo(t.out); err != nil {
		return err
	}
	return writeTotals(t.out, summary.Totals)
}

// Duplicates says how many games were left out for having been read before.
func Duplicates(count int) string {
	return fmt.Sprintf("Further copies of a game, which were left out: %d.", count)
}

// numbered returns a game's title with the number that the page, the totals and JSON know it by.
func numbered(game *review.Game) string {
	if game.Unrelated {
		return OneLine(game.Title)
	}
	return fmt.Sprintf("Game %d: %s", game.Number, OneLine(game.Title))
}

func (v View) heading() string {
	heading := fmt.Sprintf("%s %s by %s (%s)", v.Name, v.Decision.Marked(), v.Decision.Policy, v.Decision.Explanation)
	if v.Played != nil {
		heading += "; played " + v.Played.SAN + v.Played.Glyph
	}
	return strings.Join(slices.Insert(v.Answers(), 0, heading), "; ")
}

// Answers lists what a suite asks for.
func (v View) Answers() (answers []string) {
	if len(v.Best) > 0 {
		answers = append(answers, "best "+strings.Join(v.Best, " "))
	}
	if len(v.Avoid) > 0 {
		answers = append(answers, "avoid "+strings.Join(v.Avoid, " "))
	}
	if v.MateIn != 0 {
		answers = append(answers, "mate in "+strconv.Itoa(v.MateIn))
	}
	return answers
}

// Marked is the move and, in a test, whether it is right.
func (m moveView) Marked() string {
	switch {
	case m.Solved == nil:
		return cmp.Or(m.SAN, "-")
	case *m.Solved:
		return m.SAN + " ✓"
	default:
		return m.SAN + " ✗"
	}
}
