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

// Efforts are multiples of the limit.
var (
	firstEffort = 0.25
	growth      = 3.0
	mostEffort  = 7.0
	doubt       = 3.0
)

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
}

// Search gives a position the whole limit.
func (r *Reviewer) Search(ctx context.Context, at *Node) error {
	return r.search(ctx, at, 1)
}

// Glance gives a position of a game its first, short search.
func (r *Reviewer) Glance(ctx context.Context, at *Node) error {
	return r.search(ctx, at, firstEffort)
}

// Judge says what a move lost, or nil if no member can tell. It leaves an answer in the node,
// and in the one after the move.
func (r *Reviewer) Judge(ctx context.Context, at *Node, played board.Move) (*Finding, error) {
	after := at.After(played)
	effort := firstEffort
	for {
		if err := r.searchAll(ctx, effort, at, after); err != nil || at.Vote == nil {
			return nil, err
		}
		finding := r.assess(at, played, nil)
		_, proven := r.provenBest(at)
		if finding != nil && !proven && effort*growth <= mostEffort && math.Abs(finding.Loss()-inaccuracyLoss) < doubt {
			effort *= growth
			continue
		}
		if finding != nil && !finding.objected() && !proven {
			return finding, nil
		}
		rivals := r.rivals(at, played, finding)
		for _, rival := range rivals {
			if err := r.search(ctx, at.After(rival), effort); err != nil {
				return nil, err
			}
		}
		return r.assess(at, played, rivals), nil
	}
}

// rivals lists the moves that may be better than the one played.
func (r *Reviewer) rivals(at *Node, played board.Move, finding *Finding) (rivals []board.Move) {
	if best, proven := r.provenBest(at); proven {
		return []board.Move{best}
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
