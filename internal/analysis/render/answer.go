package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quorum/quorum/internal/analysis/explore"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
)

// shownPlies is how much of a line is shown, unless a member changed its mind later in it.
const shownPlies = 10

// Paragraph is a statement, and the details that support it.
type Paragraph struct {
	Lead    string
	Details []string
}

// Text writes paragraphs for a terminal.
func Text(paragraphs ...Paragraph) string {
	var text strings.Builder
	for _, paragraph := range paragraphs {
		fmt.Fprintln(&text, paragraph.Lead)
		for _, detail := range paragraph.Details {
			fmt.Fprintln(&text, "   ", detail)
		}
	}
	return text.String()
}

// answer adds the ways of saying an answer.
type answer struct {
	explore.Answer
	at board.Position
}

// Answer returns the best move, what became of each other, how the user's moves fare, and what is still open.
func Answer(found explore.Answer, audit explore.Audit) (words []Paragraph) {
	a := answer{found, *found.Root.Board()}
	best, known := a.Node.Best()
	switch {
	case !a.at.HasLegalMove() && a.at.InCheck():
		words = []Paragraph{{Lead: a.at.SideToMove().String() + " is checkmated."}}
	case !a.at.HasLegalMove():
		words = []Paragraph{{Lead: a.at.SideToMove().String() + " is stalemated."}}
	case !known:
		words = []Paragraph{{Lead: "This position has not been searched yet."}}
	default:
		words = a.moves(best)
	}
	if audit.Moves > 0 {
		words = append(words, auditWords(audit))
	}
	if known {
		words = append(words, a.open())
	}
	size := fmt.Sprintf("The tree holds %d positions.", a.Positions)
	if a.Positions == 1 {
		size = "The tree holds 1 position."
	}
	if a.Node.Judge != "" {
		size += " The judge is " + a.Node.Judge + "."
	}
	return append(words, Paragraph{Lead: size})
}

func (a answer) moves(best value.Move) []Paragraph {
	words := []Paragraph{a.describe(a.Moves[0], "Best is "+a.valued(best)+".")}
	if ending := value.GameOver(a.Node.At); ending != value.Ongoing {
		words = slices.Insert(words, 0, Paragraph{Lead: "A draw can be claimed by " + string(ending) + "."})
	}
	var others []string
	for _, c := range a.Moves[1:] {
		switch {
		case !c.Known:
		case len(c.Stances) > 0 || c.Imported || c.Close:
			words = append(words, a.describe(c, a.valued(c.Move)+" "+fate(c, best)+"."))
		default:
			others = append(others, a.valued(c.Move))
		}
	}
	if len(others) > 0 {
		words = append(words, Paragraph{Lead: "Worse, and proposed by nobody: " + strings.Join(others, ", ") + "."})
	}
	return words
}

func fate(c explore.Candidate, best value.Move) string {
	switch {
	case c.Close || c.Score == best.Score:
		return "is about as good"
	case !c.Settled:
		return "looks worse"
	case marks.Judge(best.Score, c.Score).Judgement != marks.Sound:
		return "is refuted"
	default:
		return "is a little worse"
	}
}

func (a answer) describe(c explore.Candidate, lead string) Paragraph {
	var stances []string
	shown, pv := shownPlies, c.Line.PV
	for _, stance := range c.Stances {
		claim := fmt.Sprintf("%s gave it %s", stance.Member, Score(&a.at, stance.Score))
		switch shown = max(shown, stance.Conceded); {
		case stance.Conceded > 0:
			turn := Moves(*a.Root.After(pv[:stance.Conceded-1]...).Board(), pv[stance.Conceded-1])
			stances = append(stances, fmt.Sprintf("%s, and changed its mind after %s (%s).", claim, turn, Score(&a.at, stance.Now)))
		case stance.Disputed && c.Ending != value.Ongoing:
			stances = append(stances, claim+".")
		case stance.Disputed:
			stances = append(stances, claim+", and is not convinced yet.")
		case stance.Scored && c.Move.Move != a.Moves[0].Move.Move:
			stances = append(stances, claim+", and the tree does not dispute that.")
		}
	}
	if names := Proposers(c.Move); len(names) > 0 {
		lead += " Proposed by " + List(names) + "."
	}
	line := Moves(a.at, pv[:min(len(pv), shown)]...)
	if c.LineEnding != value.Ongoing && len(pv) <= 2*shown {
		line = fmt.Sprintf("%s, decided by %s", Moves(a.at, pv...), c.LineEnding)
	}
	return Paragraph{lead, append([]string{line}, stances...)}
}

// Proposers names the members that have proposed a move, and "you" for a move of the user's.
func Proposers(move value.Move) (names []string) {
	for _, proposal := range move.Proposals {
		names = append(names, proposal.Member)
	}
	if move.Imported {
		names = append(names, "you")
	}
	return names
}

func auditWords(audit explore.Audit) Paragraph {
	p := Paragraph{Lead: fmt.Sprintf("Your moves: %d of %d checked.", audit.Checked, audit.Moves)}
	switch {
	case len(audit.Mistakes) > 0:
		p.Lead += " Mistakes, the worst first:"
	case audit.Checked == audit.Moves:
		p.Lead += " No mistake has been found."
	}
	if audit.Checked < audit.Moves && len(audit.Mistakes) == 0 {
		p.Lead += " The rest need more budget."
	}
	for _, m := range audit.Mistakes {
		if m.Line == nil {
			p.Details = append(p.Details, fmt.Sprintf("And %d more, which --json lists.", len(audit.Mistakes)-len(p.Details)))
			break
		}
		start, moves := m.Line.Moves()
		at, from := m.At.Board(), ""
		if start.FEN() != board.StartFEN {
			from = " From " + start.FEN() + "."
		}
		p.Details = append(p.Details, fmt.Sprintf("%s (%s); better is %s (%s). %s%s.%s", Moves(start, moves...), Score(at, m.Played.Score),
			Moves(*at, m.Better.PV[0]), Score(at, m.Better.Score), strings.ToUpper(string(m.Judgement[:1])), m.Judgement[1:], from))
	}
	return p
}

func (a answer) open() Paragraph {
	var doubts []string
	for i, c := range a.Moves {
		switch name := Moves(a.at, c.Move.Move); {
		case c.Settled || i > 0 && !c.Contends() || a.Node.Solved():
		case c.Overruled:
			doubts = append(doubts, name+" looks good in a short search, and needs a longer one.")
		case !c.PlayedOut():
			doubts = append(doubts, name+" has not been played out.")
		case c.Close:
			doubts = append(doubts, name+" is too close to call.")
		case slices.ContainsFunc(c.Stances, explore.Stance.HoldsOut):
			doubts = append(doubts, "The members still differ on "+name+".")
		}
	}
	if len(doubts) == 0 {
		return Paragraph{Lead: "Nothing is in dispute."}
	}
	return Paragraph{"Still open:", doubts}
}

func (a answer) valued(move value.Move) string {
	return fmt.Sprintf("%s (%s)", Moves(a.at, move.Move), Score(&a.at, move.Score))
}
