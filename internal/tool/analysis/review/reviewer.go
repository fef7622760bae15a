package review

import (
	"context"
	"math"
	"slices"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/internal/scale"
	"github.com/quorum/quorum/plugins/engine"
)

// Lookahead is how many moves of a game [Reviewer.Glance] can use.
const Lookahead = 8

// A stage is one look at a move. A loss within its bounds earns the move the next, and longer, one.
type stage struct {
	effort
	leastDoubt, mostDoubt float64
}

// stages cost about the limit for each move of an amateurs' game. The second looks at all that might
// be marked, and the third at what is then still close to the least loss for a mark.
var stages = []stage{
	{effort{share: 0.2}, 2.5, math.Inf(1)},
	{effort{share: 0.6, plies: 1}, 3.5, 8},
	{effort: effort{share: 1.8, plies: 2}},
}

// Reviewer has a committee search positions, and judge the moves that were played in them.
type Reviewer struct {
	// Committee must hear every member out, and give its vote with each result.
	Committee engine.Engine
	// Limits are what a position gets, and what a move of a game gets on average.
	Limits engine.Limits
	// Lines is the committee's MultiPV.
	Lines  int
	Scales *scale.Map
	// Tables may be nil.
	Tables *syzygy.Tables

	// masterScores says that the master is known to give scores.
	masterScores bool
}

// Search gives a position the whole limit.
func (r *Reviewer) Search(ctx context.Context, at *Node) error {
	return r.search(ctx, at, whole)
}

// Glance gives a position of a game and the next one their first, short searches, unless they have
// had them. It starts at the end of the moves ahead and works back, so that each search finds in
// the members' hash tables what the game went on to show.
func (r *Reviewer) Glance(ctx context.Context, at *Node, ahead []board.Move) error {
	nodes := []*Node{at}
	if len(ahead) > 0 && at.After(ahead[0]).effort == (effort{}) {
		for i, move := range ahead {
			nodes = append(nodes, nodes[i].After(move))
		}
	}
	slices.Reverse(nodes)
	return r.searchAll(ctx, stages[0].effort, nodes...)
}

// Judge says what a move lost, or nil if no member can tell. Any deeper answers stay in the node,
// and in the one after the move.
func (r *Reviewer) Judge(ctx context.Context, at *Node, played board.Move) (*Finding, error) {
	after, stage := at.After(played), 0
	if err := r.searchAll(ctx, stages[stage].effort, after, at); err != nil || at.Vote == nil {
		return nil, err
	}
	for r.inDoubt(at, played, stage) {
		stage++
		if err := r.search(ctx, after, stages[stage].effort); err != nil {
			return nil, err
		}
		// That may have cleared the move, and then there is no need to look for a better one.
		if !r.cleared(at, played, stage-1) {
			if err := r.search(ctx, at, stages[stage].effort); err != nil {
				return nil, err
			}
		}
	}

	voted, heard, err := r.hear(ctx, at, played)
	if err != nil || voted == nil || heard == nil || voted.Loss()-heard.Loss() < inaccuracyLoss {
		return heard, err
	}
	// The better move has failed its own hearing. Now that the members know why, they may find another.
	if err := r.searchAgain(ctx, at, after.effort); err != nil {
		return nil, err
	}
	_, heard, err = r.hear(ctx, at, played)
	return heard, err
}

// hear searches a move's rivals as long as the move itself. It returns the findings from before and after.
func (r *Reviewer) hear(ctx context.Context, at *Node, played board.Move) (voted, heard *Finding, err error) {
	voted = r.assess(at, played, nil)
	rivals := r.rivals(at, played, voted)
	for _, rival := range rivals {
		if err := r.search(ctx, at.After(rival), at.After(played).effort); err != nil {
			return nil, nil, err
		}
	}
	return voted, r.assess(at, played, rivals), nil
}

// inDoubt reports whether a move deserves the stage after this one.
func (r *Reviewer) inDoubt(at *Node, played board.Move, stage int) bool {
	if stage == len(stages)-1 || len(at.legalMoves()) == 1 || at.solved() && at.After(played).Proven {
		return false
	}
	finding := r.assess(at, played, nil)
	if stage == 0 || finding == nil {
		return !r.cleared(at, played, stage)
	}
	return stages[stage].leastDoubt <= finding.Loss() && finding.Loss() < stages[stage].mostDoubt
}

// cleared reports whether nothing speaks against a move: not its loss, no member, and no fall in the
// score, by which a committee shows that it was wrong to choose the move itself.
func (r *Reviewer) cleared(at *Node, played board.Move, stage int) bool {
	finding := r.assess(at, played, nil)
	if finding == nil {
		return false
	}
	fell := at.Score != nil && WinPercent(*at.Score)-WinPercent(finding.Played.Score) >= mistakeLoss
	return finding.Loss() < stages[stage].leastDoubt && !finding.objected() && !fell
}

// rivals lists the moves that must be heard before the one played is judged: a proven best move, or
// else, if anyone objects, the committee's and the objectors'. Finding may be nil.
func (r *Reviewer) rivals(at *Node, played board.Move, finding *Finding) (rivals []board.Move) {
	if best, proven := r.provenBest(at, played); proven {
		return []board.Move{best}
	}
	if finding != nil && !finding.objected() {
		return nil
	}
	add := func(text engine.Move) {
		if move := at.read(text); move != board.NoMove && move != played && !slices.Contains(rivals, move) {
			rivals = append(rivals, move)
		}
	}
	add(at.Move)
	if finding != nil {
		for _, opinion := range finding.Members {
			if opinion.objects() {
				add(opinion.Better.PV[0])
			}
		}
	}
	return rivals
}
