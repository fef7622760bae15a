package review

import (
	"slices"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
)

// shownPlies is the longest line that a finding has.
const shownPlies = 24

// Opinion is a member's view of a move that was played. Its scores are on the judge's scale.
type Opinion struct {
	Member string
	marks.Mark
	// Better is the same as Played if nothing is better.
	Better, Played analysis.Line
}

// HasBetter reports whether the opinion prefers another move.
func (o Opinion) HasBetter() bool { return o.Better.PV[0] != o.Played.PV[0] }

// Finding is the review of a move.
type Finding struct {
	// Opinion is the judge's. The other members can bring up a better move and can dissent, but cannot outvote it.
	Opinion
	// Proven says that both scores come from the rules or the endgame tables.
	Proven bool
	// Ending is the rule that gives the move its score, if one does.
	Ending value.Ending
	// Dispute has every member's opinion, if they differ on whether the move deserves a mark.
	Dispute []Opinion
	// People is nil unless a model has been asked.
	People *People
}

// Mark judges a move of a node, if the judge has valued both it and the position.
func Mark(node *value.Node, move board.Move) (marks.Mark, bool) {
	best, known := node.Best()
	played := node.Move(move)
	if !known || !played.Known {
		return marks.Mark{}, known && played.Overruled // It looks better than the best, so it has no loss.
	}
	return marks.Judge(best.Score, played.Score), true
}

// Assess returns the review of a move of a node, or nil if the judge cannot tell yet.
// The members that are named may dispute it.
func Assess(tree *value.Tree, node *value.Node, move board.Move, members ...string) *Finding {
	mark, known := Mark(node, move)
	if !known {
		return nil
	}
	best, played := node.Moves[0], node.Move(move)
	f := &Finding{Opinion: Opinion{Member: node.Judge, Mark: mark}, Ending: played.Ending, Proven: node.Solved() && played.Ending != value.Ongoing}
	if f.Played, _ = tree.Line(node.At, played, shownPlies); played.Overruled {
		f.Played, _ = tree.Verdict(node.Search.Engine, node.At, move)
	}
	if f.Better = f.Played; played.Known && best.Score > played.Score && (mark.Loss > 0 || mark.Judgement != marks.Sound) {
		f.Better, _ = tree.Line(node.At, best, shownPlies)
	}
	opinions := []Opinion{f.Opinion}
	for _, own := range node.Opinions {
		if own.Member == node.Judge || !slices.Contains(members, own.Member) {
			continue
		}
		if opinion, heard := secondOpinion(tree, node, own, move, best.Move); heard {
			opinions = append(opinions, opinion)
		}
	}
	differs := func(o Opinion) bool { return (o.Judgement == marks.Sound) != (f.Judgement == marks.Sound) }
	if !f.Proven && slices.ContainsFunc(opinions, differs) {
		f.Dispute = opinions
	}
	return f
}

// secondOpinion compares a move with the judge's best and with a member's own, by that member's searches of the positions after them.
func secondOpinion(tree *value.Tree, node *value.Node, own value.Opinion, move, best board.Move) (o Opinion, heard bool) {
	o.Member = own.Member
	if o.Played, heard = tree.Verdict(own.Engine, node.At, move); !heard {
		return o, false
	}
	o.Better = o.Played
	for _, other := range []board.Move{best, own.Lines[0].PV[0]} {
		if line, known := tree.Verdict(own.Engine, node.At, other); known && line.Score > o.Better.Score {
			o.Better = line
		}
	}
	o.Played.Score, o.Better.Score = tree.OnJudgesScale(o.Played.Score, own.Engine), tree.OnJudgesScale(o.Better.Score, own.Engine)
	o.Mark = marks.Judge(o.Better.Score, o.Played.Score)
	return o, true
}

// Fell reports whether a node's value has turned out well below what the judge's search of it said.
// Then the judge chose badly there, and a better move may be missing.
func Fell(node *value.Node) bool {
	own, searched := node.Search.Best()
	return searched && !node.Solved() && marks.Lead(own.Score, node.Moves[0].Score) >= marks.InaccuracyLoss
}
