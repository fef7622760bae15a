package render

import (
	"fmt"
	"strings"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// splitWeight is what each further proposal adds to a disagreement, beside the gap in expected results.
const splitWeight = 0.05

// View is a reviewed position as people read it, and as JSON has it.
type View struct {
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
	// Lines are the best moves in order, under MultiPV.
	Lines        []Line  `json:"lines,omitempty"`
	Disagreement float64 `json:"disagreement"`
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
	// Win is White's Win%, from 0 to 100.
	Win float64 `json:"-"`
}

// evalView is a position's value on the judge's scale. A checkmate has a Mate of 0.
type evalView struct {
	scoreView
	Win float64 `json:"win"`
	// Proven says that the rules or the endgame tables give the value, and Rule which.
	Proven bool         `json:"proven,omitempty"`
	Rule   value.Ending `json:"rule,omitempty"`
}

// Line is a move, its value, and the line that starts with it.
type Line struct {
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
	Line
	Verdicts []Line `json:"verdicts,omitempty"`
	Fault    string `json:"fault,omitempty"`
}

// playedView is the move that a game went on with, and its review.
type playedView struct {
	moveView
	// Comment is what the input says about the move.
	Comment string `json:"comment,omitempty"`
	opinionView
	Disputed bool `json:"disputed,omitempty"`
	Proven   bool `json:"proven,omitempty"`
	// Opinions are each member's, if the move is disputed.
	Opinions []opinionView `json:"opinions,omitempty"`
	People   *peopleView   `json:"people,omitempty"`
}

// peopleView has the shares of people who would play the better move, and the one that was played.
type peopleView struct {
	Model  string  `json:"model"`
	Better float64 `json:"better"`
	Played float64 `json:"played"`
}

// shareDecimals is how finely a share of people is written.
const shareDecimals = 4

func newPeople(people *review.People) *peopleView {
	if people == nil {
		return nil
	}
	return &peopleView{people.Model, Round(people.Better, shareDecimals), Round(people.Played, shareDecimals)}
}

// opinionView is a move's review. It is empty if the move has had none.
type opinionView struct {
	Name        string          `json:"name,omitempty"`
	Loss        *float64        `json:"loss,omitempty"`
	Judgement   marks.Judgement `json:"judgement,omitempty"`
	Glyph       string          `json:"glyph,omitempty"`
	MissedMate  bool            `json:"missed_mate,omitempty"`
	AllowedMate bool            `json:"allowed_mate,omitempty"`
	// Continuation starts with the move played. Better starts with another, if one is better.
	Continuation *Line `json:"continuation,omitempty"`
	Better       *Line `json:"better,omitempty"`
}

// position adds the ways of showing a position's moves and scores.
type position struct{ *review.Position }

// NewView returns the view of one of a game's positions.
func NewView(game int, reviewed *review.Position) View {
	p := position{reviewed}
	v := View{Game: game, Name: p.Name, Played: p.played()}
	if p.Path != nil {
		v.FEN = p.Board().FEN()
	}
	if p.Score != nil {
		score := newScore(p.Board(), p.Score.UCI())
		v.Eval = &evalView{score, score.Win, p.Ending != value.Ongoing, p.Ending}
	}
	if p.Test != nil {
		v.Best, v.Avoid, v.MateIn = p.eachSAN(p.Test.Best), p.eachSAN(p.Test.Avoid), p.Test.MateIn
	}
	if p.Vote == nil {
		return v
	}
	v.Decision = &decisionView{p.move(p.Move), p.Vote.Policy, p.Vote.Master, p.Vote.Reason, voters.Explain(p.Vote.Why, p.Board())}
	if p.Test != nil {
		v.Decision.Solved = new(p.Solved())
	}
	lowest, highest := 1.0, 0.0
	for _, ballot := range p.Vote.Ballots {
		member := memberView{Name: ballot.Member, State: ballot.State, Line: p.ballot(ballot.Move, ballot.Evaluation, ballot.PV), Fault: ballot.Fault}
		for _, verdict := range ballot.Verdicts {
			member.Verdicts = append(member.Verdicts, p.ballot(verdict.Move, verdict.Evaluation, nil))
		}
		if v.Members = append(v.Members, member); ballot.Score != nil {
			lowest, highest = min(lowest, ballot.Expected), max(highest, ballot.Expected)
		}
	}
	for _, line := range p.Lines {
		v.Lines = append(v.Lines, *p.line(line))
	}
	v.Disagreement = Round(max(0, highest-lowest)+splitWeight*float64(max(0, len(p.Proposals())-1)), 3)
	return v
}

// NewLine shows a line of a position.
func NewLine(at *analysis.Path, line analysis.Line) Line {
	return *position{review.NewPosition(at, false)}.line(line)
}

func (p position) played() *playedView {
	if p.Played == engine.NoMove {
		return nil
	}
	v := &playedView{moveView: p.move(p.Played), Comment: p.Comment}
	if f := p.Finding; f != nil {
		v.opinionView, v.Disputed, v.Proven = p.opinion(f.Opinion), f.Dispute != nil, f.Proven
		v.Name, v.People = "", newPeople(f.People)
		for _, opinion := range f.Dispute {
			v.Opinions = append(v.Opinions, p.opinion(opinion))
		}
	}
	return v
}

func (p position) opinion(o review.Opinion) opinionView {
	v := opinionView{
		Name: o.Member, Loss: &o.Loss, Judgement: o.Judgement, Glyph: o.Judgement.Glyph(),
		MissedMate: o.MissedMate, AllowedMate: o.AllowedMate, Continuation: p.line(o.Played),
	}
	if o.HasBetter() {
		v.Better = p.line(o.Better)
	}
	return v
}

// ballot shows a member's view of a move.
func (p position) ballot(move engine.Move, value engine.Evaluation, pv []engine.Move) Line {
	words := p.san(pv...)
	v := Line{moveView: p.move(move), Depth: value.Depth, Line: strings.Join(words, " "), PV: pv[:len(words)]}
	if p.Test != nil {
		v.Solved = new(p.SolvedBy(move, value.Score))
	}
	if value.Score != nil {
		if p.Path != nil && p.Board().SideToMove() == board.Black {
			value.Expected = 1 - value.Expected
		}
		v.scoreView, v.Expected = newScore(p.Board(), *value.Score), new(Round(value.Expected, 3))
	}
	return v
}

// line shows a line that is on the judge's scale, and so has no expected result of its own.
func (p position) line(line analysis.Line) *Line {
	pv := analysis.Spell(line.PV, p.Chess960)
	v := p.ballot(pv[0], engine.Evaluation{Score: new(line.Score.UCI()), Depth: line.Depth}, pv)
	v.Expected = nil
	return &v
}

func (p position) move(move engine.Move) moveView {
	return moveView{Move: move, SAN: strings.Join(p.san(move), "")}
}

// san writes as much of a line as is legal in SAN or, without rules, all of it as it is.
func (p position) san(line ...engine.Move) (words []string) {
	if p.Path != nil {
		return SAN(*p.Board(), analysis.LegalPart(*p.Board(), line...)...)
	}
	for _, move := range line {
		words = append(words, string(move))
	}
	return words
}

func (p position) eachSAN(moves []board.Move) (words []string) {
	for _, move := range moves {
		words = append(words, p.Board().SAN(move))
	}
	return words
}

func newScore(at *board.Position, score engine.Score) scoreView {
	win := Round(marks.WinPercent(analysis.ScoreOf(score).ForWhite(at)), 1)
	if at != nil && at.SideToMove() == board.Black {
		score.Value = -score.Value
	}
	if score.Mate {
		return scoreView{Score: score.String(), Mate: &score.Value, Win: win}
	}
	return scoreView{Score: score.String(), CP: &score.Value, Win: win}
}

// ScoreAndDepth is as "+0.31/12".
func (v Line) ScoreAndDepth() string {
	if v.Score == "" || v.Depth == 0 {
		return v.Score
	}
	return fmt.Sprintf("%s/%d", v.Score, v.Depth)
}

// Vote puts the vote into a sentence.
func (v View) Vote() string {
	ballots := make([]string, len(v.Members))
	for i, m := range v.Members {
		ballots[i] = OneLine(strings.Join([]string{m.Name, m.SAN, m.ScoreAndDepth(), m.remarks()}, " "))
	}
	return fmt.Sprintf("plays %s by %s (%s): %s", v.Decision.SAN, v.Decision.Policy, v.Decision.Explanation, strings.Join(ballots, "; "))
}

// remarks gives a member's verdicts, and its state if that is not a final answer.
func (m memberView) remarks() string {
	var remarks, verdicts []string
	if m.State != engine.Final {
		remarks = append(remarks, "("+strings.TrimSuffix(string(m.State)+": "+m.Fault, ": ")+")")
	}
	for _, verdict := range m.Verdicts {
		verdicts = append(verdicts, verdict.SAN+" "+verdict.ScoreAndDepth())
	}
	if len(verdicts) > 0 {
		remarks = append(remarks, "(verdicts: "+strings.Join(verdicts, ", ")+")")
	}
	return strings.Join(remarks, " ")
}
