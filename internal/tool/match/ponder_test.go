package match

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/plugins/engine"
)

// guesser names the reply to a fake's move, from the position after it.
type guesser func(after *board.Position) engine.Move

func guessesRight(after *board.Position) engine.Move {
	return engine.Move(choose(2, after).String())
}

func guessesWrong(after *board.Position) engine.Move {
	var legal board.MoveList
	after.LegalMoves(&legal)
	for _, move := range legal.Moves() {
		if move != choose(2, after) {
			return engine.Move(move.String())
		}
	}
	return engine.NoMove
}

func guesses(move engine.Move) guesser {
	return func(*board.Position) engine.Move { return move }
}

// pondersWell thinks for 100 ms from the hit, and takes 30 ms to stop.
func pondersWell(s *fakeSearch) error {
	select {
	case <-s.PonderHit:
		time.Sleep(100 * time.Millisecond)
	case <-s.stop:
		time.Sleep(30 * time.Millisecond)
	}
	return nil
}

// ponderRig has A ponder and think for 200 ms a move, and B for a minute. A game is drawn after three moves each.
func ponderRig(guess guesser, ponders habit) *rig {
	r := newRig()
	r.A.Ponder, r.A.Limits, r.B.Limits = true, oneSecond, results.Limits{Clock: results.TimeControl{Base: time.Hour}}
	r.Adjudication = results.Adjudication{DrawMoves: 3}
	r.b.habit = func(s *fakeSearch) error {
		time.Sleep(time.Minute)
		return scores(0)(s)
	}
	r.a.habit = func(s *fakeSearch) error {
		after := s.position
		move, err := after.ParseUCI(string(s.answer.Move))
		after.Play(move)
		s.answer.Ponder = guess(&after)
		if s.Limits.Ponder {
			return errors.Join(err, scores(0)(s), ponders(s))
		}
		time.Sleep(200 * time.Millisecond)
		return errors.Join(err, scores(0)(s))
	}
	return r
}

func TestPondering(t *testing.T) {
	for _, c := range []struct {
		name    string
		guess   guesser
		ponders habit
		// told is each "go" of A as White: the plies so far, and its clock.
		told          string
		time          time.Duration
		guessed, hits int
	}{
		{"hits", guessesRight, pondersWell, "0 1s, ponder 2 800ms, ponder 4 700ms, ponder 6 600ms", 400 * time.Millisecond, 2, 2},
		{"misses", guessesWrong, pondersWell, "0 1s, ponder 2 800ms, 2 770ms, ponder 4 570ms, 4 540ms, ponder 6 340ms", 660 * time.Millisecond, 2, 0},
		{"answers before the hit", guessesRight, takes(time.Second), "0 1s, ponder 2 800ms, ponder 4 800ms, ponder 6 800ms", 200 * time.Millisecond, 2, 2},
		{"answers before the miss", guessesWrong, takes(0), "0 1s, ponder 2 800ms, 2 800ms, ponder 4 600ms, 4 600ms, ponder 6 400ms", 600 * time.Millisecond, 2, 0},
		{"no guess", guesses(engine.NoMove), hangs, "0 1s, 2 800ms, 4 600ms", 600 * time.Millisecond, 0, 0},
		{"an illegal guess", guesses("a1h8"), hangs, "0 1s, 2 800ms, 4 600ms", 600 * time.Millisecond, 0, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				r := ponderRig(c.guess, c.ponders)
				var told []string
				think := r.a.habit
				r.a.habit = func(s *fakeSearch) error {
					if s.position.SideToMove() == board.White {
						told = append(told, fmt.Sprint(map[bool]string{true: "ponder "}[s.Limits.Ponder], len(s.Position.Moves), *s.Limits.WhiteTime))
					}
					return think(s)
				}
				game := r.games(t)[0]
				if got := strings.Join(told, ", "); got != c.told {
					t.Errorf("A was told %q, want %q", got, c.told)
				}
				if a := game.A; game.Result != results.Draw || a.Moves != 3 || a.Time != c.time || a.Ponders != c.guessed || a.PonderHits != c.hits {
					t.Errorf("got %+v", game)
				}
				if game.B.Time != 3*time.Minute || game.B.Ponders != 0 || r.a.started.Load() != 1 {
					t.Errorf("A was started %d times, and B has %+v", r.a.started.Load(), game.B)
				}
			})
		})
	}
}

func TestFaultsWhilePondering(t *testing.T) {
	exits := func(*fakeSearch) error { return errors.New("exited") }
	stopsSlowly := func(s *fakeSearch) error { return errors.Join(awaitsStop(s), takes(950*time.Millisecond)(s)) }
	for _, c := range []struct {
		name    string
		guess   guesser
		ponders habit
		want    results.Forfeit
	}{
		{"exit before a hit", guessesRight, exits, results.Crash},
		{"exit before a miss", guessesWrong, exits, results.Crash},
		{"ignoring the hit", guessesRight, awaitsStop, results.Time},
		{"ignoring stop", guessesWrong, hangs, results.Hang},
		{"stopping too slowly", guessesWrong, stopsSlowly, results.Time},
		{"an illegal move after the hit", guessesRight, plays("a1h8"), results.IllegalMove},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				for _, game := range ponderRig(c.guess, c.ponders).games(t) {
					if game.Result != results.Loss || game.A.Forfeit != c.want || game.A.Moves != 2 {
						t.Errorf("got %+v", game)
					}
				}
			})
		})
	}
}

func TestAFaultInTheLastPonderLeavesTheResult(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := ponderRig(guessesRight, hangs)
		r.b.habit = plays("a1h8")
		if got := r.run(t).Main; got.Wins != 2 || got.A.Forfeits != nil || r.a.started.Load() != 2 {
			t.Errorf("A was started %d times, and has %+v", r.a.started.Load(), got)
		}
	})
}

func TestNoPonderWhereTheGameWouldBeOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig()
		r.startFrom(t, "r3k3/8/8/8/8/8/1P3PPP/6K1 w - - 0 1")
		r.A.Ponder, r.B.Ponder = true, true
		r.a.habit = func(s *fakeSearch) error {
			if s.Limits.Ponder {
				t.Errorf("pondering after %v", s.Position.Moves)
			}
			s.answer = []engine.Result{{Move: "b2b3", Ponder: "a8a1"}, {Move: "a8a1", Ponder: "g1h1"}}[len(s.Position.Moves)]
			return nil
		}
		r.b.habit = r.a.habit
		if got := r.games(t)[0].Reason; got != "Black mates" {
			t.Errorf("the game ended with %q", got)
		}
	})
}

func TestAnInterruptionEndsAPonder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, began := ponderRig(guessesRight, hangs), time.Now()
		r.b.habit = hangs
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := r.try(ctx, t); err == nil || time.Since(began) != time.Second {
			t.Errorf("after %v it gave %v", time.Since(began), err)
		}
	})
}

func TestWarningOfTooFewCores(t *testing.T) {
	for _, c := range []struct {
		ponder         bool
		threads, games int
		want           string
	}{
		{false, 1, 4, ""},
		{false, 1, 5, "5 timed games"},
		{true, 1, 2, ""},
		{true, 1, 3, "6 threads"},
		{true, 4, 1, "5 threads"},
	} {
		plan := Plan{A: &Side{threads: c.threads}, B: &Side{Side: results.Side{Ponder: c.ponder}, threads: 1}, Concurrency: c.games}
		var log strings.Builder
		warnOfCrowding(plan, 4, &log)
		if got := log.String(); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%+v gives %q", c, got)
		}
	}
}
