package analysis

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/quorum/quorum/plugins/engine"
)

// Rows are written as they come, so columns have a least width that keeps most of them in line.
const (
	columnWidth   = 10
	columnPadding = 2
)

// NewTable returns a writer of text for a terminal: for each position the decision, then a row for each member.
func NewTable(w io.Writer) Writer { return &table{out: w} }

type table struct {
	out    io.Writer
	titled int // the number of the latest game whose title was written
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
	if err := rows.Flush(); err != nil {
		return err
	}
	_, err := fmt.Fprintln(t.out, &text)
	return err
}

func (*table) Game(*Game) error { return nil }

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
	return rows.Flush()
}

func (v view) heading() string {
	heading := fmt.Sprintf("%s %s by %s (%s)", v.Name, v.Decision.marked(), v.Decision.Policy, v.Decision.Reason)
	if v.Played != nil {
		heading += "; played " + v.Played.SAN
	}
	if len(v.Best) > 0 {
		heading += "; best " + strings.Join(v.Best, " ")
	}
	if len(v.Avoid) > 0 {
		heading += "; avoid " + strings.Join(v.Avoid, " ")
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

func (v verdictView) scoreAndDepth() string {
	if v.Score == "" {
		return ""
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
