package web

import (
	"fmt"
	"io"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/repertoire"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/web/page"
	"github.com/quorum/quorum/plugins/engine"
)

// listLength is the most positions that a list of findings has. A longer one comes in parts.
const listLength = 500

// WriteRepertoire writes a page that has each kind of finding as a list of positions. Of the summary it shows the limit and what is missing.
func WriteRepertoire(w io.Writer, report repertoire.Report, summary review.Summary) error {
	out, err := page.New(w)
	if err != nil {
		return err
	}
	for _, err := range []error{
		writeList(out, "Mistakes", report.Mistakes, mistakePosition),
		writeList(out, "Replies with no answer", report.Gaps, gapPosition),
		writeList(out, "Games that left the file", report.Departures, departurePosition),
		writeList(out, "Positions with more than one move", report.Conflicts(), conflictPosition),
	} {
		if err != nil {
			return err
		}
	}
	facts := page.Facts{Limit: "Limit: " + summary.Limit, Causes: summary.Skips, Totals: fmt.Sprintf(
		"%s Mistakes: %d. Replies with no answer: %d.", render.RepertoireChecked(report), len(report.Mistakes), len(report.Gaps))}
	if summary.CutShort {
		facts.Warning = "The check was cut short. "
	}
	if summary.Skipped > 0 {
		facts.Warning += fmt.Sprintf("%d of the games or lines could not be read.", summary.Skipped)
	}
	return out.End(facts)
}

func writeList[Finding any](out *page.Writer, title string, findings []Finding, show func(Finding) page.Position) error {
	for first := 0; first < len(findings); first += listLength {
		part := findings[first:min(first+listLength, len(findings))]
		list := page.Game{Title: fmt.Sprintf("%s (%d)", title, len(findings)), Unrelated: true, Levels: chartLevels()}
		if len(part) < len(findings) {
			list.Title = fmt.Sprintf("%s (%d to %d of %d)", title, first+1, first+len(part), len(findings))
		}
		for _, finding := range part {
			list.Positions = append(list.Positions, show(finding))
		}
		if err := out.Game(list); err != nil {
			return err
		}
	}
	return nil
}

func listed(name string, at *board.Position, notes ...string) page.Position {
	return page.Position{Name: name, Ending: name, FEN: at.FEN(), BlackToMove: at.SideToMove() == board.Black, Notes: notes}
}

func mistakePosition(m repertoire.Mistake) page.Position {
	at := m.At.Path.Board()
	shown := listed(render.Moves(*at, m.Move.Move)+m.Judgement.Glyph()+", "+m.Move.Chapter.String(), at)
	shown.Played = &page.Played{}
	showFinding(&shown, &review.Position{Path: m.At.Path, Played: engine.Move(m.Move.String()), Finding: m.Finding})
	shown.Played, shown.Notes = nil, append(shown.Notes, "The line is "+render.Path(m.At.Path.After(m.Move.Move))+".")
	return shown
}

func gapPosition(gap repertoire.Gap) page.Position {
	after := gap.At.Path.After(gap.Reply)
	shown := listed(render.Moves(*gap.At.Path.Board(), gap.Reply)+", "+gap.At.Chapter.String(), after.Board(), render.Path(after)+".", render.Gap(gap))
	if gap.Answer != nil {
		line := pageLine("Try", after.Board(), *gap.Answer)
		line.Tone = "better"
		shown.Review = []page.Table{{Head: "Line", Lines: []page.Line{line}}}
	}
	return shown
}

func departurePosition(d repertoire.Departure) page.Position {
	shown := listed(fmt.Sprintf("Game %d, %s", d.Game, render.Moves(d.Board, d.Move)), &d.Board, d.Title+".", render.Departure(d))
	shown.Review = []page.Table{{Head: "Line", Lines: append(fileMoves(&d.Board, d.From), moveLine("Played", "played", &d.Board, d.Move))}}
	return shown
}

func conflictPosition(at *repertoire.Position) page.Position {
	position := at.Path.Board()
	shown := listed(render.Moves(*position, at.Moves[0].Move)+", "+at.Moves[0].Chapter.String(), position, render.Path(at.Path)+".", render.Conflict(at))
	shown.Review = []page.Table{{Head: "Line", Lines: fileMoves(position, at)}}
	return shown
}

func fileMoves(position *board.Position, at *repertoire.Position) (lines []page.Line) {
	for _, move := range at.Moves {
		lines = append(lines, moveLine(move.Chapter.String(), "better", position, move.Move))
	}
	return lines
}

func moveLine(name, tone string, at *board.Position, move board.Move) page.Line {
	line := pageLine(name, at, analysis.Line{PV: []board.Move{move}, Bound: analysis.NoScore})
	line.Tone = tone
	return line
}
