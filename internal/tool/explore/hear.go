package explore

import (
	"context"

	"github.com/quorum/quorum/internal/tool/explore/panel"
	"github.com/quorum/quorum/internal/tool/explore/tree"
)

// The judge shows this many lines at the root, in a survey and in a verdict.
const (
	rootLines    = 4
	verdictLines = 3
)

// hear puts a question to members at once, and stores each answer as it comes. The first of them judges.
func (s *settling) hear(ctx context.Context, seats []*panel.Seat, q panel.Question) error {
	if len(seats) == 0 {
		return panel.ErrNobody
	}
	return inParallel(seats, func(i int, seat *panel.Seat) error {
		if i > 0 {
			return s.hearRival(ctx, seat, panel.Question{At: q.At, Effort: q.Effort})
		}
		return s.hearJudge(ctx, seat, q)
	})
}

func (s *settling) hearJudge(ctx context.Context, judge *panel.Seat, q panel.Question) error {
	lines, err := judge.Ask(ctx, q)
	if len(lines) == 0 {
		return err
	}
	return s.edit(func() {
		header := s.Tree.EditHeader()
		header.Reference, header.Scale = s.Panel.Reference()
		s.Tree.Edit(q.At).HearJudge(judge.Name, lines)
		s.Tree.AddEndings(s.root, q.At)
		s.Tree.BackUp(q.At)
		if q.At != s.root {
			s.Tree.Edit(q.At.Parent()).Add(q.At.Move()).Reopen(lines[0].Value.Up())
		}
	})
}

func (s *settling) hearRival(ctx context.Context, rival *panel.Seat, q panel.Question) error {
	lines, err := rival.Ask(ctx, q)
	if len(lines) == 0 || q.Yields && lines[0].Effort < q.Effort/2 {
		return err
	}
	return s.edit(func() { s.Tree.Edit(q.At).Hear(rival.Name, lines[0]) })
}

// widen has the judge name its best move among those that the tree lacks.
func (s *settling) widen(ctx context.Context, judge *panel.Seat, at *tree.Path) error {
	q := panel.Question{At: at, Effort: s.effort}
	if err := s.Tree.Do(func() { q.Except = s.Tree.Node(at).Moves() }); err != nil || len(q.Except) == at.Choices() {
		return err
	}
	lines, err := judge.Ask(ctx, q)
	switch {
	case err != nil || len(lines) == 0 && (ctx.Err() != nil || judge.Out()):
		return err
	case len(lines) == 0:
		return s.edit(func() { s.Tree.Edit(at).Full = true })
	default:
		return s.edit(func() { s.Tree.Edit(at).Widen(lines[0]) })
	}
}
