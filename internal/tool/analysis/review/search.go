package review

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// leastTime is the shortest search worth starting, unless the limit itself is shorter.
const leastTime = 10 * time.Millisecond

// effort is the size of a search beside the limit: a share of its time and nodes, and plies beyond
// its depth. A depth is no budget to share out, so it never falls.
type effort struct {
	share float64
	plies int
}

// whole is the limit as the user gave it.
var whole = effort{share: 1}

func (r *Reviewer) searchAll(ctx context.Context, effort effort, nodes ...*Node) error {
	for _, node := range nodes {
		if err := r.search(ctx, node, effort); err != nil {
			return err
		}
	}
	return nil
}

// search has the committee vote on a node, unless it has with as much effort.
func (r *Reviewer) search(ctx context.Context, n *Node, effort effort) error {
	if err := ctx.Err(); err != nil || n.effort.share >= effort.share {
		return err
	}
	return r.searchAgain(ctx, n, effort)
}

// searchAgain gives a node a new answer. A search that is cut short leaves it as it was.
func (r *Reviewer) searchAgain(ctx context.Context, n *Node, effort effort) error {
	answer, err := r.ask(ctx, n, effort)
	// A move has no score if the search ended just as it came to the top.
	// That is worth a second search, unless the user has fixed this one's size.
	if err == nil && effort != whole && r.masterScores && answer.lacksMastersScore() && len(n.legalMoves()) > 1 {
		answer, err = r.ask(ctx, n, effort)
	}
	if err != nil {
		return err
	}
	n.Answer, n.effort = answer, effort
	if len(r.Limits.SearchMoves) > 0 {
		return nil
	}
	if proof, proven := r.prove(n, n.Score); proven {
		n.Score, n.Proven = &proof, true
	}
	if reply := n.unsearchedReply(); reply != board.NoMove {
		next := n.After(reply)
		if err := r.search(ctx, next, effort); err != nil || next.Score == nil {
			return err
		}
		n.Score = new(forMover(*next.Score))
	}
	return nil
}

func (r *Reviewer) ask(ctx context.Context, n *Node, effort effort) (Answer, error) {
	var answer Answer
	if !n.Board().HasLegalMove() {
		return answer, nil
	}
	request := engine.Request{Position: n.question, Limits: effort.of(r.Limits)}
	if r.Lines > 1 {
		request.OnInfo = answer.note
	}
	result, err := r.Committee.Search(ctx, request)
	if err := errors.Join(err, ctx.Err()); err != nil {
		return Answer{}, err
	}
	if answer.Move, answer.Vote = result.Move, result.Vote; answer.Vote != nil {
		r.Recall(&answer)
	}
	return answer, nil
}

// lacksMastersScore reports whether the master has a move, and no score for it.
func (a *Answer) lacksMastersScore() bool {
	return a.Vote != nil && slices.ContainsFunc(a.Vote.Ballots, func(b engine.Ballot) bool {
		return b.Member == a.Vote.Master && b.Move != engine.NoMove && b.Score == nil
	})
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
			r.masterScores = r.masterScores || ballot.Member == vote.Master
		}
	}
}

// of returns the limits of a search with this effort.
func (e effort) of(limits engine.Limits) engine.Limits {
	for _, limit := range []**time.Duration{&limits.MoveTime, &limits.WhiteTime, &limits.BlackTime, &limits.WhiteInc, &limits.BlackInc} {
		if given := *limit; given != nil {
			*limit = new(max(time.Duration(float64(*given)*e.share), min(*given, leastTime)))
		}
	}
	if limits.Nodes != nil {
		const most = math.MaxInt64 / 2
		limits.Nodes = new(int64(min(math.Ceil(float64(*limits.Nodes)*e.share), most)))
	}
	if limits.Depth != nil {
		limits.Depth = new(*limits.Depth + e.plies)
	}
	return limits
}
