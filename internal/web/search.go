package web

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/explore"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/web/page"
)

const (
	// glanceTime is how long members leave what they are settling, for a position that nobody has searched.
	glanceTime = 2 * time.Second
	// absence is how long members follow a board that no page asks about. A hidden tab asks once a minute.
	absence = 3 * time.Minute
)

// doing is a kind of work, by the name that the page knows.
type doing string

const (
	resting   doing = "resting"
	following doing = "following"
	settling  doing = "settling"
)

// task is one call of the searcher. A glance is a short watch.
type task struct {
	doing  doing
	at     *analysis.Path
	glance bool
}

// search is what the user wants of the members, and what they are at.
type search struct {
	paused bool
	// settling is the root that has been worked on since began, or nil.
	settling *analysis.Path
	began    time.Time
	// glance is a position to look at before going on with that.
	glance *analysis.Path
	// outcome says why the members have stopped by themselves. They go on when the board moves.
	outcome string
	// attended says that a page has asked lately. The timer leaving clears it.
	attended bool
	leaving  *time.Timer

	task      task
	interrupt context.CancelFunc
}

func (s *search) settle(root *analysis.Path) {
	s.follow()
	s.settling, s.began = root, time.Now()
}

func (s *search) follow() { s.paused, s.settling, s.glance, s.outcome = false, nil, nil, "" }

func (s *search) pause() {
	s.follow()
	s.paused = true
}

func (s *search) moved(to *analysis.Path, searched bool) {
	s.outcome, s.glance = "", nil
	if s.settling != nil && !searched {
		s.glance = to
	}
}

// wanted returns what the members should be doing.
func (b *liveBoard) wanted() task {
	switch s := &b.search; {
	case s.paused || b.store.Err() != nil:
		return task{doing: resting}
	case s.glance != nil:
		return task{doing: settling, at: s.glance, glance: true}
	case s.settling != nil:
		return task{doing: settling, at: s.settling}
	case s.outcome != "" || !s.attended || !b.shown.Board().HasLegalMove():
		return task{doing: resting}
	default:
		return task{doing: following, at: b.shown}
	}
}

// steer ends the members' task if another is wanted.
func (b *liveBoard) steer() {
	if b.wanted() != b.search.task {
		b.search.interrupt()
	}
}

// leave notes that no page shows the board.
func (b *liveBoard) leave() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.search.attended = false
	b.steer()
}

// attend notes that a page is open.
func (b *liveBoard) attend() {
	s := &b.search
	if s.attended = true; s.leaving != nil {
		s.leaving.Reset(absence)
		return
	}
	s.leaving = time.AfterFunc(absence, b.leave)
}

// work does one task after another, until ctx ends. The board is locked except while members work.
func (b *liveBoard) work(ctx context.Context) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for s := &b.search; ctx.Err() == nil; {
		running, interrupt := context.WithCancel(ctx)
		s.task, s.interrupt = b.wanted(), interrupt
		current, left := s.task, cmp.Or(b.Budget, explore.Endless)
		if b.Budget > 0 {
			left -= time.Since(s.began)
		}
		b.mu.Unlock()
		err := current.run(running, b.Searcher, left)
		b.mu.Lock()
		if running.Err() == nil && b.store.Err() == nil {
			b.finish(current, err)
		}
		interrupt()
	}
}

func (t task) run(ctx context.Context, searcher Searcher, budget time.Duration) error {
	switch {
	case t.doing == resting:
		<-ctx.Done()
		return nil
	case t.doing == following:
		return searcher.Watch(ctx, t.at.Position())
	case t.glance:
		ctx, cancel := context.WithTimeout(ctx, glanceTime)
		defer cancel()
		return searcher.Watch(ctx, t.at.Position())
	default:
		return searcher.Settle(ctx, t.at.Position(), max(budget, 0))
	}
}

// finish takes in the end of a task that was not interrupted.
func (b *liveBoard) finish(ended task, err error) {
	switch s := &b.search; {
	case ended.glance:
		s.glance = nil
	case err != nil:
		b.server.say(err.Error())
		s.settling, s.outcome = nil, "Stopped: "+err.Error()
	case ended.doing == settling:
		s.settling, s.outcome = nil, fmt.Sprintf("Finished settling %s in %s", name(ended.at), time.Since(s.began).Round(time.Second))
	}
	b.save()
}

// searchStatus says what the members are doing, or is nil if there are none.
func (b *liveBoard) searchStatus() *page.Search {
	s, wanted := &b.search, b.wanted()
	status := &page.Search{Doing: string(wanted.doing), Status: "Following the board"}
	switch {
	case b.Searcher == nil || b.store.Err() != nil:
		return nil
	case wanted.doing == settling:
		status.Elsewhere = !same(s.settling, b.shown)
		status.Status = fmt.Sprintf("Settling %s: %s", name(s.settling), time.Since(s.began).Round(time.Second))
		if b.Budget > 0 {
			status.Status += " of " + b.Budget.String()
		}
	case wanted.doing == following && b.lent != nil && b.lent():
		status.Status = "Back at the reviews until your next move"
	case s.paused:
		status.Status = "Paused"
	case wanted.doing == resting:
		status.Status = cmp.Or(s.outcome, "Nothing to search")
	}
	return status
}

// name calls a position by the move that led to it.
func name(at *analysis.Path) string {
	if at.Parent() == nil {
		return "the first position"
	}
	return render.Moves(*at.Parent().Board(), at.Move())
}
