package web

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/annotate"
	"github.com/quorum/quorum/internal/analysis/library"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/web/page"
	"github.com/quorum/quorum/plugins/engine"
)

// mostDisagreements is how many of a game's positions the page lists for their disagreement.
const mostDisagreements = 6

// NewReviewPage returns a writer of a page that needs no other file.
func NewReviewPage(w io.Writer) (review.Writer, error) { return newReviewPage(w, "") }

// newReviewPage lists the games as a player sees them. Without a name, that is whoever was judged.
func newReviewPage(w io.Writer, player string) (review.Writer, error) {
	out, err := page.New(w)
	return &reviewPage{out: out, list: page.List{Player: player}}, err
}

type reviewPage struct {
	out  *page.Writer
	list page.List
}

func (*reviewPage) Position(*review.Game, *review.Position) error { return nil }

func (w *reviewPage) Game(game *review.Game) error {
	if game.Record != nil {
		entry := library.NewEntry(game)
		side, plays := entry.Side(w.list.Player)
		if white, black := entry.Players[board.White], entry.Players[board.Black]; w.list.Player == "" && (white == nil) != (black == nil) {
			if side, plays = board.White, true; white == nil {
				side = board.Black
			}
		}
		w.list.Rows = append(w.list.Rows, pageRow(entry, side, plays))
	}
	return w.out.Game(pageGame(game))
}

func pageGame(game *review.Game) page.Game {
	shown := page.Game{
		Title: fmt.Sprintf("%d. %s", game.Number, game.Title), Levels: chartLevels(),
		Unrelated: game.Unrelated, Unchecked: game.Positions[0].Path == nil, TurningPoints: game.TurningPoints(),
	}
	if game.Record != nil {
		shown.Comment = annotate.UsersWords(game.Record.Comments)
	}
	if game.CutShort {
		shown.Title += " (cut short)"
	}
	disagreement := make([]float64, len(game.Positions))
	for i, p := range game.Positions {
		v := render.NewView(game.Number, p)
		shown.Positions = append(shown.Positions, pagePosition(game, i, v))
		if disagreement[i] = v.Disagreement; v.Disagreement > 0 {
			shown.Disagreements = append(shown.Disagreements, i)
		}
	}
	slices.SortStableFunc(shown.Disagreements, func(a, b int) int { return cmp.Compare(disagreement[b], disagreement[a]) })
	shown.Disagreements = shown.Disagreements[:min(len(shown.Disagreements), mostDisagreements)]
	for _, side := range []board.Color{board.White, board.Black} {
		if p := game.Player(side); p != nil {
			shown.Players = append(shown.Players, page.Player{
				Side: side.String(), Name: cmp.Or(p.Name, side.String()), Accuracy: p.Accuracy,
				Inaccuracies: p.Inaccuracies, Mistakes: p.Mistakes, Blunders: p.Blunders,
			})
		}
	}
	return shown
}

// chartLevels are whole pawns, at the heights that their Win% gives them.
func chartLevels() (levels []page.Value) {
	for _, pawns := range []int{-6, -2, 0, 2, 6} {
		label := strconv.Itoa(pawns)
		if pawns > 0 {
			label = "+" + label
		}
		levels = append(levels, page.Value{Score: label, Height: pageValue(nil, analysis.Score(100*pawns)).Height})
	}
	return levels
}

func pagePosition(game *review.Game, index int, v render.View) page.Position {
	p := game.Positions[index]
	shown := page.Position{Name: v.Name, FEN: v.FEN, BlackToMove: p.Path != nil && p.Board().SideToMove() == board.Black}
	if p.Score != nil {
		shown.Value, shown.Judge, shown.Depth = pageValue(p.Board(), *p.Score), p.Judge, p.Depth
	}
	switch {
	case v.Played != nil:
		shown.Played = &page.Played{SAN: v.Played.SAN, Move: string(p.Played), Comment: p.Comment}
		showFinding(&shown, p)
	case game.Unrelated:
		for _, answer := range v.Answers() {
			shown.Notes = append(shown.Notes, strings.ToUpper(answer[:1])+answer[1:]+".")
		}
		if turn := p.Board().SideToMove().String() + " to move"; p.Name == pgn.MoveNumber(p.Board()) {
			shown.Ending = turn
		} else {
			shown.Notes = slices.Insert(shown.Notes, 0, turn+".")
		}
	case index == len(game.Positions)-1:
		if shown.Ending = cmp.Or(render.Ending(game.Ending()), "Last position"); game.Record != nil && game.Record.Result != pgn.Unfinished {
			shown.Ending += ", " + string(game.Record.Result)
		}
	case game.Record != nil:
		shown.Played = &page.Played{SAN: "--", Comment: p.Comment}
	default:
		shown.Ending = p.Name + " (move not logged)"
	}
	switch {
	case v.Decision != nil:
		showVote(&shown, p, v)
	case p.Path != nil && !p.Board().HasLegalMove():
		shown.Notes = append(shown.Notes, "There is no legal move.")
	case game.Record != nil || game.Unrelated:
		shown.Notes = append(shown.Notes, "This position was not analysed.")
	default:
		shown.Notes = append(shown.Notes, "The log has no vote on this position.")
	}
	return shown
}

// showFinding puts the review of the move that was played on the page.
func showFinding(shown *page.Position, p *review.Position) {
	f, at := p.Finding, p.Board()
	if f == nil {
		return
	}
	played := shown.Played
	played.Judgement, played.Glyph, played.Loss, played.Disputed = string(f.Judgement), f.Judgement.Glyph(), f.Loss, f.Dispute != nil
	sound := "A sound move."
	if f.Loss > 0 {
		sound = fmt.Sprintf("A sound move, which loses %.1f%%.", f.Loss)
	}
	shown.Notes = []string{cmp.Or(render.Finding(at, f), sound)}
	if f.Judgement != marks.Sound {
		better, continuation := pageLine("Better", at, f.Better), pageLine("Played", at, f.Played)
		better.Tone, continuation.Tone, played.Better = "better", string(f.Judgement), &better.Steps[0]
		shown.Review = []page.Table{{Head: "Line", Lines: []page.Line{better, continuation}}}
	}
	var opinions []page.Line
	for _, o := range f.Dispute {
		if f.Judgement != marks.Sound && o.Judgement != marks.Sound {
			continue // the case against the move is in the table above
		}
		if o.HasBetter() {
			opinions = append(opinions, ofMember(pageLine(o.Member, at, o.Better), "prefers"))
		}
		opinions = append(opinions, ofMember(pageLine(o.Member, at, o.Played), render.Brief(o.Mark)))
	}
	if opinions != nil {
		shown.Review = append(shown.Review, page.Table{Title: "Members differ on this move", Head: "Member", Lines: opinions})
	}
}

var ballotWords = map[engine.BallotState]string{engine.Provisional: "unfinished", engine.Unneeded: "not needed", engine.Abstained: "abstains"}

// showVote puts the committee's decision on the page, with all that its members said.
func showVote(shown *page.Position, p *review.Position, v render.View) {
	shown.Decision = "Quorum's choice: " + v.Decision.Marked()
	shown.Reason = fmt.Sprintf("By %s: %s.", v.Decision.Policy, v.Decision.Explanation)
	var ranked, verdicts []page.Line
	for _, member := range v.Members {
		role := ""
		if member.Name == v.Decision.Master {
			role = "master"
		}
		line := ofMember(ballotLine(member.Name, p.Board(), member.Line), role, ballotWords[member.State], member.Fault)
		line.Chosen = member.Move == v.Decision.Move
		shown.Proposals = append(shown.Proposals, line)
		for _, verdict := range member.Verdicts {
			verdicts = append(verdicts, ofMember(ballotLine(member.Name, p.Board(), verdict)))
		}
	}
	for i, line := range v.Lines {
		ranked = append(ranked, ballotLine(strconv.Itoa(i+1), p.Board(), line))
	}
	if ranked != nil {
		shown.Extras = append(shown.Extras, page.Table{Title: "The best moves", Head: "Rank", Lines: ranked})
	}
	if verdicts != nil {
		shown.Extras = append(shown.Extras, page.Table{Title: "Verdicts on moves put to them", Head: "Member", Lines: verdicts})
	}
}

func (w *reviewPage) End(summary review.Summary) error {
	facts := page.Facts{
		Limit:  "Votes as they were logged",
		Totals: fmt.Sprintf("Members differ in %d of %d positions.", summary.Splits, summary.Positions),
		Causes: summary.Skips,
	}
	if summary.Limit != "" {
		facts.Limit = "Limit: " + summary.Limit
	}
	if suite := summary.Suite; suite != nil {
		facts.Totals += fmt.Sprintf(" Solved, of %d:", suite.Positions)
		for _, member := range suite.Members {
			facts.Totals += fmt.Sprintf(" %s %d,", member.Name, member.Solved)
		}
		facts.Totals += fmt.Sprintf(" the committee %d.", suite.Committee)
	}
	if summary.Duplicates > 0 {
		facts.Totals += " " + render.Duplicates(summary.Duplicates)
	}
	if summary.CutShort {
		facts.Warning = "The analysis was cut short. "
	}
	if summary.Skipped > 0 {
		facts.Warning += fmt.Sprintf("Skipped: %d of the file's entries could not be read.", summary.Skipped)
	}
	if charts := pageTotals(summary.Totals); len(w.list.Rows) > 1 || charts.Charts != nil {
		facts.Contents = &page.Contents{List: w.list, Totals: charts}
	}
	return w.out.End(facts)
}
