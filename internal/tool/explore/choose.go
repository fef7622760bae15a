package explore

import (
	"cmp"
	"math"
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/tool/explore/tree"
)

// At each position a step takes the cheapest move. A move's price is the logarithm of the work that
// it has had, plus its shortfall from the best over a spread. So one that trails by a spread gets
// 1/e of the work, and the cost of a choice depends on the length of the line alone.
const (
	rootSpread = 80.0
	spread     = 25.0
	// A move that a rival stands up for pays only this part of its shortfall, and of that at most longShot.
	disputeDiscount = 0.25
	longShot        = 200.0
	// widenPrice is added for a move that is not in the tree yet.
	widenPrice = 1.0
	// uncheckedPrice puts a move that leads to unsearched moves of the user's before all others.
	uncheckedPrice = -math.MaxInt16
)

// visitLimit is how many positions one choice may look at, where lines end in exact values.
const visitLimit = 400

// target is where a step begins.
type target struct {
	at *tree.Path
	// widen asks for a new move there. Otherwise the position has not been searched.
	widen bool
	// contender is the rival who disputes the value of the line, if any does.
	contender string
}

// option is a way on from a position. Without a move it is to widen it.
type option struct {
	move      board.Move
	price     float64
	contender string
}

// chooser finds one target.
type chooser struct {
	*settling
	// rivals are the members who are there to defend their moves.
	rivals []string
	visits int
}

// choose finds the cheapest target beneath a position, and charges the moves that lead to it.
func (c *chooser) choose(at *tree.Path, contender string) (target, bool) {
	free := !c.claimed[at.Position().Key()]
	if !c.Tree.Node(at).Searched() {
		return target{at: at, contender: contender}, free
	}
	if c.visits++; c.visits > visitLimit {
		return target{}, false
	}
	c.Tree.MarkChecked(c.root, at)
	for _, option := range c.options(at) {
		if option.move == board.NoMove {
			if free {
				return target{at: at, widen: true, contender: contender}, true
			}
			continue
		}
		c.Tree.Edit(at).Edge(option.move).Work++
		if found, ok := c.choose(at.After(option.move), cmp.Or(option.contender, contender)); ok {
			return found, true
		}
	}
	return target{}, false
}

// options returns the ways on from a searched position, cheapest first.
func (c *chooser) options(at *tree.Path) []option {
	node, branches := c.Tree.Node(at), c.Tree.Glance(c.root, at)
	best, width := branches[0], spread
	if at == c.root {
		width = rootSpread
	}
	var options []option
	for _, b := range branches {
		if b.Exact || best.Ending == tree.Checkmate && !b.Unchecked {
			continue
		}
		o := option{move: b.Move, contender: c.contender(node, b, best)}
		shortfall := 0.0
		if b.Known {
			shortfall = best.Value.Lead(b.Value)
		}
		if o.contender != "" {
			shortfall = disputeDiscount * min(shortfall, longShot*width/rootSpread)
		}
		o.price = math.Log1p(float64(b.Work)) + shortfall/width
		if b.Unchecked {
			o.price = math.Log1p(float64(b.Work)) + uncheckedPrice
		}
		options = append(options, o)
	}
	if !node.Full && len(branches) < at.Choices() && best.Ending != tree.Checkmate {
		shortfall := best.Value.Lead(node.Ceiling())
		options = append(options, option{price: widenPrice + math.Log(float64(len(branches))) + shortfall/width})
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(a.price, b.price) })
	return options
}

// contender returns the rival who claims the most for a move, among those who claim clearly more
// than the tree gives it, or would play it though it is not the best.
func (c *chooser) contender(node *tree.Node, b, best tree.Branch) string {
	var keenest tree.Proposal
	for _, proposal := range b.Proposals {
		if !slices.Contains(c.rivals, proposal.Member) {
			continue
		}
		prefers := b.Move != best.Move && node.Opinion(proposal.Member).Moves[0] == b.Move
		if (prefers || proposal.Value.Exceeds(b.Value)) && (keenest.Member == "" || proposal.Value > keenest.Value) {
			keenest = proposal
		}
	}
	return keenest.Member
}
