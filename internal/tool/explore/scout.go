package explore

import (
	"context"

	"github.com/quorum/quorum/internal/tool/explore/panel"
	"github.com/quorum/quorum/internal/tool/explore/tree"
)

// scoutShare is the part of the cores that all rivals together may use unasked.
const scoutShare = 0.15

// scoutLimit is how many positions a scout looks through for one that it has not searched.
const scoutLimit = 60

// scout has a rival search the positions that the answer rests on, until ctx ends. Where it finds
// another move than the judge did, there is a new dispute.
func (s *settling) scout(ctx context.Context, rival *panel.Seat, meter panel.Meter) error {
	for ctx.Err() == nil && !rival.Out() {
		var q panel.Question
		if meter.Spare(rival, scoutShare) {
			if err := s.Tree.Do(func() { q = s.unheard(rival.Name) }); err != nil {
				return err
			}
		}
		if q.At == nil {
			pause(ctx, s.effort)
		} else if err := s.hearRival(ctx, rival, q); err != nil {
			return err
		}
	}
	return nil
}

// unheard returns a question about the position nearest the root, on the best line or a close one,
// that the judge has searched and a member has not, or far less. It has no position if there is none.
func (s *settling) unheard(member string) panel.Question {
	queue := []*tree.Path{s.root}
	for seen := 0; len(queue) > 0 && seen < scoutLimit; seen++ {
		at := queue[0]
		queue = queue[1:]
		node := s.Tree.Node(at)
		if !node.Searched() {
			continue
		}
		effort := min(node.Opinion(node.Judge).Effort, 4*s.effort)
		if own := node.Opinion(member); at != s.root && (own == nil || own.Effort < effort/2) {
			return panel.Question{At: at, Effort: max(effort, s.effort), Yields: true}
		}
		branches := s.Tree.Glance(s.root, at)
		for _, b := range branches {
			if b.Known && !b.Exact && !branches[0].Value.Exceeds(b.Value) {
				queue = append(queue, at.After(b.Move))
			}
		}
	}
	return panel.Question{}
}
