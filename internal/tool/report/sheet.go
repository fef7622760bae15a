package report

import (
	_ "embed"
	"html/template"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"
)

// columnGap is the number of spaces between columns.
const columnGap = 2

//go:embed page.html
var pageTemplate string

// Sheet is what a command has found, in the form that a terminal and a web page share. All of it is shown as text.
type Sheet []Part

// Part is one topic of a sheet.
type Part struct {
	Title, Conclusion string
	Tables            []Table
	// Charts follow the first table, on a page only.
	Charts []chart
}

// Table is rows of cells. The first cell of a row names it.
type Table struct {
	Header []string
	Rows   [][]string
}

// Add adds a row.
func (t *Table) Add(cells ...string) {
	t.Rows = append(t.Rows, cells)
}

// HTML writes the sheet as a page that stands alone.
func (s Sheet) HTML(w io.Writer) error {
	layout, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	return layout.Execute(w, s)
}

// Text writes the sheet for a terminal.
func (s Sheet) Text(w io.Writer) error {
	var blocks []string
	for _, part := range s {
		if part.Conclusion != "" {
			blocks = append(blocks, Printable(part.Conclusion)+"\n")
		}
		for _, table := range part.Tables {
			blocks = append(blocks, table.String())
		}
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

// String lines up the columns.
func (t Table) String() string {
	rows := t.Rows
	if t.Header != nil {
		rows = append([][]string{t.Header}, rows...)
	}
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, columnGap, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = Printable(cell)
		}
		_, _ = io.WriteString(columns, strings.Join(cells, "\t")+"\n") // Writing to memory cannot fail.
	}
	_ = columns.Flush()
	return text.String()
}

// Printable keeps names and engines' words from steering the terminal or starting a line of their own.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}
