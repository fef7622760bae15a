package analysis

import (
	"math"
	"strings"
	"unicode"

	"github.com/quorum/quorum/internal/tool/analysis/review"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

const (
	// splitWeight is what each further proposal adds to a disagreement, beside the gap in expected results.
	splitWeight = 0.05
	// Shares are written to three decimals, and percentages to one.
	shareSteps, percentSteps = 1000, 10
)

// view is a position as people read it: with moves in SAN, and scores from White's side. Where
// there is no FEN the rules are unknown, and the scores are the mover's. All writers show it.
type view struct {
	Game int    `json:"game"`
	Name string `json:"name"`
	FEN  string `json:"fen,omitempty"`
	// Played is the move that really followed. A decision is only a proposal.
	Played *playedView `json:"played,omitempty"`
	// Best, Avoid and MateIn are a suite's answers.
	Best   []string `json:"best,omitempty"`
	Avoid  []string `json:"avoid,omitempty"`
	MateIn int      `json:"mate_in,omitempty"`

	Eval     *evalView     `json:"eval,omitempty"`
	Decision *decisionView `json:"decision,omitempty"`
	Members  []memberView  `json:"members,omitempty"`
	// Lines are the committee's best moves in order, under MultiPV.
	Lines        []lineView `json:"lines,omitempty"`
	Disagreement float64    `json:"disagreement"`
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
	// Reason is in the policy's own words. Explanation is the same in SAN and from White's side.
	Reason      string `json:"reason"`
	Explanation string `json:"explanation"`
}

type scoreView struct {
	// Score is CP or Mate as text.
	Score string `json:"score,omitempty"`
	CP    *int   `json:"cp,omitempty"`
	Mate  *int   `json:"mate,omitempty"`
}

// evalView is a position's value on the master's scale. A checkmate has a Mate of 0.
type evalView struct {
	scoreView
	// Win is White's Win%, from 0 to 100.
	Win float64 `json:"win"`
	// Proven says that the rules or the endgame tables give the value.
	Proven bool `json:"proven,omitempty"`
}

// lineView is a move, its value, and the line that starts with it.
type lineView struct {
	moveView
	scoreView
	Expected *float64 `json:"expected,omitempty"`
	Depth    int      `json:"depth,omitempty"`
	// Line has a word of SAN for each move of PV.
	Line string        `json:"line,omitempty"`
	PV   []engine.Move `json:"pv,omitempty"`
}

// memberView is a ballot, with scores on the member's own scale.
type memberView struct {
	Name  string             `json:"name"`
	State engine.BallotState `json:"state"`
	lineView
	Verdicts []lineView `json:"verdicts,omitempty"`
	Fault    string     `json:"fault,omitempty"`
}

func newView(game *Game, p *Position) view {
	v := view{Game: game.Number, Name: p.Name, Played: p.describePlayed(), Eval: p.describeValue()}
	if p.Board != nil {
		v.FEN = p.Board.FEN()
	}
	if p.Test != nil {
		v.MateIn = p.Test.MateIn
		for _, move := range p.Test.Best {
			v.Best = append(v.Best, p.Board.SAN(move))
		}
		for _, move := range p.Test.Avoid {
			v.Avoid = append(v.Avoid, p.Board.SAN(move))
		}
	}
	if p.Vote == nil {
		return v
	}

	v.Decision = &decisionView{p.describeMove(p.Move), p.Vote.Policy, p.Vote.Master, p.Vote.Reason, voters.Explain(p.Vote.Why, p.Board)}
	if p.Test != nil {
		v.Decision.Solved = new(p.solved())
	}
	for _, ballot := range p.Vote.Ballots {
		member := memberView{Name: ballot.Member, State: ballot.State, lineView: p.describe(ballot.Move, ballot.Evaluation, ballot.PV), Fault: ballot.Fault}
		for _, verdict := range ballot.Verdicts {
			member.Verdicts = append(member.Verdicts, p.describe(verdict.Move, verdict.Evaluation, nil))
		}
		v.Members = append(v.Members, member)
	}
	for _, line := range p.Lines {
		v.Lines = append(v.Lines, p.describeLine(line))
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
	return round(max(0, highest-lowest)+splitWeight*float64(max(0, len(p.proposals())-1)), shareSteps)
}

func round(value, steps float64) float64 {
	return math.Round(value*steps) / steps
}

func (p *Position) describeMove(move engine.Move) moveView {
	return moveView{Move: move, SAN: strings.Join(p.san(move), "")}
}

func (p *Position) describeScore(score engine.Score) scoreView {
	if p.turned() {
		score.Value = -score.Value
	}
	if score.Mate {
		return scoreView{Score: score.String(), Mate: &score.Value}
	}
	return scoreView{Score: score.String(), CP: &score.Value}
}

func (p *Position) describeValue() *evalView {
	if p.Score == nil {
		return nil
	}
	return &evalView{p.describeScore(*p.Score), round(p.winPercent(*p.Score), percentSteps), p.Proven}
}

// winPercent is what the mover's score is worth to White.
func (p *Position) winPercent(score engine.Score) float64 {
	if p.turned() {
		return 100 - review.WinPercent(score)
	}
	return review.WinPercent(score)
}

// describe shows a member's view of a move.
func (p *Position) describe(move engine.Move, value engine.Evaluation, pv []engine.Move) lineView {
	words := p.san(pv...)
	v := lineView{moveView: p.describeMove(move), Depth: value.Depth, Line: strings.Join(words, " "), PV: pv[:len(words)]}
	if p.Test != nil {
		v.Solved = new(p.solvedBy(move, value.Score))
	}
	if value.Score != nil {
		if p.turned() {
			value.Expected = 1 - value.Expected
		}
		v.scoreView, v.Expected = p.describeScore(*value.Score), new(round(value.Expected, shareSteps))
	}
	return v
}

// describeLine shows a line that is on the master's scale, and so has no expected result of its own.
func (p *Position) describeLine(line review.Line) lineView {
	v := p.describe(line.PV[0], engine.Evaluation{Score: &line.Score, Depth: line.Depth}, line.PV)
	v.Expected = nil
	return v
}

// oneLine keeps text from a file from steering a terminal.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(char rune) bool { return unicode.IsControl(char) || unicode.IsSpace(char) }), " ")
}
