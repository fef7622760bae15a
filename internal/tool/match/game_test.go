package match

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy"
)

var oneSecond = results.Limits{Clock: results.TimeControl{Base: time.Second}}

func plays(move engine.Move) habit {
	return func(s *fakeSearch) error {
		s.answer.Move = move
		return nil
	}
}

func hangs(s *fakeSearch) error {
	<-s.closed
	return errors.New("was closed")
}

func awaitsStop(s *fakeSearch) error {
	<-s.stop
	return nil
}

func TestForfeits(t *testing.T) {
	for _, c := range []struct {
		name   string
		limits results.Limits
		habit  habit
		want   results.Forfeit
	}{
		{"exit", oneSecond, func(*fakeSearch) error { return errors.New("exited") }, results.Crash},
		{"a committee's member hangs", oneSecond, func(*fakeSearch) error { return errors.Join(proxy.ErrMemberFailed, member.ErrHung) }, results.Crash},
		{"illegal move", oneSecond, plays("a1h8"), results.IllegalMove},
		{"no move", oneSecond, plays(engine.NoMove), results.IllegalMove},
		{"late move", oneSecond, takes(1101 * time.Millisecond), results.Time},
		{"living on the margin", oneSecond, takes(90 * time.Millisecond), results.Time},
		{"ignoring the clock", oneSecond, awaitsStop, results.Time},
		{"hang on a clock", oneSecond, hangs, results.Hang},
		{"hang on a move's time", results.Limits{MoveTime: time.Second}, hangs, results.Hang},
		{"hang with no time limit", results.Limits{Depth: 3}, hangs, results.Hang},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				r := newRig()
				r.A.Limits, r.a.habit = c.limits, c.habit
				got := r.run(t).Main
				if got.Losses != 2 || got.A.Forfeits[c.want] != 2 || got.B.Forfeits != nil {
					t.Errorf("A lost %d games with the forfeits %v, and B has %v", got.Losses, got.A.Forfeits, got.B.Forfeits)
				}
				if a, b := r.a.started.Load(), r.b.started.Load(); a != 2 || b != 1 {
					t.Errorf("A was started %d times and B %d, want 2 and 1", a, b)
				}
			})
		})
	}
}

func TestAnInterruptionDoesNotWaitForAHungSide(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, began := newRig(), time.Now()
		r.a.habit = hangs
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if match, err := r.try(ctx, t); err == nil || time.Since(began) != time.Second || match.Main.Pairs.Total() != 0 {
			t.Errorf("after %v it gave %v and %v", time.Since(began), match.Main.Pairs, err)
		}
	})
}

func TestTimeOnlyDrawsAgainstABareKing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig()
		r.startFrom(t, "4k3/8/8/8/8/8/8/R3K3 w - - 0 1")
		r.A.Limits, r.a.habit = oneSecond, awaitsStop
		games := r.games(t)
		if games[0].Result != results.Draw || games[0].A.Forfeit != results.Time || games[1].Result != results.Loss {
			t.Errorf("got %+v", games)
		}
	})
}

func TestLimitsAreEnforced(t *testing.T) {
	// It ignores every limit, and reports a ply and 10,000 nodes more every 20 seconds.
	deepens := func(s *fakeSearch) error {
		for depth := 1; ; depth++ {
			s.Report(engine.Info{Depth: depth, Nodes: int64(depth) * 10_000})
			select {
			case <-s.stop:
				return nil
			case <-time.After(20 * time.Second):
			}
		}
	}
	for _, c := range []struct {
		limits results.Limits
		habit  habit
		want   time.Duration
	}{
		{results.Limits{MoveTime: time.Minute}, deepens, time.Minute + 100*time.Millisecond},
		{results.Limits{Depth: 4}, deepens, 80 * time.Second},
		{results.Limits{Nodes: 19_999}, deepens, 60 * time.Second}, // Its first count may be a kept tree.
		{results.Limits{Nodes: 100}, awaitsStop, 30 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			r := newRig()
			r.A.Limits, r.a.habit = c.limits, c.habit
			a := r.run(t).Main.A
			if got := a.Time / time.Duration(a.Moves); got != c.want || a.Forfeits != nil {
				t.Errorf("under %v a move took %v, want %v; forfeits: %v", c.limits, got, c.want, a.Forfeits)
			}
		})
	}
}

func TestClocks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig()
		r.A.Limits = results.Limits{Clock: results.TimeControl{Moves: 2, Base: time.Second, Increment: 10 * time.Millisecond}}
		r.B.Limits = results.Limits{Clock: results.TimeControl{Base: time.Hour}}
		var seen []string
		r.b.habit = takes(time.Second)
		r.a.habit = func(s *fakeSearch) error {
			if l := s.Limits; s.position.SideToMove() == board.White {
				seen = append(seen, fmt.Sprint(*l.WhiteTime, *l.WhiteInc, *l.BlackTime, l.BlackInc, *l.MovesToGo))
			}
			time.Sleep(520 * time.Millisecond)
			return nil
		}
		r.run(t)
		want := []string{"1s 10ms 1h0m0s <nil> 2", "490ms 10ms 59m59s <nil> 1", "980ms 10ms 59m58s <nil> 2"}
		if !slices.Equal(seen[:len(want)], want) {
			t.Errorf("White was told %q, want %q", seen, want)
		}
	})
}

func TestAnOverdrawnClockShowsSomeTime(t *testing.T) {
	c := newClock(oneSecond.Clock, time.Second)
	if !c.spend(1500*time.Millisecond) || c.shown() != time.Millisecond || c.spend(501*time.Millisecond) {
		t.Errorf("the clock is %+v", c)
	}
}

func TestEndingsByTheRules(t *testing.T) {
	for _, c := range []struct {
		fen    string
		move   engine.Move
		reason string
		first  results.Result
		second results.Result
	}{
		{"6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", "a1a8", "White mates", results.Win, results.Loss},
		{"r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1", "a8a1", "Black mates", results.Loss, results.Win},
		{"7k/8/8/6Q1/8/8/8/4K3 w - - 0 1", "g5g6", "Draw by stalemate", results.Draw, results.Draw},
		{"6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", "a1a2", "Draw by fifty-move rule", results.Draw, results.Draw},
	} {
		r := newRig()
		r.startFrom(t, c.fen)
		r.a.habit, r.b.habit = plays(c.move), plays(c.move)
		if got := r.games(t); got[0].Reason != c.reason || got[0].Result != c.first || got[1].Result != c.second {
			t.Errorf("%s in %s gives %+v", c.move, c.fen, got)
		}
	}
}

// losesItsScore calls the game level at first, and then gives a score that cannot be read.
func losesItsScore(s *fakeSearch) error {
	s.Report(engine.Info{Depth: 1, Score: &engine.Score{}, PV: []engine.Move{s.answer.Move}})
	s.Report(engine.Info{Depth: 9, PV: []engine.Move{s.answer.Move}})
	return nil
}

func repeatsItsLine(s *fakeSearch) error {
	s.Report(engine.Info{Depth: 9, Score: &engine.Score{}})
	s.Report(engine.Info{PV: []engine.Move{s.answer.Move}})
	s.Report(engine.Info{Depth: 10, Nodes: 50})
	return nil
}

func TestAdjudication(t *testing.T) {
	rules := results.Adjudication{DrawAfter: 7, DrawMoves: 4, DrawScore: 10, ResignMoves: 3, ResignScore: 500}
	mate := func(in int) habit { return reports(engine.Info{Score: &engine.Score{Mate: true, Value: in}}) }
	for _, c := range []struct {
		name   string
		rules  results.Adjudication
		a, b   habit
		result results.Result // empty if the game is played out
		moves  int
	}{
		{"both see A win", rules, scores(500), scores(-900), results.Win, 3},
		{"both see B mate", rules, mate(-9), mate(9), results.Loss, 3},
		{"both see a draw", rules, scores(10), scores(-10), results.Draw, 6},
		{"each sees itself win", rules, scores(900), scores(900), "", 0},
		{"only one sees a win", rules, scores(900), scores(-499), "", 0},
		{"one gives no score", rules, scores(0), nil, "", 0},
		{"one gives a bound", rules, scores(0), reports(engine.Info{Score: &engine.Score{Bound: engine.LowerBound}}), "", 0},
		{"one scores a lesser line", rules, scores(0), reports(engine.Info{MultiPV: 2, Score: &engine.Score{}}), "", 0},
		{"one's score goes stale", rules, scores(0), losesItsScore, "", 0},
		{"one repeats its line", rules, scores(0), repeatsItsLine, results.Draw, 6},
		{"switched off", results.Adjudication{}, scores(0), scores(0), "", 0},
	} {
		r := newRig()
		r.Adjudication, r.a.habit, r.b.habit = c.rules, c.a, c.b
		for _, game := range r.games(t) {
			playedOut := game.A.Moves > rules.DrawAfter
			if c.result == "" && !playedOut || c.result != "" && (game.Result != c.result || game.A.Moves != c.moves) {
				t.Errorf("%s: %s after %d moves: %s", c.name, game.Result, game.A.Moves, game.Reason)
			}
		}
	}
}

func TestCastlingIsSpelledForTheVariant(t *testing.T) {
	for chess960, want := range map[bool]engine.Move{false: "e1g1", true: "e1h1"} {
		r := newRig()
		r.startFrom(t, "4k3/8/8/8/8/8/8/4K2R w K - 0 1")
		r.Chess960, r.a.habit = chess960, plays("e1h1")
		var got engine.Move
		r.b.habit = func(s *fakeSearch) error {
			if got == "" {
				got = s.Position.Moves[0]
			}
			return nil
		}
		r.run(t)
		if got != want {
			t.Errorf("with Chess960 %v the opponent saw %s, want %s", chess960, got, want)
		}
	}
}
