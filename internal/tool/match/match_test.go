package match

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"

	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

// longRig has many different openings.
func longRig(pairs int) *rig {
	r := newRig()
	r.Chess960 = true
	r.plan.Pairs, r.plan.Openings, r.plan.Concurrency = pairs, openings.Chess960(), 3
	return r
}

func wantSameGames(t *testing.T, got, want results.Tally) {
	t.Helper()
	if got.Pairs != want.Pairs || got.Wins != want.Wins || got.A.Moves != want.A.Moves || got.Repeats != 0 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestInterruptResumeAndExtend(t *testing.T) {
	r := longRig(12)
	r.out, r.pgn = filepath.Join(t.TempDir(), "out"), filepath.Join(t.TempDir(), "pgn")
	ctx, interrupt := context.WithCancel(t.Context())
	r.plan.OnPair = func(results.Pair) { interrupt() }
	if match, err := r.try(ctx, t); !errors.Is(err, context.Canceled) || r.plan.remaining(match) != 11 {
		t.Fatalf("the interrupted match has %v, and the error %v", match.Main.Pairs, err)
	}
	wantSameGames(t, r.run(t).Main, longRig(12).run(t).Main)
	r.plan.Pairs = 20
	wantSameGames(t, r.run(t).Main, longRig(20).run(t).Main)

	games, err := os.ReadFile(r.pgn)
	must(t, err)
	if got := strings.Count(string(games), "[Round "); got != 40 {
		t.Errorf("the PGN holds %d games, want 40", got)
	}
}

func TestShardsMakeUpTheMatch(t *testing.T) {
	const pairs, shards = 20, 3
	var paths []string
	for number := 1; number <= shards; number++ {
		r := longRig(pairs)
		r.plan.Shard, r.out = Shard{number, shards}, filepath.Join(t.TempDir(), "out")
		r.run(t)
		paths = append(paths, r.out)
	}
	merged, err := results.Merge(paths...)
	must(t, err)
	wantSameGames(t, merged[0].Main, longRig(pairs).run(t).Main)
}

func TestNullTestOfADeterministicEngine(t *testing.T) {
	r := longRig(30)
	r.plan.Null = true
	match := r.run(t)
	if match.Null.Pairs != (stats.Pairs{2: 30}) || match.Null.Wins == 0 || match.Main.Pairs.Total() != 0 || r.a.started.Load() != 0 {
		t.Errorf("got %+v, and A was started %d times", match, r.a.started.Load())
	}
}

func TestNullTestIsInsideItsInterval(t *testing.T) {
	r := longRig(400)
	r.plan.Null, r.plan.Concurrency = true, 1
	random := rand.New(rand.NewPCG(1, 1))
	r.b.habit = func(s *fakeSearch) error {
		if random.IntN(40) == 0 {
			s.answer.Move = engine.NoMove
		}
		return nil
	}
	if e := r.run(t).Null.Pairs.Estimate(); !e.Spread || math.Abs(e.Elo) > e.EloMargin {
		t.Errorf("equal sides differ by %.1f ± %.1f", e.Elo, e.EloMargin)
	}
}

func TestSequentialTestStopsAndStaysStopped(t *testing.T) {
	r := longRig(results.MaxPairs)
	r.SPRT, r.out = &stats.SPRT{Elo1: 10}, filepath.Join(t.TempDir(), "out")
	r.b.habit = plays(engine.NoMove)
	pairs := r.run(t).Main.Pairs
	oneFewer := pairs
	oneFewer[4]--
	if stats.Judge(r.SPRT.LLR(pairs)) != stats.AcceptH1 || stats.Judge(r.SPRT.LLR(oneFewer)) != stats.Undecided {
		t.Errorf("it stopped at %v", pairs)
	}
	if again := r.run(t).Main.Pairs; again != pairs {
		t.Errorf("resuming went on from %v to %v", pairs, again)
	}
}

func TestSidesRestartAndPayOnlyForThinking(t *testing.T) {
	r := longRig(gamesPerStart + 1)
	r.plan.Concurrency, r.a.habit = 1, scores(0)
	a := r.run(t).Main.A
	if got := r.a.started.Load(); got != 3 {
		t.Errorf("A was started %d times, want 3", got)
	}
	if a.CPU != time.Duration(a.Moves)*moveCPU || a.Depth != 5*a.Moves || a.DepthMoves != a.Moves || a.Nodes != 100*int64(a.Moves) {
		t.Errorf("A used %+v", a.Usage)
	}
}

func TestASideThatCannotStartEndsTheMatch(t *testing.T) {
	r := longRig(5)
	r.plan.B.spec.Start = func(context.Context) (member.Process, error) { return nil, errors.New("no such file") }
	if match, err := r.try(t.Context(), t); err == nil || err.Error() != "starting b: failed to start: no such file" || match.Main.Pairs.Total() != 0 {
		t.Errorf("got %v, and the error %v", match.Main.Pairs, err)
	}
}

func TestShuffleNeverChanges(t *testing.T) {
	suite := openings.Chess960()[:6]
	var order []int
	for _, opening := range Shuffle(suite, 1) {
		order = append(order, slices.IndexFunc(suite, func(o openings.Opening) bool { return o.Start == opening.Start }))
	}
	if want := []int{1, 5, 4, 2, 0, 3}; !slices.Equal(order, want) {
		t.Errorf("got the order %v, want %v", order, want)
	}
}

func TestFirstRepeat(t *testing.T) {
	suite := openings.Chess960()[:3]
	for want, plan := range map[int]Plan{
		4: {Pairs: 9, Openings: suite},
		3: {Pairs: 2, Openings: suite},
		2: {Pairs: 2, Openings: []openings.Opening{suite[0], suite[0]}},
	} {
		if got := plan.firstRepeat(); got != want {
			t.Errorf("got pair %d, want %d", got, want)
		}
	}
}

type fakeCommittee struct{ *fake }

func (c fakeCommittee) CPU() []proxy.MemberCPU {
	return []proxy.MemberCPU{{Name: "chief", CPU: c.cpu}, {Name: "aide}", CPU: 2 * c.cpu}}
}

// committeeRig has a committee as A, whose aide overrules the chief on every other move.
// A third member always abstains.
func committeeRig() *rig {
	r := newRig()
	r.plan.A.spec.KeepsLimits = true
	r.plan.A.spec.Start = func(ctx context.Context) (member.Process, error) {
		player, err := r.a.start(ctx)
		return fakeCommittee{player.(*fake)}, err
	}
	var moves atomic.Int64
	r.a.habit = func(s *fakeSearch) error {
		score := &engine.Score{Value: 31}
		s.Report(engine.Info{Depth: 7, Score: score, Nodes: 1_000_000})
		select {
		case <-s.stop:
			return errors.New("stopped for the sum of its members' nodes")
		default:
		}
		chief := engine.Ballot{Member: "chief", State: engine.Final, Move: s.answer.Move, Time: time.Millisecond}
		if moves.Add(1)%2 == 0 {
			chief.State, chief.Move = engine.Unneeded, "a1a1"
		}
		s.answer.Vote = &engine.Vote{Master: "chief", Reason: "majority", Ballots: []engine.Ballot{
			chief,
			{Member: "aide}", State: engine.Final, Move: s.answer.Move, Evaluation: engine.Evaluation{Score: score, Depth: 7}},
			{Member: "idler", State: engine.Abstained},
		}}
		return nil
	}
	return r
}

func TestVotesAreCounted(t *testing.T) {
	a := committeeRig().run(t).Main.A
	n, cpu := a.Moves, time.Duration(a.Moves)*moveCPU
	want := results.SideTally{Usage: results.Usage{
		Moves: n, Depth: 7 * n, DepthMoves: n, Nodes: a.Nodes, Time: a.Time, CPU: 3 * cpu, Splits: n / 2, Overruled: n / 2,
		Members: []results.MemberUsage{
			{Name: "chief", Proposed: n, Followed: n - n/2, Time: time.Duration(n) * time.Millisecond, CPU: cpu},
			{Name: "aide}", Proposed: n, Followed: n, CPU: 2 * cpu},
			{Name: "idler"},
		},
	}}
	if diff := cmp.Diff(want, a); diff != "" {
		t.Error(diff)
	}
}

func TestPGNExtractReadsOurGames(t *testing.T) {
	extract := testenv.Program(t, "pgn-extract")
	path := filepath.Join(t.TempDir(), "games.pgn")
	committee, chess960, crash := committeeRig(), longRig(5), newRig()
	committee.plan.Openings, committee.A.Name = openings.Builtin(), "a \"b\" \\ ]\n1. e4"
	committee.b.habit = reports(engine.Info{Depth: 9, Score: &engine.Score{Mate: true, Value: -4}})
	crash.a.habit = func(*fakeSearch) error { return errors.New("said } 1-0\n\n[Event") }
	for _, r := range []*rig{committee, chess960, crash} {
		r.pgn = path
		r.run(t)
	}

	games, err := os.ReadFile(path)
	must(t, err)
	text := strings.Join(strings.Fields(string(games)), " ")
	for _, want := range []string{`[ECO "`, "{book}", "{+0.31/7 0.", "{-M8/9 0.", "s; vote: chief ", "idler (abstained); majority}", `[Termination "abandoned"]`} {
		if !strings.Contains(text, want) {
			t.Errorf("the PGN lacks %q", want)
		}
	}
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), extract, "-s", path)
	cmd.Stderr = &complaints
	copied, err := cmd.Output()
	if got := strings.Count(string(copied), "[Round "); err != nil || complaints.Len() > 0 || got != 14 {
		t.Errorf("pgn-extract read %d of 14 games: %v\n%s", got, err, &complaints)
	}
}

// BenchmarkMemory reports the live heap early and late in a match of 10,000 games.
func BenchmarkMemory(b *testing.B) {
	const early, late = 500, 5000 // pairs
	for b.Loop() {
		r := longRig(late)
		r.plan.Concurrency = 1
		r.out, r.pgn = filepath.Join(b.TempDir(), "out"), filepath.Join(b.TempDir(), "pgn")
		units := map[int]string{early: "heap-KiB@1000games", late: "heap-KiB@10000games"}
		r.plan.OnPair = func(pair results.Pair) {
			if unit, ok := units[pair.Number]; ok {
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				b.ReportMetric(float64(memory.HeapAlloc)/1024, unit)
			}
		}
		r.run(b)
	}
}
