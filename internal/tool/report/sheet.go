package report

import (
	"html/template"
	"io"
	"strings"
)

// Table is a report's table, for other commands' sheets.
type Table = table

// Sheet is another command's findings, in the look of a match's report. All of it is shown as text.
type Sheet []Part

// Part is one topic of a sheet. It has at least one table.
type Part struct {
	Title, Conclusion string
	Tables            []Table
}

// Text writes the sheet for a terminal.
func (s Sheet) Text(w io.Writer) error {
	var blocks []string
	for _, part := range s {
		blocks = append(blocks, printable(part.Conclusion)+"\n")
		for _, table := range part.Tables {
			blocks = append(blocks, table.String())
		}
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

// HTML writes the sheet as a page that stands alone.
func (s Sheet) HTML(w io.Writer) error {
	layout, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	var p page
	for _, part := range s {
		p.Sections = append(p.Sections, section{Title: part.Title, Conclusion: part.Conclusion, Result: part.Tables[0], Details: part.Tables[1:]})
	}
	return layout.Execute(w, p)
}
