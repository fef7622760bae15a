package review

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

const (
	// plyCost is about how many times longer a search takes for one more ply.
	plyCost = 1.7
	// leastTime is the shortest search worth starting, unless the limit itself is shorter.
	leastTime = 10 * time.Millisecond
)

func (r *Reviewer) searchAll(ctx context.Context, effort float64, nodes ...*Node) error {
	for _, node := range nodes {
		if err := r.search(ctx, node, effort); err != nil {
			return err
		}
	}
	return nil
}

// search has the committee vote on a node, unless it has with as much effort.
// A search that is cut short leaves the node as it was.
func (r *Reviewer) search(ctx context.Context, n *Node, effort float64) error {
	if err := ctx.Err(); err != nil || n.effort >= effort {
		return err
	}
	var answer Answer
	if n.Board().HasLegalMove() {
		request := engine.Request{Position: n.question, Limits: scaled(r.Limits, effort)}
		if r.Lines > 1 {
			request.OnInfo = answer.note
		}
		result, err := r.Committee.Search(ctx, request)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		answer.Move, answer.Vote = result.Move, result.Vote
	}
	if answer.Vote != nil {
		r.Recall(&answer)
	}
	if proof, proven := r.prove(n); proven && len(r.Limits.SearchMoves) == 0 {
		answer.Score, answer.Proven = new(sharpen(proof, *cmp.Or(answer.Score, &proof))), true
	}
	n.Answer, n.effort = answer, effort
	return nil
}

// note keeps the latest set of lines.
func (a *Answer) note(info engine.Info) {
	if len(info.PV) == 0 {
		return
	}
	if info.MultiPV <= 1 {
		a.Lines = a.Lines[:0]
	}
	if info.Score != nil {
		a.Lines = append(a.Lines, Line{PV: info.PV, Score: *info.Score, Depth: info.Depth})
	}
}

// Recall learns from an answer's vote, and gives the answer its score: the master's or, on that
// scale, the first that another member has.
func (r *Reviewer) Recall(answer *Answer) {
	vote := answer.Vote
	for _, ballot := range vote.Ballots {
		r.Scales.Observe(ballot.Member, ballot.Score, ballot.WDL)
		if ballot.Score != nil && (answer.Score == nil || ballot.Member == vote.Master) {
			answer.Score = new(r.Scales.Convert(*ballot.Score, ballot.Member, vote.Master))
		}
	}
}

// scaled returns limits that take a multiple of the time. A depth is no budget to share out, so it never falls.
func scaled(limits engine.Limits, effort float64) engine.Limits {
	for _, limit := range []**time.Duration{&limits.MoveTime, &limits.WhiteTime, &limits.BlackTime, &limits.WhiteInc, &limits.BlackInc} {
		if given := *limit; given != nil {
			*limit = new(max(time.Duration(float64(*given)*effort), min(*given, leastTime)))
		}
	}
	if limits.Nodes != nil {
		const most = math.MaxInt64 / 2
		limits.Nodes = new(int64(min(math.Ceil(float64(*limits.Nodes)*effort), most)))
	}
	if limits.Depth != nil && effort > 1 {
		limits.Depth = new(*limits.Depth + int(math.Round(math.Log(effort)/math.Log(plyCost))))
	}
	return limits
}
