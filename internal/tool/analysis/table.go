package analysis

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// Rows are written as they come, so columns have a least width that keeps most of them in line.
const (
	columnWidth   = 10
	columnPadding = 2
)

// NewTable returns a writer of text for a terminal: for each position the decision, then a row for
// each member. It ends with each game's turning points and players.
func NewTable(w io.Writer) Writer { return &table{out: w} }

type table struct {
	out    io.Writer
	titled int // the number of the latest game whose title was written
	// reviews is the text that ends the table.
	reviews bytes.Buffer
}

func (t *table) Position(game *Game, position *Position) error {
	var text bytes.Buffer
	if t.titled != game.Number {
		t.titled = game.Number
		fmt.Fprintf(&text, "%s\n\n", oneLine(game.Title))
	}
	v := newView(game, position)
	fmt.Fprintln(&text, oneLine(v.heading()))
	rows := tabwriter.NewWriter(&text, columnWidth, 0, columnPadding, ' ', 0)
	for _, m := range v.Members {
		fmt.Fprintf(rows, "  %s\t%s\t%s\t%s\n", oneLine(m.Name), oneLine(m.marked()), m.scoreAndDepth(), oneLine(m.Line+" "+m.remarks()))
	}
	for i, line := range v.Lines {
		writeLine(rows, "line "+strconv.Itoa(i+1), &line)
	}
	if err := rows.Flush(); err != nil {
		return err
	}
	if v.Played != nil && v.Played.sentence() != "" {
		fmt.Fprintf(&text, "  %s%s %s\n", v.Played.SAN, v.Played.Glyph, oneLine(v.Played.sentence()))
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

func writeLine(rows io.Writer, label string, line *lineView) {
	if line != nil {
		fmt.Fprintf(rows, "  %s\t%s\t%s\t%s\n", oneLine(label), line.marked(), line.scoreAndDepth(), line.Line)
	}
}

func (t *table) Game(game *Game) error {
	v := newReviewView(game)
	if v == nil {
		return nil
	}
	rows := tabwriter.NewWriter(&t.reviews, 0, 0, columnPadding, ' ', 0)
	fmt.Fprintf(rows, "\n%s\nTurning points:", oneLine(game.Title))
	if len(v.TurningPoints) == 0 {
		fmt.Fprint(rows, " none")
	}
	for _, point := range v.TurningPoints {
		played := game.Positions[point.Ply].describePlayed()
		fmt.Fprintf(rows, "\n  %s %s%s\t%s", point.Name, played.SAN, played.Glyph, oneLine(played.sentence()))
	}
	fmt.Fprintln(rows, "\nPlayers:")
	for side, player := range []*playerView{board.White: v.White, board.Black: v.Black} {
		if player != nil {
			fmt.Fprintf(rows, "  %s\taccuracy %.1f%%\tinaccuracies %d\tmistakes %d\tblunders %d\n",
				strings.TrimSuffix(board.Color(side).String()+", "+oneLine(player.Name), ", "),
				player.Accuracy, player.Inaccuracies, player.Mistakes, player.Blunders)
		}
	}
	return rows.Flush()
}

func (t *table) End(summary Summary) error {
	if summary.Positions == 0 {
		return nil
	}
	rows := tabwriter.NewWriter(t.out, 0, 0, columnPadding, ' ', 0)
	fmt.Fprintf(rows, "Members differ in %d of %d positions.\n", summary.Splits, summary.Positions)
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
	_, err := t.reviews.WriteTo(t.out)
	return err
}

func (v view) heading() string {
	heading := fmt.Sprintf("%s %s by %s (%s)", v.Name, v.Decision.marked(), v.Decision.Policy, v.Decision.Explanation)
	if v.Played != nil {
		heading += "; played " + v.Played.SAN + v.Played.Glyph
	}
	if len(v.Best) > 0 {
		heading += "; best " + strings.Join(v.Best, " ")
	}
	if len(v.Avoid) > 0 {
		heading += "; avoid " + strings.Join(v.Avoid, " ")
	}
	if v.MateIn != 0 {
		heading += "; mate in " + strconv.Itoa(v.MateIn)
	}
	return heading
}

// marked is the move and, in a test, whether it is right.
func (m moveView) marked() string {
	switch {
	case m.Solved == nil:
		return cmp.Or(m.SAN, "-")
	case *m.Solved:
		return m.SAN + " ✓"
	default:
		return m.SAN + " ✗"
	}
}

func (v lineView) scoreAndDepth() string {
	if v.Score == "" || v.Depth == 0 {
		return v.Score
	}
	return fmt.Sprintf("%s/%d", v.Score, v.Depth)
}

// remarks gives a member's verdicts, and its state if that is not a final answer.
func (m memberView) remarks() string {
	var remarks, verdicts []string
	if m.State != engine.Final {
		remarks = append(remarks, "("+strings.TrimSuffix(string(m.State)+": "+m.Fault, ": ")+")")
	}
	for _, verdict := range m.Verdicts {
		verdicts = append(verdicts, verdict.SAN+" "+verdict.scoreAndDepth())
	}
	if len(verdicts) > 0 {
		remarks = append(remarks, "(verdicts: "+strings.Join(verdicts, ", ")+")")
	}
	return strings.Join(remarks, " ")
}
