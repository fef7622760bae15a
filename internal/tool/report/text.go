package report

import (
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/quorum/quorum/internal/results"
)

// columnGap is the number of spaces between columns.
const columnGap = 2

// Text writes the report of each match and, if there are several, their cross-table.
func Text(w io.Writer, matches ...*results.Match) error {
	var blocks []string
	for _, match := range matches {
		r := newReport(match)
		blocks = append(blocks, printable(r.conclusion())+"\n", printable(r.title())+"\n")
		for _, table := range r.tables() {
			blocks = append(blocks, table.String())
		}
	}
	if len(matches) > 1 {
		blocks = append(blocks, crossTable(matches).String())
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

func (t table) String() string {
	rows := t.Rows
	if t.Header != nil {
		rows = append([][]string{t.Header}, rows...)
	}
	var lines []byte
	for _, row := range rows {
		for i, cell := range row {
			if i > 0 {
				lines = append(lines, '\t')
			}
			lines = append(lines, printable(cell)...)
		}
		lines = append(lines, '\n')
	}
	// Writing to memory cannot fail.
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, columnGap, ' ', 0)
	_, _ = columns.Write(lines)
	_ = columns.Flush()
	return text.String()
}

// printable keeps names and engines' words from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
