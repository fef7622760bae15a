package match

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/plugins/engine"
)

const (
	// What a fake claims to use.
	startupCPU = time.Second
	moveCPU    = 3 * time.Millisecond
)

// habit is what a fake does with a search before it answers. It may change the answer.
type habit func(s *fakeSearch) error

type fakeSearch struct {
	engine.Request
	stop, closed <-chan struct{}
	position     board.Position
	answer       engine.Result
}

// fake is a player that picks legal moves by a hash of the position and its own seed.
type fake struct {
	seed  uint64
	habit habit
	cpu   time.Duration
	game  board.Position
	plies int
	// pondered says that the last of its plies may not have been played.
	pondered bool
	closed   chan struct{}
	close    func()
}

func (f *fake) Identity() engine.Identity                       { return engine.Identity{Name: "fake"} }
func (f *fake) SetOption(context.Context, string, string) error { return nil }
func (f *fake) Ready(context.Context) error                     { return nil }
func (f *fake) CPU() time.Duration                              { return f.cpu }
func (f *fake) Close() error                                    { f.close(); return nil }

func (f *fake) NewGame(context.Context) error {
	f.plies = 0
	f.cpu += startupCPU
	select {
	case <-f.closed:
		return errors.New("closed")
	default:
		return nil
	}
}

func (f *fake) Search(ctx context.Context, request engine.Request) (engine.Result, error) {
	if f.plies == 0 || f.pondered {
		f.plies, f.game = 0, board.Start()
		if start, err := board.ParseFEN(request.Position.FEN); err == nil {
			f.game = start
		}
	}
	for _, text := range request.Position.Moves[f.plies:] {
		move, err := f.game.ParseUCI(string(text))
		if err != nil {
			return engine.Result{}, err
		}
		f.game.Play(move)
		f.plies++
	}
	f.pondered = request.Limits.Ponder

	f.cpu += moveCPU
	s := fakeSearch{Request: request, stop: ctx.Done(), closed: f.closed, position: f.game}
	s.answer.Move = engine.Move(choose(f.seed, &f.game).String())
	if f.habit == nil {
		return s.answer, nil
	}
	err := f.habit(&s)
	return s.answer, err
}

// choose is the move of the fake with this seed, or no move if there is none.
func choose(seed uint64, position *board.Position) (move board.Move) {
	var legal board.MoveList
	if position.LegalMoves(&legal); legal.Len() > 0 {
		move = legal.Moves()[rand.NewPCG(seed, position.Key()).Uint64()%uint64(legal.Len())]
	}
	return move
}

// fakes starts players and counts them.
type fakes struct {
	seed             uint64
	habit            habit
	started, running atomic.Int64
}

func (fs *fakes) start(context.Context) (member.Process, error) {
	fs.started.Add(1)
	fs.running.Add(1)
	f := &fake{seed: fs.seed, habit: fs.habit, closed: make(chan struct{})}
	f.close = sync.OnceFunc(func() {
		close(f.closed)
		fs.running.Add(-1)
	})
	return f, nil
}

func (fs *fakes) side() *Side {
	return &Side{spec: member.Spec{Start: fs.start, Strict: true}}
}

func reports(info engine.Info) habit {
	return func(s *fakeSearch) error {
		s.Report(info)
		return nil
	}
}

func scores(value int) habit {
	return reports(engine.Info{Depth: 5, Nodes: 100, Score: &engine.Score{Value: value}})
}

func takes(d time.Duration) habit {
	return func(*fakeSearch) error {
		time.Sleep(d)
		return nil
	}
}

// rig is a match of one pair between two fakes, to be changed before it is run.
type rig struct {
	results.Conditions
	plan     Plan
	a, b     fakes
	out, pgn string
}

func newRig() *rig {
	r := &rig{a: fakes{seed: 1}, b: fakes{seed: 2}}
	r.A = results.Side{Name: "a", Limits: results.Limits{Nodes: 100}}
	r.B = results.Side{Name: "b", Limits: r.A.Limits}
	r.Patience = results.Patience{Margin: 100 * time.Millisecond, Stall: 30 * time.Second, Grace: time.Second}
	r.plan = Plan{A: r.a.side(), B: r.b.side(), Pairs: 1, Openings: []openings.Opening{{Start: board.Start()}}}
	return r
}

func (r *rig) try(ctx context.Context, tb testing.TB) (*results.Match, error) {
	tb.Helper()
	r.plan.A.Side, r.plan.B.Side = r.A, r.B
	store, err := results.Open(r.Conditions, r.out, r.pgn)
	must(tb, err)
	err = Run(ctx, r.plan, store)
	must(tb, store.Close())
	if left := r.a.running.Load() + r.b.running.Load(); left != 0 {
		tb.Errorf("%d players were left running", left)
	}
	return &store.Match, err
}

func (r *rig) run(tb testing.TB) *results.Match {
	tb.Helper()
	match, err := r.try(tb.Context(), tb)
	must(tb, err)
	return match
}

// games runs a rig of one pair.
func (r *rig) games(tb testing.TB) (games [2]results.Game) {
	tb.Helper()
	r.plan.OnPair = func(pair results.Pair) { games = pair.Games }
	r.run(tb)
	return games
}

func (r *rig) startFrom(tb testing.TB, fen string) {
	tb.Helper()
	start, err := board.ParseFEN(fen)
	must(tb, err)
	r.plan.Openings = []openings.Opening{{Start: start}}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
