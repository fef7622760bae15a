package answer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/tool/explore/tree"
)

const (
	// shownPlies is how much of a line is shown, unless a member changed its mind later in it.
	shownPlies = 10
	shownSlips = 20
)

// Paragraph is a statement, and the details that support it.
type Paragraph struct {
	Lead    string
	Details []string
}

// Text returns the answer in words, for a terminal.
func (a Answer) Text() string {
	var text strings.Builder
	for _, paragraph := range a.Words() {
		fmt.Fprintln(&text, paragraph.Lead)
		for _, detail := range paragraph.Details {
			fmt.Fprintln(&text, "   ", detail)
		}
	}
	return text.String()
}

// Words returns the best move, what became of each rival, and what is still open. Scores are from White's side.
func (a Answer) Words() []Paragraph {
	best, known := a.Best()
	switch position := a.Root.Position(); {
	case !position.HasLegalMove() && position.InCheck():
		return []Paragraph{{Lead: position.SideToMove().String() + " is checkmated."}}
	case !position.HasLegalMove():
		return []Paragraph{{Lead: position.SideToMove().String() + " is stalemated."}}
	case !known:
		return []Paragraph{{Lead: "This position has not been searched yet."}, a.size()}
	}
	words := []Paragraph{a.describe(best, fmt.Sprintf("Best is %s (%s).", a.name(best), a.score(best.Value)))}
	var others []string
	for _, rival := range a.Moves[1:] {
		switch {
		case !rival.Known:
		case len(rival.Stances) > 0 || rival.Imported || rival.Close:
			words = append(words, a.describe(rival, fmt.Sprintf("%s (%s) %s.", a.name(rival), a.score(rival.Value), fate(rival, best))))
		default:
			others = append(others, fmt.Sprintf("%s (%s)", a.name(rival), a.score(rival.Value)))
		}
	}
	if len(others) > 0 {
		words = append(words, Paragraph{Lead: "Worse, and proposed by nobody: " + strings.Join(others, ", ") + "."})
	}
	if a.Imported {
		words = append(words, a.slips())
	}
	return append(words, a.open(), a.size())
}

func fate(rival, best Move) string {
	switch {
	case rival.Close || rival.Value == best.Value:
		return "is about as good"
	case rival.Settled && best.Value.Exceeds(rival.Value):
		return "is refuted"
	case rival.Settled:
		return "is a little worse"
	default:
		return "looks worse"
	}
}

func (a Answer) describe(move Move, lead string) Paragraph {
	var names, stances []string
	shown := shownPlies
	for _, stance := range move.Stances {
		names, shown = append(names, stance.Member), max(shown, stance.Conceded)
		switch claim := a.score(stance.Claim); {
		case stance.Conceded > 0:
			turn := LineText(a.Root.After(move.Line[:stance.Conceded-1]...), move.Line[stance.Conceded-1])
			stances = append(stances, fmt.Sprintf("%s gave it %s, and changed its mind after %s (%s).", stance.Member, claim, turn, a.score(stance.Now)))
		case stance.Disputed && move.Exact:
			stances = append(stances, fmt.Sprintf("%s gave it %s.", stance.Member, claim))
		case stance.Disputed:
			stances = append(stances, fmt.Sprintf("%s gave it %s, and is not convinced yet.", stance.Member, claim))
		case move.Move != a.Moves[0].Move:
			stances = append(stances, fmt.Sprintf("%s gave it %s, and the tree does not dispute that.", stance.Member, claim))
		}
	}
	if move.Imported {
		names = append(names, "you")
	}
	if len(names) > 0 {
		lead += " Proposed by " + list(names) + "."
	}
	return Paragraph{lead, append([]string{a.line(move, shown)}, stances...)}
}

func (a Answer) line(move Move, plies int) string {
	if move.Ending == tree.Ongoing || len(move.Line) > 2*plies {
		return LineText(a.Root, move.Line[:min(len(move.Line), plies)]...)
	}
	return fmt.Sprintf("%s, decided by %s", LineText(a.Root, move.Line...), move.Ending)
}

func (a Answer) slips() Paragraph {
	if len(a.Slips) == 0 {
		return Paragraph{Lead: "No mistake has been found in your lines."}
	}
	paragraph := Paragraph{Lead: "Mistakes in your lines, the worst first:"}
	for _, slip := range a.Slips[:min(len(a.Slips), shownSlips)] {
		_, moves := slip.At.Moves()
		line := LineText(a.Root, append(moves[a.Root.Ply():], slip.Played.Move)...)
		paragraph.Details = append(paragraph.Details, fmt.Sprintf("%s (%s); better is %s (%s).",
			line, ScoreText(slip.At, slip.Played.Value), LineText(slip.At, slip.Best.Move), ScoreText(slip.At, slip.Best.Value)))
	}
	if rest := len(a.Slips) - shownSlips; rest > 0 {
		paragraph.Details = append(paragraph.Details, fmt.Sprintf("And %d more, which --pgn marks.", rest))
	}
	return paragraph
}

func (a Answer) open() Paragraph {
	var doubts []string
	for i, move := range a.Moves {
		switch {
		case move.Settled || i > 0 && !move.contends():
		case !move.Searched:
			doubts = append(doubts, a.name(move)+" has not been played out.")
		case move.Close:
			doubts = append(doubts, a.name(move)+" is too close to call.")
		case slices.ContainsFunc(move.Stances, Stance.HoldsOut):
			doubts = append(doubts, "The members still differ on "+a.name(move)+".")
		}
	}
	if a.Unchecked {
		doubts = append(doubts, "Some of your moves have not been searched.")
	}
	if len(doubts) == 0 {
		return Paragraph{Lead: "Nothing is in dispute."}
	}
	return Paragraph{"Still open:", doubts}
}

func (a Answer) size() Paragraph {
	if a.Positions == 1 {
		return Paragraph{Lead: "The tree holds 1 position."}
	}
	return Paragraph{Lead: fmt.Sprintf("The tree holds %d positions.", a.Positions)}
}

func (a Answer) name(move Move) string { return LineText(a.Root, move.Move) }

func (a Answer) score(value tree.Value) string { return ScoreText(a.Root, value) }

func list(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}
