package render

import (
	"fmt"
	"strings"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/repertoire"
	"github.com/quorum/quorum/internal/chess/board"
)

// Repertoire puts the check of a repertoire into words.
func Repertoire(r repertoire.Report) string {
	var text strings.Builder
	fmt.Fprintln(&text, RepertoireChecked(r))
	item := func(lead string, details ...string) {
		fmt.Fprintf(&text, "  %s\n", OneLine(lead))
		for _, detail := range details {
			fmt.Fprintf(&text, "    %s\n", OneLine(detail))
		}
	}
	heading := func(title, order string, count int) {
		if count == 0 {
			fmt.Fprintf(&text, "\n%s: none.\n", title)
		} else {
			fmt.Fprintf(&text, "\n%s: %d%s.\n", title, count, order)
		}
	}
	heading("Mistakes", ", the worst first", len(r.Mistakes))
	for _, m := range r.Mistakes {
		item(fmt.Sprintf("%s%s (%s)", Path(m.At.Path.After(m.Move.Move)), m.Judgement.Glyph(), m.Move.Chapter), Finding(m.At.Path.Board(), m.Finding))
	}
	conflicts := r.Conflicts()
	heading("Positions with more than one move of yours", "", len(conflicts))
	for _, at := range conflicts {
		item(Path(at.Path), Conflict(at))
	}
	heading("Replies with no answer", ", the most pressing first", len(r.Gaps))
	for i, gap := range r.Gaps {
		if i >= listedRows && len(gap.Games) < 2 {
			item(more(len(r.Gaps) - i))
			break
		}
		item(fmt.Sprintf("%s (%s)", Path(gap.At.Path.After(gap.Reply)), gap.At.Chapter), Gap(gap))
	}
	if r.Games > 0 {
		heading("Games that left the file", fmt.Sprint(" of ", r.Games), len(r.Departures))
	}
	for _, d := range r.Departures {
		item(fmt.Sprintf("Game %d: %s", d.Game, d.Title), Departure(d))
	}
	return text.String()
}

// RepertoireChecked says how much of a repertoire has been checked.
func RepertoireChecked(r repertoire.Report) string {
	return fmt.Sprintf("Your moves as %v: %d of %d checked.", r.Side, r.Checked, r.Moves())
}

// Path writes the moves of a path, after its start if that is not the usual one.
func Path(path *analysis.Path) string {
	switch start, moves := path.Moves(); {
	case start != board.Start():
		return strings.TrimSuffix("From "+start.FEN()+": "+Moves(start, moves...), ": ")
	case len(moves) == 0:
		return "The starting position"
	default:
		return Moves(start, moves...)
	}
}

// Conflict names the moves that a file has in a position.
func Conflict(at *repertoire.Position) string {
	return "The file has " + fileMoves(at.Path.Board(), at) + "."
}

// fileMoves lists a position's moves, by the move numbers of a board. The moves of one chapter are followed by its name.
func fileMoves(numbered *board.Position, at *repertoire.Position) string {
	moves := make([]string, len(at.Moves))
	for i, move := range at.Moves {
		if moves[i] = Moves(*numbered, move.Move); i == len(moves)-1 || at.Moves[i+1].Chapter != move.Chapter {
			moves[i] += fmt.Sprintf(" (%s)", move.Chapter)
		}
	}
	return List(moves)
}

// Gap says why a reply needs an answer, and suggests one.
func Gap(gap repertoire.Gap) string {
	var parts []string
	switch len(gap.Games) {
	case 0:
	case 1:
		parts = append(parts, fmt.Sprintf("You met it in game %d.", gap.Games[0]))
	default:
		parts = append(parts, fmt.Sprintf("You met it in %d games: %s.", len(gap.Games), gameNumbers(gap.Games)))
	}
	if gap.InFile {
		parts = append(parts, "A line ends with it.")
	} else if len(gap.At.Moves) == 0 {
		parts = append(parts, "The line ends before it.")
	}
	if len(gap.Strong) > 0 {
		parts = append(parts, "Proposed by "+List(gap.Strong)+".")
	}
	if gap.Share != nil {
		parts = append(parts, "Expected of "+percent(*gap.Share)+" of people.")
	}
	if at := gap.At.Path.After(gap.Reply).Board(); gap.Answer != nil {
		parts = append(parts, fmt.Sprintf("Try %s (%s).", Moves(*at, gap.Answer.PV[0]), Score(at, gap.Answer.Score)))
	}
	return strings.Join(parts, " ")
}

// Departure says who left a file, and what the file has there.
func Departure(d repertoire.Departure) string {
	who := "Your opponent"
	if d.ByUser {
		who = "You"
	}
	if len(d.From.Moves) == 0 {
		return fmt.Sprintf("%s played %s, where the file's line has ended (%s).", who, Moves(d.Board, d.Move), d.From.Chapter)
	}
	return fmt.Sprintf("%s played %s, where the file has %s.", who, Moves(d.Board, d.Move), fileMoves(&d.Board, d.From))
}
