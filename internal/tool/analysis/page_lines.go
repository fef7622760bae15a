package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/tool/analysis/review"
	"github.com/quorum/quorum/internal/web/page"
	"github.com/quorum/quorum/plugins/engine"
)

var ballotWords = map[engine.BallotState]string{
	engine.Provisional: "unfinished", engine.Unneeded: "not needed", engine.Abstained: "abstains",
}

// showPlayed puts the move that was played on the page, with its review.
func (p *Position) showPlayed(shown *page.Position, v *playedView) {
	shown.Played = &page.Played{
		SAN: v.SAN, Move: string(v.Move), Comment: v.Comment,
		Judgement: string(v.Judgement), Glyph: v.Glyph, Disputed: v.Disputed,
	}
	if v.Loss == nil {
		return
	}
	shown.Played.Loss = *v.Loss
	sound := "A sound move."
	if *v.Loss > 0 {
		sound = fmt.Sprintf("A sound move, which loses %.1f%%.", *v.Loss)
	}
	shown.Notes = []string{cmp.Or(v.sentence(), sound)}
	if v.faulted() {
		better, played := p.pageLine("Better", *v.Better), p.pageLine("Played", *v.Continuation)
		better.Tone, played.Tone = "better", cmp.Or(string(v.Judgement), "played")
		shown.Played.Better = &better.Steps[0]
		shown.Review = []page.Table{{Head: "Line", Lines: []page.Line{better, played}}}
	}
	var opinions []page.Line
	for _, opinion := range v.Opinions {
		if v.Judgement != review.Sound && opinion.Judgement != review.Sound {
			continue // the case against the move is in the table above
		}
		if opinion.Better != nil {
			opinions = append(opinions, p.memberLine(opinion.Name, *opinion.Better, "prefers"))
		}
		opinions = append(opinions, p.memberLine(opinion.Name, *opinion.Continuation, opinion.brief()))
	}
	if opinions != nil {
		shown.Review = append(shown.Review, page.Table{Title: "Members differ on this move", Head: "Member", Lines: opinions})
	}
}

// showVote puts the committee's decision on the page, with all that its members said.
func (p *Position) showVote(shown *page.Position, v view) {
	shown.Decision = "Quorum's choice: " + cmp.Or(v.Decision.SAN, "no move")
	if solved := v.Decision.Solved; solved != nil {
		shown.Decision += map[bool]string{true: " ✓", false: " ✗"}[*solved]
	}
	shown.Reason = fmt.Sprintf("By %s: %s.", v.Decision.Policy, v.Decision.Explanation)
	var ranked, verdicts []page.Line
	for _, member := range v.Members {
		role := ""
		if member.Name == v.Decision.Master {
			role = "master"
		}
		line := p.memberLine(member.Name, member.lineView, role, ballotWords[member.State], member.Fault)
		line.Chosen = member.Move == v.Decision.Move
		shown.Proposals = append(shown.Proposals, line)
		for _, verdict := range member.Verdicts {
			verdicts = append(verdicts, p.memberLine(member.Name, verdict))
		}
	}
	for i, line := range v.Lines {
		ranked = append(ranked, p.pageLine(strconv.Itoa(i+1), line))
	}
	if ranked != nil {
		shown.Extras = append(shown.Extras, page.Table{Title: "The best moves", Head: "Rank", Lines: ranked})
	}
	if verdicts != nil {
		shown.Extras = append(shown.Extras, page.Table{Title: "Verdicts on moves put to them", Head: "Member", Lines: verdicts})
	}
}

// memberLine notes beside the member's name those of the remarks that are not empty.
func (p *Position) memberLine(member string, v lineView, remarks ...string) page.Line {
	line := p.pageLine(member, v)
	line.Member, line.Note = true, strings.Join(slices.DeleteFunc(remarks, func(remark string) bool { return remark == "" }), ", ")
	return line
}

func (p *Position) pageLine(name string, v lineView) page.Line {
	line := page.Line{Name: name, Solved: v.Solved, Expected: v.Expected, Depth: v.Depth, Steps: p.steps(v.PV...)}
	if line.Steps == nil && v.Move != engine.NoMove {
		line.Steps = p.steps(v.Move)
	}
	if value := cmp.Or(v.CP, v.Mate); value != nil {
		height := review.WinPercent(engine.Score{Value: *value, Mate: v.Mate != nil})
		line.Value = &page.Value{Score: v.Score, Height: round(height, percentSteps)}
	}
	return line
}

// steps plays as much of a line as is legal, so that the page needs no rules.
func (p *Position) steps(line ...engine.Move) (steps []page.Step) {
	if p.Board == nil {
		for _, move := range line {
			steps = append(steps, page.Step{SAN: string(move), Move: string(move)})
		}
		return steps
	}
	steps = Steps(*p.Board, p.legal(line...)...)
	for i := range steps {
		steps[i].Move = string(line[i])
	}
	return steps
}

// Steps spells out legal moves for a page.
func Steps(at board.Position, moves ...board.Move) (steps []page.Step) {
	for i, move := range moves {
		step := page.Step{SAN: at.SAN(move), Move: move.UCI(at.IsChess960())}
		if i == 0 || at.SideToMove() == board.White {
			step.Number = pgn.MoveNumber(&at)
		}
		at.Play(move)
		step.FEN = at.FEN()
		steps = append(steps, step)
	}
	return steps
}
