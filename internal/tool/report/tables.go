package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/stats"
)

// unfairOverrun is the multiple of its time for a move at which a side's mean earns a warning.
const unfairOverrun = 1.5

// Text writes the report of each match and, if there are several, their cross-table.
func Text(w io.Writer, matches ...*results.Match) error {
	var sheet Sheet
	for _, match := range matches {
		r := newReport(match)
		title := Table{Header: []string{r.title()}}
		sheet = append(sheet, Part{Conclusion: r.conclusion(), Tables: append([]Table{title}, r.tables()...)})
	}
	return append(sheet, crossTable(matches)...).Text(w)
}

// HTML writes a page that stands alone: the text report's tables, with Elo and LLR drawn over games.
func HTML(w io.Writer, matches ...*results.Match) error {
	sheet := crossTable(matches)
	for _, match := range matches {
		r := newReport(match)
		sheet = append(sheet, Part{Title: r.title(), Conclusion: r.conclusion(), Tables: r.tables(), Charts: charts(match)})
	}
	return sheet.HTML(w)
}

func (r report) title() string {
	return r.A.Name + " vs " + r.B.Name
}

func (r report) tables() []Table {
	tables := []Table{r.resultTable(), r.costTable()}
	for _, side := range []side{r.A, r.B} {
		if side.Committee != nil {
			tables = append(tables, side.committeeTable())
		}
	}
	if len(r.Workers) > 0 {
		tables = append(tables, r.workersTable())
	}
	return append(tables, conditionsTable(r.Conditions))
}

func (r report) resultTable() Table {
	var t Table
	t.Add("Elo", r.eloInWords())
	if hasInterval(r.Pairs) {
		t.Add("nElo", withInterval(*r.NElo, interval{*r.NElo - *r.NEloMargin, *r.NElo + *r.NEloMargin})+" for "+r.A.Name)
		t.Add("LOS", r.losInWords())
	}
	if r.SPRT != nil {
		t.Add("SPRT", r.SPRT.String())
	}
	if r.Null != nil {
		t.Add("Null test", fmt.Sprintf("%s; %s against itself, %d games, %d forfeits",
			r.Null.eloInWords(), r.B.Name, r.Null.Games, r.Null.Forfeits))
	}
	t.Add("Games", fmt.Sprintf("%d: %d won, %d drawn, %d lost (%s) by %s", r.Games, r.Wins, r.Draws, r.Losses, percent(r.Score), r.A.Name))
	t.Add("Pairs", fmt.Sprintf("%v scored 0, ½, 1, 1½, 2", r.Pairs))
	for _, side := range []side{r.A, r.B} {
		if c := side.Committee; c != nil {
			t.Add("Votes", fmt.Sprintf("%s split on %s of moves, and overruled its master on %s", side.Name, percent(c.Split), percent(c.Overruled)))
		}
	}
	t.addPonder(r.A, r.Conditions.A.Ponder)
	t.addPonder(r.B, r.Conditions.B.Ponder)
	if r.RepeatedPairs > 0 {
		t.Add("Repeats", fmt.Sprintf("%d pairs were given again, and count once", r.RepeatedPairs))
	}
	if r.DroppedLinks > 0 {
		t.Add("Dropped links", fmt.Sprintf("%d; each time the pair was played again, and no game was lost by it", r.DroppedLinks))
	}
	t.Add("Forfeits", fmt.Sprint(r.Forfeits))
	for _, side := range []side{r.A, r.B} {
		if len(side.Forfeits) > 0 {
			t.Add("", side.forfeitsInWords())
		}
	}
	if r.Forfeits > 0 && hasInterval(r.unforfeited) {
		t.Add("", fmt.Sprintf("in the %d pairs with no forfeit, Elo %s for %s", r.unforfeited.Total(), ShortElo(r.unforfeited), r.A.Name))
	}
	t.warnOfOverrun(r.A, r.Conditions.A.Limits.Scaled(r.meanTimeScale()).MoveTime)
	t.warnOfOverrun(r.B, r.Conditions.B.Limits.Scaled(r.meanTimeScale()).MoveTime)
	t.warnOfWorker(r.Workers)
	return t
}

func (r report) losInWords() string {
	claim := "is the stronger"
	if r.Conditions.Odds != "" || r.Forfeits > 0 {
		claim = "scores more in the long run"
	}
	return fmt.Sprintf("%s that %s %s", percent(*r.LOS), r.A.Name, claim)
}

func (t *Table) addPonder(s side, allowed bool) {
	if p := s.Ponder; p != nil {
		t.Add("Ponder", fmt.Sprintf("%s pondered before %s of its moves, and %s of its guesses were hits", s.Name, percent(mean(p.Moves, s.Moves)), percent(p.HitRate)))
	} else if allowed && s.Moves > 0 {
		t.Add("Ponder", s.Name+" never named a legal move to ponder on")
	}
}

func (t *Table) warnOfOverrun(s side, moveTime time.Duration) {
	if given := float64(moveTime.Milliseconds()); given > 0 && s.Time > unfairOverrun*given {
		t.Add("Warning", fmt.Sprintf("%s took %.1f times its time for a move", s.Name, s.Time/given))
	}
}

func (t sequentialTest) String() string {
	state := string(t.State)
	if t.State != stats.Undecided {
		state += " accepted"
	}
	return fmt.Sprintf("%s: LLR %.2f of ±%.2f, for [%g, %g] nElo", state, t.LLR, t.Threshold, t.Elo0, t.Elo1)
}

func (s side) forfeitsInWords() string {
	var counts []string
	for _, kind := range slices.Sorted(maps.Keys(s.Forfeits)) {
		counts = append(counts, fmt.Sprintf("%s %d", kind, s.Forfeits[kind]))
	}
	return fmt.Sprintf("%s: %s (first: %s)", s.Name, strings.Join(counts, ", "), s.FirstForfeit)
}

func (r report) costTable() Table {
	t := Table{Header: []string{"Per move", "Depth", "Nodes", "Time", "CPU"}}
	for _, s := range []side{r.A, r.B} {
		t.Add(s.Name, fmt.Sprintf("%.2f", s.Depth), fmt.Sprintf("%.0f", s.Nodes), milliseconds(s.Time), milliseconds(s.CPU))
	}
	if r.A.CPU > 0 && r.B.CPU > 0 {
		t.Add("ratio", "", "", "", fmt.Sprintf("%.2f×", r.A.CPU/r.B.CPU))
	}
	return t
}

func (s side) committeeTable() Table {
	t := Table{Header: []string{"Members of " + s.Name, "Proposed", "Followed", "Time", "CPU"}}
	for _, m := range s.Committee.Members {
		t.Add(m.Name, percent(m.Proposed), percent(m.Followed), milliseconds(m.Time), milliseconds(m.CPU))
	}
	return t
}

func conditionsTable(c results.Conditions) Table {
	describe := func(s results.Side) string {
		limits := s.Limits.String()
		if s.Ponder {
			limits += ", pondering"
		}
		if s.Weakened {
			limits += ", at limited strength"
		}
		facts := []string{s.Engine, limits, s.Options.String(), "sha256 " + results.Short(s.Digest)}
		return strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), "; ")
	}
	var t Table
	t.Add("Side A", describe(c.A))
	t.Add("Side B", describe(c.B))
	t.Add("Openings", fmt.Sprintf("%s (%d), seed %d", c.Openings.Name, c.Openings.Count, c.Seed))
	if c.Chess960 {
		t.Add("Variant", "Chess960")
	}
	if c.Odds != "" {
		t.Add("Odds", fmt.Sprintf("%s plays every game without a %s", c.A.Name, c.Odds))
	}
	t.Add("Adjudication", c.AdjudicationInForce().String())
	t.Add("Patience", c.Patience.String())
	return t
}

// crossTable has a row for each side A and a column for each side B. A single match needs none.
func crossTable(matches []*results.Match) Sheet {
	if len(matches) == 1 {
		return nil
	}
	var rows, columns []string
	cells := map[[2]string]string{}
	for _, match := range matches {
		a, b := match.Conditions.A.Name, match.Conditions.B.Name
		if !slices.Contains(rows, a) {
			rows = append(rows, a)
		}
		if !slices.Contains(columns, b) {
			columns = append(columns, b)
		}
		cells[[2]string{a, b}] = fmt.Sprintf("%s (%d/%d/%d)", ShortElo(match.Main.Pairs), match.Main.Wins, match.Main.Draws, match.Main.Losses)
	}
	t := Table{Header: append([]string{"Elo (W/D/L) against"}, columns...)}
	for _, a := range rows {
		row := []string{a}
		for _, b := range columns {
			row = append(row, cmp.Or(cells[[2]string{a, b}], "-"))
		}
		t.Add(row...)
	}
	return Sheet{{Title: "Cross-table", Tables: []Table{t}}}
}

// Brief is a match so far in a few words, for a progress bar.
func Brief(match *results.Match, null bool) string {
	pairs := match.Tally(null).Pairs
	switch test := match.Conditions.SPRT; {
	case null:
		return "Null test, Elo " + ShortElo(pairs)
	case test != nil:
		return fmt.Sprintf("Elo %s, LLR %.2f", ShortElo(pairs), test.LLR(pairs))
	default:
		return "Elo " + ShortElo(pairs)
	}
}

func percent(share float64) string {
	return fmt.Sprintf("%.1f%%", 100*share)
}

func milliseconds(ms float64) string {
	return fmt.Sprintf("%.2f ms", ms)
}
