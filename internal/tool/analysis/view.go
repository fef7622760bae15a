package analysis

import (
	"math"
	"strings"
	"unicode"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

const (
	// splitWeight is what each further proposal adds to a disagreement, beside the gap in expected results.
	splitWeight = 0.05
	// shareSteps is how finely a share is written.
	shareSteps = 1000
)

// view is a position as people read it: with moves in SAN, and scores from White's side.
// The table, the JSON and the page all show it.
type view struct {
	Game   int       `json:"game"`
	Name   string    `json:"name"`
	FEN    string    `json:"fen,omitempty"`
	Played *moveView `json:"played,omitempty"`
	// Comment is what the input says about the move that led here.
	Comment string   `json:"comment,omitempty"`
	Best    []string `json:"best,omitempty"`
	Avoid   []string `json:"avoid,omitempty"`

	Decision     *decisionView `json:"decision,omitempty"`
	Members      []memberView  `json:"members,omitempty"`
	Disagreement float64       `json:"disagreement"`
}

type moveView struct {
	Move engine.Move `json:"move,omitempty"`
	SAN  string      `json:"san,omitempty"`
	// Solved is nil unless the position is a test.
	Solved *bool `json:"solved,omitempty"`
}

type decisionView struct {
	moveView
	Policy string `json:"policy"`
	Master string `json:"master"`
	Reason string `json:"reason"`
}

type verdictView struct {
	moveView
	// Score is CP or Mate as text.
	Score    string   `json:"score,omitempty"`
	CP       *int     `json:"cp,omitempty"`
	Mate     *int     `json:"mate,omitempty"`
	Expected *float64 `json:"expected,omitempty"`
	Depth    int      `json:"depth,omitempty"`
}

type memberView struct {
	Name  string             `json:"name"`
	State engine.BallotState `json:"state"`
	verdictView
	Line     string        `json:"line,omitempty"`
	Verdicts []verdictView `json:"verdicts,omitempty"`
	Fault    string        `json:"fault,omitempty"`
}

func newView(game *Game, p *Position) view {
	v := view{Game: game.Number, Name: p.Name}
	if p.Board != nil {
		v.FEN = p.Board.FEN()
	}
	if p.Played != engine.NoMove {
		v.Played = new(p.describeMove(p.Played))
	}
	for _, move := range p.Best {
		v.Best = append(v.Best, p.Board.SAN(move))
	}
	for _, move := range p.Avoid {
		v.Avoid = append(v.Avoid, p.Board.SAN(move))
	}
	if p.Vote == nil {
		return v
	}

	v.Decision = &decisionView{p.describeMove(p.Move), p.Vote.Policy, p.Vote.Master, p.Vote.Reason}
	for _, ballot := range p.Vote.Ballots {
		member := memberView{
			Name: ballot.Member, State: ballot.State, verdictView: p.describe(ballot.Move, ballot.Evaluation),
			Line: strings.Join(p.san(ballot.PV...), " "), Fault: ballot.Fault,
		}
		for _, verdict := range ballot.Verdicts {
			member.Verdicts = append(member.Verdicts, p.describe(verdict.Move, verdict.Evaluation))
		}
		v.Members = append(v.Members, member)
	}
	v.Disagreement = p.disagreement()
	return v
}

// disagreement is the gap between the members' highest and lowest expected results,
// and a little more for each proposal after the first.
func (p *Position) disagreement() float64 {
	lowest, highest := 1.0, 0.0
	for _, ballot := range p.Vote.Ballots {
		if ballot.Score != nil {
			lowest, highest = min(lowest, ballot.Expected), max(highest, ballot.Expected)
		}
	}
	return roundShare(max(0, highest-lowest) + splitWeight*float64(max(0, len(p.proposals())-1)))
}

func roundShare(share float64) float64 {
	return math.Round(share*shareSteps) / shareSteps
}

func (p *Position) describeMove(move engine.Move) moveView {
	v := moveView{Move: move, SAN: strings.Join(p.san(move), "")}
	if p.isTest() {
		v.Solved = new(p.solvedBy(move))
	}
	return v
}

// describe turns a member's view of a move to White's side. Without rules, it stays the mover's.
func (p *Position) describe(move engine.Move, value engine.Evaluation) verdictView {
	v := verdictView{moveView: p.describeMove(move), Depth: value.Depth}
	if value.Score == nil {
		return v
	}
	score, expected := *value.Score, value.Expected
	if p.Board != nil && p.Board.SideToMove() == board.Black {
		score.Value, expected = -score.Value, 1-expected
	}
	v.Score, v.Expected = score.String(), new(roundShare(expected))
	if score.Mate {
		v.Mate = &score.Value
	} else {
		v.CP = &score.Value
	}
	return v
}

// legal returns as much of a line as can be played.
func (p *Position) legal(line ...engine.Move) (moves []board.Move) {
	at := *p.Board
	for _, text := range line {
		move, err := at.ParseUCI(string(text))
		if err != nil {
			break
		}
		moves = append(moves, move)
		at.Play(move)
	}
	return moves
}

// san writes a line in SAN or, without rules, as it is.
func (p *Position) san(line ...engine.Move) (words []string) {
	if p.Board == nil {
		for _, move := range line {
			words = append(words, string(move))
		}
		return words
	}
	at := *p.Board
	for _, move := range p.legal(line...) {
		words = append(words, at.SAN(move))
		at.Play(move)
	}
	return words
}

// oneLine keeps text from a file from steering a terminal.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(char rune) bool { return unicode.IsControl(char) || unicode.IsSpace(char) }), " ")
}
