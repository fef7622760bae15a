package explore

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/runner"
	"github.com/quorum/quorum/internal/analysis/value"
	"github.com/quorum/quorum/internal/chess/board"
)

const (
	// playOutLimit is how many plies one step plays a dispute out. A later step goes on from there.
	playOutLimit = 8
	// secondOpinionEvery is how often a step that nobody disputes takes another member along, who may find a new dispute.
	secondOpinionEvery = 3
)

// steps grows the tree for a time, or until it has nothing left to search.
func (s *settling) steps(ctx context.Context, length time.Duration) error {
	began := time.Now()
	inTime := func() bool { return time.Since(began) < length }
	for inTime() && ctx.Err() == nil {
		looks := 0
		next, found := s.choose(target{line: []analysis.Position{s.root}}, &looks)
		if !found && looks <= lookLimit {
			break
		}
		if found {
			if err := s.step(ctx, next, inTime); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// step searches a target, plays on from there while the judge and the defender disagree, and walks back.
func (s *settling) step(ctx context.Context, t target, inTime func() bool) error {
	all := s.Runner.Members()
	members := all[:1:1]
	if t.defender != "" {
		members = append(members, t.defender)
	} else if s.turn++; len(all) > 1 && s.turn%secondOpinionEvery == 0 {
		members = append(members, all[1+s.turn/secondOpinionEvery%(len(all)-1)])
	}
	for ply := 1; ; ply++ {
		at := t.line[len(t.line)-1]
		if err := s.Runner.Run(ctx, analysis.Jobs(members, analysis.Job{At: at, Limits: s.effort, Lines: t.lines})...); err != nil {
			return err
		}
		if s.Runner.Fault(members[0]) != nil {
			runner.Pause(ctx, leastEffort) // It may have failed at once.
		}
		move := s.disputedMove(at, members)
		if move == board.NoMove || t.lines > 1 || ply == playOutLimit || !inTime() {
			break
		}
		s.visits[edge{key: at.Key(), move: move}]++
		t.line = append(t.line, at.After(move))
	}
	for _, at := range slices.Backward(t.line[:len(t.line)-1]) {
		if job, wanted := s.again(at); wanted && inTime() {
			if t.defender == "" {
				members = members[:1]
			}
			if err := s.Runner.Run(ctx, analysis.Jobs(members, job)...); err != nil {
				return err
			}
		}
	}
	return nil
}

// disputedMove returns the move of whichever of two members has the higher score in a position, so
// that the finder of a line defends it and the other attacks it. There is none if they agree, or the game ends.
func (s *settling) disputedMove(at analysis.Position, members []string) board.Move {
	if len(members) == 1 {
		return board.NoMove
	}
	node := s.Tree.Node(at)
	lower, judged := node.Search.Best()
	other := node.Opinion(members[1])
	higher, scored := other.Best()
	if !judged || !scored {
		return board.NoMove
	}
	if higher.Score = s.Tree.OnJudgesScale(higher.Score, other.Engine); lower.Score > higher.Score {
		lower, higher = higher, lower
	}
	if !exceeds(higher.Score, lower.Score) || node.Move(higher.PV[0]).Ending != value.Ongoing {
		return board.NoMove
	}
	return higher.PV[0]
}

// again returns the job with which to search a position on the way back. It is wanted if the tree now
// knows better than the judge did, which its hash table then learns, or if so much rests on the
// position that it deserves more effort.
func (s *settling) again(at analysis.Position) (job analysis.Job, wanted bool) {
	node := s.Tree.Node(at)
	own, searched := node.Search.Best()
	growing := s.Limits == analysis.Limits{}
	if !searched || growing && at.Key() == s.root.Key() { // The next stage searches the root.
		return job, false
	}
	job = analysis.Job{At: at, Limits: s.effort, Again: true}
	if review.Fell(node) {
		job.Lines = 2
	}
	if growing {
		visits := 0
		for _, move := range node.Moves {
			visits += s.visits[edge{key: at.Key(), move: move.Move}]
		}
		job.Limits = s.effort.Times(math.Sqrt(float64(max(visits, 1))))
	}
	had := func(factor float64) bool { return node.Search.Answers(analysis.Job{Limits: job.Limits.Times(factor)}) }
	return job, !had(0.5) || !had(2) && (exceeds(own.Score, node.Score) || exceeds(node.Score, own.Score))
}
