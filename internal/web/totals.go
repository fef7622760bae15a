package web

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/quorum/quorum/internal/analysis/library"
	"github.com/quorum/quorum/internal/analysis/totals"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/web/page"
)

// pageRow lists a game, in which the user may have played a side.
func pageRow(e library.Entry, side board.Color, plays bool) page.Row {
	row := page.Row{
		Number: e.Number, White: cmp.Or(e.Names[board.White], "White"), Black: cmp.Or(e.Names[board.Black], "Black"),
		Date: e.Date, Time: e.Time, Event: e.Event, Opening: e.Opening, Result: e.Result, Moves: (e.Plies + 1) / 2,
	}
	players := e.Players[:]
	if plays {
		row.Side, players = side.String(), players[side:side+1]
	}
	for _, p := range players {
		if p != nil {
			row.Players = append(row.Players, page.Play{Accuracy: p.Accuracy, Marks: [3]int{p.Blunders, p.Mistakes, p.Inaccuracies}})
		}
	}
	return row
}

// pageTotals makes charts of totals, which may be nil.
func pageTotals(t *totals.Totals) (shown page.Totals) {
	if t == nil || t.Games == 0 {
		return shown
	}
	sides := []totals.Group{{Name: "All games", Figure: t.Figure}}
	for _, side := range t.Sides {
		side.Name = "As " + capital(side.Name)
		sides = append(sides, side)
	}
	openings := map[string][]totals.Group{}
	for _, opening := range t.Openings {
		opening.Name = cmp.Or(join(" ", opening.ECO, opening.Name), "Unknown")
		openings[opening.Side] = append(openings[opening.Side], opening.Group)
	}
	months := chart("Over the months", t.Months)
	months.OverTime = true
	shown.Charts = slices.DeleteFunc([]page.Chart{
		chart("By colour", sides), chart("By phase", t.PhaseGroups()), chart("By time left", t.Clock), months,
		chart("Openings as White", openings["white"]), chart("Openings as Black", openings["black"]),
	}, func(c page.Chart) bool { return c.Figures == nil })
	for _, r := range t.Repeated {
		shown.Repeated = append(shown.Repeated, page.Repeated{
			Name: fmt.Sprint(r.Name, " ", r.SAN, r.Judgement.Glyph()), Judgement: string(r.Judgement), Loss: r.Loss,
			Better: r.Better.SAN, Games: r.Numbers, Plies: r.Plies,
		})
	}
	return shown
}

func chart(title string, groups []totals.Group) page.Chart {
	c := page.Chart{Title: title}
	for _, group := range groups {
		c.Figures = append(c.Figures, page.Figure{Name: capital(group.Name), Accuracy: *group.Accuracy, Score: group.Score, Games: group.Numbers})
	}
	return c
}
