package votes

import (
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/internal/tool/report"
	"github.com/quorum/quorum/plugins/engine"
)

const (
	// unknown fills a cell that has no figure.
	unknown = "-"
	// maxCellRunes cuts a change's text, which a log or a script may make of any length.
	maxCellRunes = 200
)

// sheet returns the findings as the terminal and the page show them.
func (f *findings) sheet() report.Sheet {
	sheet := report.Sheet{f.summaryPart()}
	if f.replay != nil {
		sheet = append(sheet, f.replayPart())
	}
	if f.verdict != nil {
		sheet = append(sheet, f.verdictPart())
	}
	return sheet
}

// phases lists those that have votes.
func (t *tally) phases() (found []phase) {
	for phase := range phases {
		if t.byPhase[phase].Votes > 0 {
			found = append(found, phase)
		}
	}
	return found
}

func (t *tally) summaryPart() report.Part {
	part := report.Part{Title: "Votes", Conclusion: "The logs hold no votes."}
	if t.Votes > 0 {
		part.Conclusion = fmt.Sprintf("In %s, the members differed on %s.", counted(t.Votes, "vote"), share(t.Split, t.Votes))
	}
	part.Tables = []report.Table{t.membersTable("Member", func(m *memberTally) conduct { return m.overall })}
	if phases := t.phases(); len(phases) > 1 {
		for _, phase := range phases {
			title := fmt.Sprintf("In the %s (%d)", phase, t.byPhase[phase].Votes)
			if phase == unchecked {
				title = fmt.Sprintf("In variants (%d)", t.byPhase[phase].Votes)
			}
			part.Tables = append(part.Tables, t.membersTable(title, func(m *memberTally) conduct { return m.byPhase[phase] }))
		}
	}
	var notes report.Table
	for _, policy := range t.Policies {
		notes.Rows = append(notes.Rows, []string{"Policy", policy.Name + ", in " + counted(policy.Votes, "vote")})
	}
	for _, m := range t.Members {
		if m.overall.Faults > 0 {
			notes.Rows = append(notes.Rows, []string{"Last fault", m.name + " " + m.lastFault})
		}
	}
	if t.Ponders > 0 {
		notes.Rows = append(notes.Rows, []string{"Left out", counted(t.Ponders, "ponder") + " on a move that was not played"})
	}
	if t.Skipped > 0 {
		notes.Rows = append(notes.Rows, []string{"Left out", counted(t.Skipped, "damaged line")})
	}
	if len(notes.Rows) > 0 {
		part.Tables = append(part.Tables, notes)
	}
	return part
}

func (t *tally) membersTable(title string, of func(*memberTally) conduct) report.Table {
	table := report.Table{Header: []string{title, "Ballots", "Agreed", "Won", "Overruled", "Not needed", "Sat out", "Faults", "Late", "Time", "Depth"}}
	for _, m := range t.Members {
		c := of(m)
		if c.Ballots == 0 {
			continue
		}
		table.Rows = append(table.Rows, []string{
			m.name, strconv.Itoa(c.Ballots), percent(c.Agreed, c.Ballots), percent(c.Won, c.Ballots), percent(c.Overruled, c.Ballots),
			percent(c.Unneeded, c.Ballots), percent(c.SatOut, c.Ballots), strconv.Itoa(c.Faults), strconv.Itoa(c.Late),
			average(c.timeMS, "%.0f ms"), average(c.depth, "%.1f"),
		})
	}
	return table
}

func (f *findings) replayPart() report.Part {
	r := f.replay
	notes := report.Table{Rows: [][]string{
		{"Settled", share(r.Settled, f.Votes) + " came from the rules, a proof, the book or the stand-in, and stay"},
		{"Incomplete", share(r.Incomplete, f.Votes) + " lack a ballot or a verdict that the policy wanted"},
	}}
	if r.ScriptFaults > 0 {
		notes.Rows = append(notes.Rows, []string{"Script faults", share(r.ScriptFaults, f.Votes) + " were left to the master"})
	}
	if r.Changed > len(r.listed) {
		notes.Rows = append(notes.Rows, []string{"Listed", fmt.Sprintf("the first %d changes; --json has them all", len(r.listed))})
	}
	part := report.Part{Title: "Replay", Tables: []report.Table{notes}}
	part.Conclusion = fmt.Sprintf("Under %s, %s of the moves would change.", filepath.Base(r.Config), share(r.Changed, f.Votes))
	if r.Changed > 0 {
		part.Tables = append(part.Tables, report.Table{Header: []string{"Position", "Was", "Now", "Why"}, Rows: r.listed})
	}
	return part
}

// row returns the cells that list a change.
func (c change) row(v *vote) []string {
	position, reason := c.FEN, c.Reason
	if v.board == nil {
		position = fmt.Sprintf("after %s (ply %d)", v.Last, v.Ply)
	}
	if c.Incomplete {
		reason += " (incomplete)"
	}
	row := []string{position, v.spell(c.Was), v.spell(c.Now), reason}
	for i, cell := range row {
		row[i] = fmt.Sprintf("%.*s", maxCellRunes, cell)
	}
	return row
}

// spell writes a move in SAN, if the rules are known.
func (v *vote) spell(text engine.Move) string {
	if v.board != nil {
		if move, err := v.board.ParseUCI(string(text)); err == nil {
			return v.board.SAN(move)
		}
	}
	return string(text)
}

func (f *findings) verdictPart() report.Part {
	v := f.verdict
	notes := report.Table{Rows: [][]string{{"Judge", v.judge + ", " + v.limits}}}
	if v.unjudged > 0 {
		notes.Rows = append(notes.Rows, []string{"Not judged", counted(v.unjudged, "vote")})
	}
	part := report.Part{Title: "Judge", Conclusion: "No vote with moves that differ was judged.", Tables: []report.Table{notes}}
	if v.played.Count() == 0 {
		return part
	}
	part.Conclusion = fmt.Sprintf("In %s with moves that differ, the move played loses %s Win%%.", counted(v.played.Count(), "vote"), estimate(v.played))
	if f.replay != nil {
		part.Conclusion += " " + compare(v.gain)
	}
	part.Tables = []report.Table{lossTable("Rule", f.rules()), lossTable("Member", f.judgedMembers()), notes}
	return part
}

// compare says what the replay gains.
func compare(gain stats.Mean) string {
	switch margin, known := gain.Margin(); {
	case known && gain.Value() > margin:
		return fmt.Sprintf("The replay gains %s. A screen flatters, so confirm that in games.", estimate(gain))
	case known && gain.Value() < -margin:
		return fmt.Sprintf("The replay gains %s: it is worse.", estimate(gain))
	default:
		return fmt.Sprintf("The replay gains %s, which shows no difference.", estimate(gain))
	}
}

func lossTable(title string, losses []namedLoss) report.Table {
	table := report.Table{Header: []string{title, "Moves", "Mean loss in Win% (95%)"}}
	for _, loss := range losses {
		table.Rows = append(table.Rows, []string{loss.name, strconv.Itoa(loss.Count()), estimate(loss.Mean)})
	}
	return table
}

func estimate(mean stats.Mean) string {
	if margin, known := mean.Margin(); known {
		return fmt.Sprintf("%.2f ± %.2f", mean.Value(), margin)
	}
	return average(mean, "%.2f")
}

func average(mean stats.Mean, format string) string {
	if mean.Count() == 0 {
		return unknown
	}
	return fmt.Sprintf(format, mean.Value())
}

func percent(part, whole int) string {
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(max(whole, 1)))
}

func share(part, whole int) string {
	return fmt.Sprintf("%d (%s)", part, percent(part, whole))
}

// counted gives a number of things, such as "1 vote" or "2 votes".
func counted(number int, thing string) string {
	if number != 1 {
		thing += "s"
	}
	return strconv.Itoa(number) + " " + thing
}
