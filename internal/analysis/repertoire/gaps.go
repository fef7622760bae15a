package repertoire

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
)

const (
	// The judge shows so many replies. After its first, one is strong if it loses less than closeLoss, in Win%.
	replyLines = 3
	closeLoss  = 2
	// likelyShare is the share of people from which a reply is likely.
	likelyShare = 0.1
	// A line must end somewhere. It ends early if that is before this move, and the opponent's Win% is still above hopeless.
	earlyEnd, hopeless = 8, 25
	// These parts of the limit go to finding the replies in a position, and to the answer to one. The answer
	// gets little more than a review's first look, or its noise would outlast the longer searches of a move in doubt.
	repliesEffort, answerEffort = 0.5, 0.2
	// answerPlies is the longest line that an answer has.
	answerPlies = 12
)

// Gap is a reply of the opponent's to which the file has no answer.
type Gap struct {
	At    *Position
	Reply board.Move
	// Games are the numbers of the played games in which the user met it.
	Games []int
	// Strong names the members that hold it to be strong. Model is the one that finds it likely, if that does.
	Strong []string
	Model  string
	// Share is how many people play it, from 0 to 1, or nil if no model has said.
	Share *float64
	// InFile says that one of the file's lines ends with it.
	InFile bool
	// Answer is the judge's line after it, or nil.
	Answer *analysis.Line
}

// morePressing puts first the replies that were met most, then those within lines before those at their ends, and then the earliest.
func morePressing(a, b Gap) int {
	within := func(g Gap) int { return min(len(g.At.Moves), 1) }
	share := func(g Gap) float64 { return *cmp.Or(g.Share, new(0.0)) }
	return cmp.Or(len(b.Games)-len(a.Games), within(b)-within(a),
		a.At.Path.Board().FullmoveNumber()-b.At.Path.Board().FullmoveNumber(), cmp.Compare(share(b), share(a)))
}

// goesOn reports whether the file should cover the replies in a position of the opponent's, as far as that shows without a search.
func (p *Position) goesOn() bool {
	return (len(p.Moves) > 0 || p.Path.Board().FullmoveNumber() < earlyEnd) && value.GameOver(p.Path.Position()) == value.Ongoing
}

// searchReplies looks for the strong and likely replies in a position of the opponent's, and for an answer to each gap.
func (c *Checker) searchReplies(ctx context.Context, r *review.Reviewer, at *Position) error {
	position := at.Path.Position()
	if at.goesOn() {
		job := analysis.Job{At: position, Limits: r.Limits.Times(repliesEffort), Lines: replyLines}
		if err := r.Runner.Run(ctx, analysis.Jobs(r.Runner.Members(), job)...); err != nil {
			return err
		}
	}
	gaps, err := c.askForGaps(ctx, at)
	if err != nil {
		return err
	}
	for _, gap := range gaps {
		job := analysis.Job{At: position.After(gap.Reply), Member: r.Runner.Members()[0], Limits: r.Limits.Times(answerEffort)}
		if err := r.Runner.Run(ctx, job); err != nil {
			return err
		}
	}
	return nil
}

// askForGaps is [Checker.gapsAt], but first asks the model if that has not been done.
func (c *Checker) askForGaps(ctx context.Context, at *Position) (_ []Gap, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, asked := c.likely[at]; !asked && c.Reviewer.Model != nil && (at.goesOn() || len(at.met) > 0) {
		c.likely[at], err = c.Reviewer.Model.Likely(ctx, at.Path)
	}
	return c.gapsAt(at), err
}

// gapsAt returns the gaps in a position of the opponent's, without their answers.
func (c *Checker) gapsAt(at *Position) (gaps []Gap) {
	found := map[board.Move]*Gap{}
	gap := func(reply board.Move) *Gap {
		found[reply] = cmp.Or(found[reply], &Gap{At: at, Reply: reply})
		return found[reply]
	}
	for _, move := range at.Moves {
		gap(move.Move).InFile = true
	}
	for _, met := range at.met {
		g := gap(met.reply)
		g.Games = append(g.Games, met.game)
	}
	if at.goesOn() {
		c.addExpected(at, gap)
	}
	for _, reply := range slices.Sorted(maps.Keys(found)) {
		if c.answers(at, reply) || value.GameOver(at.Path.Position().After(reply)) != value.Ongoing {
			continue
		}
		if shares := c.likely[at]; len(shares) > 1 { // A model that names only one move knows no shares.
			found[reply].Share = new(shares[reply])
		}
		gaps = append(gaps, *found[reply])
	}
	return gaps
}

// addExpected notes the replies that members hold to be strong, or the model to be likely.
func (c *Checker) addExpected(at *Position, gap func(reply board.Move) *Gap) {
	node := c.Reviewer.Tree.Node(at.Path.Position())
	if len(at.Moves) == 0 && node.Known && marks.WinPercent(node.Score) < hopeless {
		return
	}
	for _, move := range node.Moves {
		for _, member := range c.holdStrong(node, move) {
			g := gap(move.Move)
			g.Strong = append(g.Strong, member)
		}
	}
	for reply, share := range c.likely[at] {
		if share >= likelyShare {
			gap(reply).Model = c.Reviewer.Model.Name()
		}
	}
}

// holdStrong names the members who have chosen a reply, unless the judge would mark it, and the judge if it shows the reply close behind.
func (c *Checker) holdStrong(node *value.Node, move value.Move) (members []string) {
	mark, _ := review.Mark(node, move.Move)
	_, shown := node.Widest.About(move.Move)
	for _, member := range c.Reviewer.Runner.Members() {
		chose := slices.ContainsFunc(move.Proposals, func(p value.Proposal) bool { return p.Member == member })
		if mark.Judgement == marks.Sound && (chose || member == node.Judge && shown && mark.Loss < closeLoss) {
			members = append(members, member)
		}
	}
	return members
}

func (c *Checker) suggestAnswer(gap *Gap) {
	tree := c.Reviewer.Tree
	node := tree.Node(gap.At.Path.Position().After(gap.Reply))
	if best, known := node.Best(); known {
		line, _ := tree.Line(node.At, best, answerPlies)
		gap.Answer = &line
	}
}
