package render

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/quorum/quorum/internal/analysis/totals"
)

// The text has so many rows of a long list, and names so many games in a row. JSON has all.
const listedRows, listedGames = 20, 8

// padding matches what empty cells leave at the end of a row.
var padding = regexp.MustCompile(`(?m) +$`)

func writeTotals(out io.Writer, t *totals.Totals) error {
	if t == nil || t.Games == 0 {
		return nil
	}
	var text bytes.Buffer
	rows := tabwriter.NewWriter(&text, 0, 0, columnPadding, ' ', 0)
	fmt.Fprintln(rows, "\nTotals\taccuracy\tscore\tgames\twhich")
	writeFigure(rows, "all", t.Figure)
	openings := make([]totals.Group, min(len(t.Openings), listedRows))
	for i := range openings {
		o := t.Openings[i]
		openings[i] = totals.Group{Name: fmt.Sprintf("%s %s, as %s", o.ECO, o.Name, capital(o.Side)), Figure: o.Figure}
	}
	for _, list := range []struct {
		title  string
		groups []totals.Group
		more   int
	}{
		{title: "phase", groups: t.PhaseGroups()}, {title: "colour", groups: t.Sides}, {"opening", openings, len(t.Openings) - len(openings)},
		{title: "time left", groups: t.Clock}, {title: "month", groups: t.Months},
	} {
		if len(list.groups) > 0 {
			fmt.Fprintf(rows, "By %s:\t\t\t\t\n", list.title)
		}
		for _, group := range list.groups {
			writeFigure(rows, group.Name, group.Figure)
		}
		if list.more > 0 {
			fmt.Fprintf(rows, "  %s\t\t\t\t\n", more(list.more))
		}
	}
	fmt.Fprint(rows, "\nMistakes made more than once:")
	if len(t.Repeated) == 0 {
		fmt.Fprint(rows, " none")
	}
	for _, r := range t.Repeated[:min(len(t.Repeated), listedRows)] {
		fmt.Fprintf(rows, "\n  %s %s%s\t%s was better\t%d games: %s\t%s", r.Name, r.SAN, r.Judgement.Glyph(), r.Better.SAN, r.Games, gameNumbers(r.Numbers), r.FEN)
	}
	if len(t.Repeated) > listedRows {
		fmt.Fprint(rows, "\n  ", more(len(t.Repeated)-listedRows))
	}
	fmt.Fprintln(rows)
	_ = rows.Flush() // A buffer takes all that it is given.
	_, err := out.Write(padding.ReplaceAll(text.Bytes(), nil))
	return err
}

func writeFigure(rows io.Writer, name string, f totals.Figure) {
	score := ""
	if f.Score != nil {
		score = fmt.Sprintf("%.0f%%", 100**f.Score)
	}
	fmt.Fprintf(rows, "  %s\t%.1f%%\t%s\t%d\t%s\n", OneLine(name), *f.Accuracy, score, f.Games, gameNumbers(f.Numbers))
}

func more(count int) string { return fmt.Sprintf("And %d more, which --json lists.", count) }

// gameNumbers writes rising numbers with their runs, as "1-4, 7".
func gameNumbers(numbers []int) string {
	var runs []string
	for len(numbers) > 0 {
		if len(runs) == listedGames {
			return strings.Join(runs, ", ") + " and more"
		}
		length := 1
		for length < len(numbers) && numbers[length] == numbers[0]+length {
			length++
		}
		run := strconv.Itoa(numbers[0])
		if length > 1 {
			run += "-" + strconv.Itoa(numbers[length-1])
		}
		runs, numbers = append(runs, run), numbers[length:]
	}
	return strings.Join(runs, ", ")
}
