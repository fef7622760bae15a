package search

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
)

func newTeam(tb testing.TB) (team *Team, a, b *Searcher) {
	tb.Helper()
	team = new(Team)
	a, b = team.Join(), team.Join()
	tb.Cleanup(a.Close)
	tb.Cleanup(b.Close)
	return team, a, b
}

// running is a search in the background.
type running struct {
	stop  context.CancelFunc
	ended chan struct{}
	last  Progress // once it has ended
}

// start returns once the search has made its first report.
func start(t *testing.T, s *Searcher, game *board.Game, limits Limits) *running {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	r, begun := &running{stop: stop, ended: make(chan struct{})}, make(chan struct{})
	begin := sync.OnceFunc(func() { close(begun) })
	go func() {
		defer close(r.ended)
		defer begin()
		if _, err := s.Search(ctx, game, limits, func(p Progress) { r.last = p; begin() }); err != nil {
			t.Error(err)
		}
	}()
	<-begun
	t.Cleanup(func() { <-r.ended })
	return r
}

var longClock = Clock{Remaining: 1000 * time.Hour}

func TestMembersWhoTakeTurnsShareOneAgeAndRepeat(t *testing.T) {
	team, a, b := newTeam(t)
	game := replay(t, middlegame, "")
	round := func() []int64 {
		return []int64{run(t, a, game, Limits{Depth: 8}, nil).Nodes, run(t, b, game, Limits{Depth: 8}, nil).Nodes}
	}
	first := round()
	if team.table.age != 1 || first[1] == first[0] {
		t.Errorf("age %d and nodes %v: want one age, and the second search changed by the first", team.table.age, first)
	}
	if round(); team.table.age != 2 {
		t.Errorf("age %d after a second round", team.table.age)
	}

	epoch := team.table.epoch
	a.Clear()
	b.Clear()
	a.Clear()
	if team.table.epoch != epoch+1 {
		t.Errorf("the table was cleared %d times", team.table.epoch-epoch)
	}
	if again := round(); !slices.Equal(again, first) {
		t.Errorf("nodes %v, and %v at first", again, first)
	}
}

func TestNothingWaitsForATeammatesSearch(t *testing.T) {
	team, a, b := newTeam(t)
	endless := start(t, a, replay(t, middlegame, ""), Limits{})
	for megabytes := 1; megabytes < 4; megabytes++ {
		team.SetHash(megabytes)
		if err := b.Prepare(); err != nil {
			t.Fatal(err)
		}
		run(t, b, replay(t, middlegame, ""), Limits{Depth: 4}, nil)
		run(t, b, replay(t, "", ""), Limits{MoveTime: time.Millisecond}, nil)
		b.Clear()
	}
	b.Close()
	if isClosed(endless.ended) {
		t.Error("the endless search ended")
	}
	endless.stop()
}

func TestTheTimekeeperEndsAll(t *testing.T) {
	for name, limits := range map[string]Limits{"clock": {Clock: &Clock{}}, "movetime": {MoveTime: 1}} {
		_, a, b := newTeam(t)
		game, hit := replay(t, middlegame, ""), make(chan struct{})
		limits.PonderHit = hit
		keeper := start(t, a, game, limits)
		limits.PonderHit = make(chan struct{}) // Alone, it would never end.
		other := start(t, b, game, limits)
		close(hit)
		<-keeper.ended
		<-other.ended
		if keeper.last.Bound != Exact || other.last.Bound != Exact {
			t.Errorf("%s: the last reports are %+v and %+v", name, keeper.last, other.last)
		}
	}
}

func TestAStopEndsOneMemberAndHandsOverTheClock(t *testing.T) {
	team, a, b := newTeam(t)
	game := replay(t, middlegame, "")
	first, second := start(t, a, game, Limits{Clock: &longClock}), start(t, b, game, Limits{Clock: &longClock})
	first.stop()
	<-first.ended
	team.mu.Lock()
	if len(team.joints) != 1 || team.joints[0].over.Load() || team.joints[0].timekeeper().workers[0] != b.workers[0] {
		t.Error("the second member does not go on, keeping time")
	}
	team.mu.Unlock()
	second.stop()
}

func TestASplitBuysTime(t *testing.T) {
	const own, rival = board.Move(1), board.Move(2)
	for favourite, wantEnd := range map[board.Move]bool{board.NoMove: true, own: true, rival: false} {
		main := &worker{Options: DefaultOptions(), rootDepth: 5, best: []rootMove{{choice: choice{move: own}}}}
		keeper, teammate := &job{game: replay(t, "", ""), limits: Limits{Clock: &longClock}}, new(job)
		keeper.planTime(&main.Options)
		forecast := keeper.budget
		keeper.started = time.Now().Add(-percent(forecast.update(&main.best[0], 0, &main.Tuning), 101))
		keeper.joint = newJoint(keeper, table{})
		keeper.joint.jobs = []*job{keeper, teammate}
		teammate.favourite.Store(uint32(favourite))
		if got := keeper.finishIteration(main); got != wantEnd {
			t.Errorf("just past the soft limit, with a teammate for %d: ends %v", favourite, got)
		}
	}
}

func TestAMembersLastReportIsExactAndClaimsNoUnsearchedDepth(t *testing.T) {
	_, member, _ := newTeam(t)
	alone, bounds := newSearcher(t), 0
	// Few searches end on a bound, and which of them do changes with the network.
	for fen := range strings.Lines(benchFENs) {
		game := replay(t, fen, "")
		for nodes := int64(300); nodes < 3000; nodes += 200 {
			member.Clear()
			alone.Clear()
			var last Progress
			got, want := run(t, member, game, Limits{Nodes: nodes}, func(p Progress) { last = p }), run(t, alone, game, Limits{Nodes: nodes}, nil)
			unfinished := count(want.Bound == Lower)
			bounds += unfinished
			if last.Bound != Exact || last.Moves[0] != got.Moves[0] || got.Moves[0] != want.Moves[0] || last.Depth != want.Depth-unfinished {
				t.Errorf("%d nodes in %s: a member's last report is %+v, where a lone engine finds %+v", nodes, fen, last.Line, want.Line)
			}
		}
	}
	if bounds == 0 {
		t.Error("no search ended on a bound")
	}
}

func TestATerseSearchAlwaysReportsItsLastLines(t *testing.T) {
	s := newSearcher(t)
	s.Options.Terse, s.Options.MultiPV = true, 2
	var reports []Progress
	run(t, s, replay(t, "", ""), Limits{Depth: 3, MoveTime: time.Hour}, func(p Progress) { reports = append(reports, p) })
	for i, p := range reports {
		if p.Rank != i%2+1 || p.Depth < 3 && p.Time < longestHush {
			t.Errorf("report %d is %+v", i, p)
		}
	}
	if n := len(reports); n < 2 || n%2 != 0 || reports[n-1].Depth != 3 {
		t.Errorf("got the reports %+v", reports)
	}
}

// With far more threads than cores, the main worker may not run again for long.
func TestHelpersKeepTheTimeWhileTheMainWorkerIsHeldUp(t *testing.T) {
	s := newSearcher(t)
	s.Options.Threads = 2
	run(t, s, replay(t, middlegame, ""), Limits{MoveTime: 20 * time.Millisecond}, func(Progress) {
		for !s.workers[0].job.joint.over.Load() {
			time.Sleep(time.Millisecond)
		}
	})
}
