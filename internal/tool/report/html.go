package report

import (
	_ "embed"
	"html/template"
	"io"

	"github.com/quorum/quorum/internal/results"
)

//go:embed page.html
var pageTemplate string

type page struct {
	CrossTable *table
	Sections   []section
}

type section struct {
	Title, Conclusion string
	Result            table
	Charts            []chart
	Details           []table
}

// HTML writes a page that stands alone: the text report's tables, with Elo and LLR drawn over games.
func HTML(w io.Writer, matches ...*results.Match) error {
	layout, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	var p page
	if len(matches) > 1 {
		p.CrossTable = new(crossTable(matches))
	}
	for _, match := range matches {
		r := newReport(match)
		tables := r.tables()
		p.Sections = append(p.Sections, section{
			Title: r.title(), Conclusion: r.conclusion(),
			Result: tables[0], Charts: charts(match), Details: tables[1:],
		})
	}
	return layout.Execute(w, p)
}
