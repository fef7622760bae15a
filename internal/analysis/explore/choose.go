package explore

import (
	"cmp"
	"math"
	"slices"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/marks"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
)

// At each position a step takes the cheapest move. A move's price is the logarithm of the steps that
// have taken it, plus its shortfall from the best, in Win%, over a spread. So one that trails by a
// spread gets 1/e of the work, and the cost of a choice depends on the length of the line alone.
const (
	rootSpread = 7.0
	spread     = 2.3
	// A move that a member stands up for pays only this part of its shortfall, and at most longShot spreads.
	disputeDiscount = 0.25
	longShot        = 0.6
	// widenPrice is added for a move that is not in the tree yet.
	widenPrice = 1.0
	// lookLimit is how many positions one choice may look at, where lines end in exact values.
	lookLimit = 200
)

// edge is a way on from a position: a move or, without one, a search for so many lines.
type edge struct {
	key   uint64
	move  board.Move
	lines int
}

// target is where a step begins.
type target struct {
	// line has the positions from the root to there.
	line []analysis.Position
	// lines, if more than one, asks the judge for a move that the tree lacks. Otherwise the position has not been searched.
	lines int
	// defender is the member who disputes the value of the line, if any does.
	defender string
}

// option is a way on from a position.
type option struct {
	edge
	price    float64
	defender string
}

// choose finds the cheapest target that goes on from another, and charges the moves that lead to it.
func (s *settling) choose(from target, looks *int) (target, bool) {
	at := from.line[len(from.line)-1]
	node := s.Tree.Node(at)
	if node.Search == nil {
		return from, true
	}
	if *looks++; *looks > lookLimit {
		return target{}, false
	}
	for _, option := range s.options(node) {
		s.visits[option.edge]++
		if option.move == board.NoMove {
			from.lines = option.lines
			return from, true
		}
		next := at.After(option.move)
		if slices.ContainsFunc(from.line, func(earlier analysis.Position) bool { return earlier.Key() == next.Key() }) {
			continue
		}
		if found, ok := s.choose(target{line: append(slices.Clip(from.line), next), defender: cmp.Or(option.defender, from.defender)}, looks); ok {
			return found, true
		}
	}
	return target{}, false
}

// options returns the ways on from a searched position, cheapest first.
func (s *settling) options(node *value.Node) (options []option) {
	if node.Solved() {
		return nil
	}
	best, width := node.Moves[0], spread
	if node.At.Key() == s.root.Key() {
		width = rootSpread
	}
	work := func(e edge) float64 { return math.Log1p(float64(s.visits[e])) }
	for _, move := range node.Moves {
		if move.Ending != value.Ongoing {
			continue
		}
		o, shortfall := option{edge: edge{key: node.At.Key(), move: move.Move}, defender: s.defender(node, move)}, 0.0
		if move.Known {
			shortfall = marks.Lead(best.Score, move.Score) / width
		}
		if o.defender != "" {
			shortfall = min(disputeDiscount*shortfall, longShot)
		}
		o.price = work(o.edge) + shortfall
		options = append(options, o)
	}
	if widest := node.Widest; len(widest.Lines) >= widest.MultiPV && widest.MultiPV < len(analysis.LegalMoves(&node.At.Board)) {
		shortfall := max(marks.Lead(best.Score, widest.Lines[len(widest.Lines)-1].Score), 0) / width
		wider := edge{key: node.At.Key(), lines: widest.MultiPV + 1}
		options = append(options, option{edge: wider, price: widenPrice + math.Log(float64(widest.MultiPV)) + work(wider) + shortfall})
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(a.price, b.price) })
	return options
}

// defender returns the member other than the judge who claims the most for a move, among those who
// claim clearly more than the tree gives it, or would play it though it is not the best.
func (s *settling) defender(node *value.Node, move value.Move) string {
	var keenest value.Proposal
	for _, proposal := range move.Proposals {
		own := node.Opinion(proposal.Member)
		if own == nil || !proposal.Scored || !slices.Contains(s.Runner.Members()[1:], proposal.Member) {
			continue
		}
		prefers := move.Move != node.Moves[0].Move && own.Lines[0].PV[0] == move.Move
		if (prefers || !move.Known || exceeds(proposal.Score, move.Score)) && (keenest.Member == "" || proposal.Score > keenest.Score) {
			keenest = proposal
		}
	}
	return keenest.Member
}
