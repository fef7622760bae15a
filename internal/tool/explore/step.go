package explore

import (
	"context"
	"math"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/tool/explore/panel"
	"github.com/quorum/quorum/internal/tool/explore/tree"
)

// playOutLimit is how many plies one step plays a dispute out. A later step goes on from there.
const playOutLimit = 8

// stepper takes steps with one judge, for as long as more says.
type stepper struct {
	*settling
	judge *panel.Seat
	more  func() bool
}

// steps grows the tree for a time, or until it has nothing left to search.
func (s *settling) steps(ctx context.Context, length time.Duration) error {
	began := time.Now()
	return s.stepWhile(ctx, func() bool { return time.Since(began) < length }, func() bool { return true })
}

// checkImported searches the user's moves that have no value yet, for at most a time.
func (s *settling) checkImported(ctx context.Context, length time.Duration) error {
	began := time.Now()
	return s.stepWhile(ctx, func() bool { return time.Since(began) < length }, func() bool { return s.Tree.Node(s.root).Unchecked() })
}

// stepWhile takes steps while there is time and they are wanted. Wanted is called with the tree locked.
func (s *settling) stepWhile(ctx context.Context, inTime, wanted func() bool) error {
	group, ctx := errgroup.WithContext(ctx)
	scouting, recall := context.WithCancel(ctx)
	meter := s.Panel.Meter()
	for _, rival := range s.rivals() {
		group.Go(func() error { return s.scout(scouting, rival, meter) })
	}
	group.Go(func() error {
		defer recall()
		for {
			judges := s.Panel.Judges()
			if len(judges) == 0 {
				return panel.ErrNobody
			}
			err := inParallel(judges, func(_ int, judge *panel.Seat) error {
				more := func() bool { return ctx.Err() == nil && !judge.Out() && inTime() }
				return stepper{s, judge, more}.run(ctx, wanted)
			})
			if err != nil || !judges[0].Out() {
				return err
			}
		}
	})
	return group.Wait()
}

func (s *settling) rivals() []*panel.Seat {
	seats := s.Panel.Seats()
	return seats[min(len(seats), 1):]
}

func (s stepper) run(ctx context.Context, wanted func() bool) error {
	for s.more() {
		c := chooser{settling: s.settling}
		for _, rival := range s.rivals() {
			c.rivals = append(c.rivals, rival.Name)
		}
		var next target
		var found, crowded bool
		err := s.Tree.Do(func() {
			if !wanted() {
				return
			}
			crowded = len(s.claimed) > 0
			if next, found = c.choose(s.root, ""); found {
				s.claimed[next.at.Position().Key()] = true
			}
		})
		switch {
		case err != nil:
			return err
		case found:
			if err := s.step(ctx, next); err != nil {
				return err
			}
		case crowded:
			pause(ctx, s.effort)
		case c.visits <= visitLimit:
			return nil
		}
	}
	return nil
}

// step searches a target, plays on from there while the judge and the contender disagree, and walks back.
func (s stepper) step(ctx context.Context, t target) error {
	defer s.Tree.Do(func() { delete(s.claimed, t.at.Position().Key()) }) //nolint:errcheck // The next use reports the same fault.
	seats := []*panel.Seat{s.judge}
	for _, rival := range s.rivals() {
		if rival.Name == t.contender {
			seats = append(seats, rival)
		}
	}
	if t.widen {
		if err := s.widen(ctx, s.judge, t.at); err != nil {
			return err
		}
		return s.walkBack(ctx, seats, t.at)
	}
	end, err := s.playOut(ctx, seats, t.at)
	if err != nil {
		return err
	}
	return s.walkBack(ctx, seats, end)
}

// playOut searches a position and those after it until the members agree, and returns the last.
func (s stepper) playOut(ctx context.Context, seats []*panel.Seat, at *tree.Path) (*tree.Path, error) {
	for ply := 1; ; ply++ {
		if err := s.hear(ctx, seats, panel.Question{At: at, Effort: s.effort}); err != nil {
			return nil, err
		}
		if len(seats) == 1 || ply == playOutLimit || !s.more() {
			return at, nil
		}
		move := board.NoMove
		err := s.Tree.Do(func() {
			if move = s.disputedMove(at, seats[1].Name); move != board.NoMove {
				s.Tree.Edit(at).Edge(move).Work++
			}
		})
		if err != nil || move == board.NoMove {
			return at, err
		}
		at = at.After(move)
	}
}

// disputedMove returns the move of whichever member hopes for more from a position, so that the
// finder of a line defends it and the other attacks it. There is none if they agree, or the game ends.
func (s stepper) disputedMove(at *tree.Path, contender string) board.Move {
	node := s.Tree.Node(at)
	doubter, hopeful := node.Opinion(s.judge.Name), node.Opinion(contender)
	if doubter == nil || hopeful == nil {
		return board.NoMove
	}
	if doubter.Value > hopeful.Value {
		doubter, hopeful = hopeful, doubter
	}
	if _, ending := s.Tree.End(s.root, at.After(hopeful.Moves[0])); ending != tree.Ongoing || !hopeful.Value.Exceeds(doubter.Value) {
		return board.NoMove
	}
	return hopeful.Moves[0]
}

// walkBack backs the values up from the end of a line. On the way members search a position again
// if the tree now knows better than they did, which their hash tables then learn, or if so much
// rests on it that it deserves more effort.
func (s stepper) walkBack(ctx context.Context, seats []*panel.Seat, end *tree.Path) error {
	for at := end; ; at = at.Parent() {
		var q panel.Question
		var again bool
		err := s.edit(func() {
			s.Tree.BackUp(at)
			s.Tree.MarkChecked(s.root, at)
			q, again = s.review(at, seats)
		})
		if err == nil && again && at != end && s.more() {
			err = s.hear(ctx, seats, q)
		}
		if err != nil || at == s.root {
			return err
		}
	}
}

// review returns the question with which to search a position again, and whether it is worth asking.
func (s stepper) review(at *tree.Path, seats []*panel.Seat) (panel.Question, bool) {
	node := s.Tree.Node(at)
	q := panel.Question{At: at, Effort: s.effort}
	if s.Effort == 0 {
		if at == s.root {
			return q, false // the next stage does that
		}
		q.Effort = time.Duration(float64(s.effort) * math.Sqrt(float64(max(node.Work(), 1))))
	}
	for _, seat := range seats {
		own := node.Opinion(seat.Name)
		if own == nil || q.Effort >= 2*own.Effort || own.Effort <= 2*q.Effort && (own.Value.Exceeds(node.Value) || node.Value.Exceeds(own.Value)) {
			return q, true
		}
	}
	return q, false
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}
