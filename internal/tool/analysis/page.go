package analysis

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/tool/analysis/review"
	"github.com/quorum/quorum/internal/web/page"
	"github.com/quorum/quorum/plugins/engine"
)

// mostDisagreements is how many of a game's positions the page lists for their disagreement.
const mostDisagreements = 6

// NewPage returns a writer of a web page that needs no other file.
func NewPage(w io.Writer) (Writer, error) {
	out, err := page.New(w)
	return pageWriter{out}, err
}

type pageWriter struct {
	out *page.Writer
}

func (pageWriter) Position(*Game, *Position) error { return nil }

func (w pageWriter) Game(game *Game) error {
	shown := page.Game{
		Title: fmt.Sprintf("%d. %s", game.Number, game.Title), Levels: chartLevels(),
		Unrelated: game.Unrelated, Unchecked: game.Positions[0].Board == nil,
	}
	if game.Record != nil {
		shown.Comment = usersWords(game.Record.Comments)
	}
	if game.CutShort {
		shown.Title += " (cut short)"
	}
	disagreement := make([]float64, len(game.Positions))
	for i, position := range game.Positions {
		v := newView(game, position)
		shown.Positions = append(shown.Positions, pagePosition(game, i, v))
		if disagreement[i] = v.Disagreement; v.Disagreement > 0 {
			shown.Disagreements = append(shown.Disagreements, i)
		}
	}
	slices.SortStableFunc(shown.Disagreements, func(a, b int) int { return cmp.Compare(disagreement[b], disagreement[a]) })
	shown.Disagreements = shown.Disagreements[:min(len(shown.Disagreements), mostDisagreements)]
	if summary := newReviewView(game); summary != nil {
		shown.Players = append(pagePlayer(board.White, summary.White), pagePlayer(board.Black, summary.Black)...)
		for _, point := range summary.TurningPoints {
			shown.TurningPoints = append(shown.TurningPoints, point.Ply)
		}
	}
	return w.out.Game(shown)
}

// chartLevels are whole pawns, at the heights that their Win% gives them.
func chartLevels() (levels []page.Value) {
	for _, pawns := range []int{-6, -2, 0, 2, 6} {
		label := strconv.Itoa(pawns)
		if pawns > 0 {
			label = "+" + label
		}
		levels = append(levels, page.Value{Score: label, Height: round(review.WinPercent(engine.Score{Value: 100 * pawns}), percentSteps)})
	}
	return levels
}

// pagePlayer lists a side's player, or nobody if none of its moves was judged.
func pagePlayer(side board.Color, v *playerView) []page.Player {
	if v == nil {
		return nil
	}
	return []page.Player{{
		Side: side.String(), Name: cmp.Or(v.Name, side.String()), Accuracy: &v.Accuracy,
		Inaccuracies: v.Inaccuracies, Mistakes: v.Mistakes, Blunders: v.Blunders,
	}}
}

func pagePosition(game *Game, index int, v view) page.Position {
	p := game.Positions[index]
	shown := page.Position{Name: v.Name, FEN: v.FEN, BlackToMove: p.turned()}
	if v.Eval != nil {
		shown.Value = &page.Value{Score: v.Eval.Score, Height: v.Eval.Win}
	}
	switch last := index == len(game.Positions)-1; {
	case v.Played != nil:
		p.showPlayed(&shown, v.Played)
	case game.Unrelated:
		shown.Notes = suiteAnswers(v)
		if turn := p.Board.SideToMove().String() + " to move"; p.Name == pgn.MoveNumber(p.Board) {
			shown.Ending = turn
		} else {
			shown.Notes = slices.Insert(shown.Notes, 0, turn+".")
		}
	case last:
		shown.Ending = finalWords(game, p)
	case game.Record != nil:
		shown.Played = &page.Played{SAN: "--", Comment: p.Comment}
	default:
		shown.Ending = p.Name + " (move not logged)"
	}
	switch {
	case v.Decision != nil:
		p.showVote(&shown, v)
	case p.Board != nil && !p.Board.HasLegalMove():
		shown.Notes = append(shown.Notes, "There is no legal move.")
	case game.Record != nil || game.Unrelated:
		shown.Notes = append(shown.Notes, "This position was not analysed.")
	default:
		shown.Notes = append(shown.Notes, "The log has no vote on this position.")
	}
	return shown
}

// finalWords name a game's last position.
func finalWords(game *Game, p *Position) string {
	words := "Last position"
	if p.Board != nil && !p.Board.HasLegalMove() {
		if words = "Stalemate"; p.Board.InCheck() {
			words = "Checkmate"
		}
	}
	if game.Record != nil && game.Record.Result != pgn.Unfinished {
		words += ", " + string(game.Record.Result)
	}
	return words
}

func suiteAnswers(v view) (sentences []string) {
	if v.Best != nil {
		sentences = append(sentences, "Best: "+strings.Join(v.Best, ", ")+".")
	}
	if v.Avoid != nil {
		sentences = append(sentences, "Avoid: "+strings.Join(v.Avoid, ", ")+".")
	}
	if v.MateIn != 0 {
		sentences = append(sentences, fmt.Sprintf("Mate in %d.", v.MateIn))
	}
	return sentences
}

func (w pageWriter) End(summary Summary) error {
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
	if summary.CutShort {
		facts.Warning = "The analysis was cut short. "
	}
	if summary.Skipped > 0 {
		facts.Warning += fmt.Sprintf("Skipped: %d of the file's entries could not be read.", summary.Skipped)
	}
	return w.out.End(facts)
}
