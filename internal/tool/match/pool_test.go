package match

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/pool/pooltest"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/plugins/engine"
)

func (r *rig) onPool(hub *pooltest.Rig) *rig {
	r.plan.remote = &remote{pool: hub.Pool(), a: entrant{Limits: r.A.Limits}, b: entrant{Limits: r.B.Limits}}
	return r
}

// service has a worker play with the rig's fakes. Tamper, if set, changes its answers.
func (r *rig) service(scale float64, tamper func(*playedPair)) pool.Service {
	return func(_ context.Context, text json.RawMessage, _ int) (pool.Work, error) {
		t, err := pool.Decode[terms](text)
		work := t.work(Plan{A: new(*r.plan.A), B: new(*r.plan.B)}, scale)
		if newSlot := work.NewSlot; tamper != nil {
			work.NewSlot = func() pool.Slot { return tampering{newSlot(), tamper} }
		}
		return work, err
	}
}

type tampering struct {
	pool.Slot
	tamper func(*playedPair)
}

func (t tampering) Answer(ctx context.Context, question json.RawMessage) (any, error) {
	answer, err := t.Slot.Answer(ctx, question)
	played, _ := answer.(playedPair)
	if err == nil {
		t.tamper(&played)
	}
	return played, err
}

// gamesIn returns a PGN file's games in order, without the times of their moves.
func gamesIn(t *testing.T, path string) []string {
	text, err := os.ReadFile(path)
	must(t, err)
	flat := regexp.MustCompile(`\d+\.\d+s|\[Date .*?\]`).ReplaceAllString(strings.Join(strings.Fields(string(text)), " "), "")
	return slices.Sorted(strings.SplitSeq(flat+" ", "[Event "))
}

func TestAPoolPlaysTheSameGames(t *testing.T) {
	adjudicated := func() *rig {
		r := longRig(6)
		r.Adjudication, r.a.habit, r.b.habit = DefaultAdjudication, scores(0), scores(0)
		return r
	}
	forfeited := func() *rig {
		r := newRig()
		r.Odds, r.b.habit = "rook", func(*fakeSearch) error { return errors.New("out of memory") }
		return r
	}
	for name, build := range map[string]func() *rig{"Chess960": func() *rig { return longRig(6) }, "adjudicated": adjudicated, "forfeited at odds": forfeited} {
		t.Run(name, func(t *testing.T) {
			hub := pooltest.Start(t)
			hub.Work("one", 2, Kind, build().service(0, nil))
			hub.Work("two", 1, Kind, build().service(0, nil))
			alone, spread := build(), build().onPool(hub)
			alone.pgn, spread.pgn = filepath.Join(t.TempDir(), "pgn"), filepath.Join(t.TempDir(), "pgn")
			got := spread.run(t).Main
			wantSameGames(t, got, alone.run(t).Main)
			if got, want := gamesIn(t, spread.pgn), gamesIn(t, alone.pgn); !slices.Equal(got, want) {
				t.Errorf("got the games\n%s\nwant\n%s", got, want)
			}
			if played := got.Workers["one"].Pairs.Total() + got.Workers["two"].Pairs.Total(); played != alone.plan.Pairs || spread.a.started.Load() > 0 {
				t.Errorf("the workers played %d pairs", played)
			}
		})
	}
}

func TestAWorkersSpeedScalesItsClocks(t *testing.T) {
	hub, worker, r := pooltest.Start(t), newRig(), newRig()
	r.A.Limits = results.Limits{Clock: results.TimeControl{Base: time.Minute, Increment: time.Second}}
	r.B.Limits = results.Limits{MoveTime: 2 * time.Second}
	limits := make(chan engine.Limits, 4)
	worker.a.habit = func(s *fakeSearch) error { limits <- s.Limits; return errors.New("enough") }
	worker.b.habit = func(s *fakeSearch) error { limits <- s.Limits; return errors.New("enough") }
	hub.Work("slow", 1, Kind, worker.service(1.5, nil))
	scale := r.onPool(hub).run(t).Main.Workers["slow"].TimeScale
	if a, b := <-limits, <-limits; scale != 1.5 || *a.WhiteTime != 90*time.Second || *a.WhiteInc != 1500*time.Millisecond || *b.MoveTime != 3*time.Second {
		t.Errorf("at the scale %v, A had %v and %v, and B %v", scale, *a.WhiteTime, *a.WhiteInc, *b.MoveTime)
	}
}

func TestWrongGamesAreRefused(t *testing.T) {
	hub := pooltest.Start(t)
	r := newRig().onPool(hub)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended := make(chan error)
	var got *results.Match
	go func() {
		var err error
		got, err = r.try(ctx, t)
		ended <- err
	}()
	for complaint, tamper := range map[string]func(*scoresheet){
		`has the illegal move "e1e8"`: func(s *scoresheet) { s.Plies[3].Move = "e1e8" },
		"for side A, and not a": func(s *scoresheet) {
			s.Result = map[bool]results.Result{true: results.Loss, false: results.Win}[s.Result == results.Win]
		},
		"stops before its end":     func(s *scoresheet) { s.Plies = s.Plies[:len(s.Plies)-1] },
		"goes on after":            func(s *scoresheet) { s.Plies = append(s.Plies, s.Plies[0]) },
		"has a forfeit, counts":    func(s *scoresheet) { s.B.Forfeit = results.Crash },
		"or times that do not fit": func(s *scoresheet) { s.A.Time = -1 },
	} {
		hub.Work(complaint, 1, Kind, newRig().service(0, func(played *playedPair) { tamper(&played.Games[1]) }))
		hub.WantSaid("worker "+complaint+" gets no more jobs", "pair 1: game 2 ", complaint)
	}
	hub.Work("sound", 1, Kind, newRig().service(0, nil))
	must(t, <-ended)
	if wantSameGames(t, got.Main, newRig().run(t).Main); len(got.Main.Workers) != 1 {
		t.Errorf("got results from %v", got.Main.Workers)
	}
}

func TestAPairCarriesNoFileOptionOrCommand(t *testing.T) {
	r := newRig()
	r.plan.A.identity.Options = []engine.Option{{Name: "EvalFile", Type: engine.String}}
	slot := terms{}.work(r.plan, 0).NewSlot()
	defer slot.Close()
	withFile, _ := json.Marshal(pairing{FEN: r.plan.Openings[0].Start.FEN(), A: member.Settings{{Name: "EvalFile", Value: "net"}}})
	for question, want := range map[string]string{string(withFile): "a pool does not carry it", `{"Command":"engine"}`: `unknown field "Command"`} {
		if _, err := slot.Answer(t.Context(), []byte(question)); err == nil || !strings.Contains(err.Error(), want) || r.a.started.Load() > 0 {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// simulateTest plays a sequential test on workers whose speeds differ tenfold. A pair that A wins
// is short, so that results in the order of their arrival would favour it.
func simulateTest(t *testing.T, test stats.SPRT, score func(number int) int, workers int) stats.Pairs {
	store, err := results.Open(results.Conditions{SPRT: &test}, "", "")
	must(t, err)
	schedule := newRunner(Plan{Pairs: results.MaxPairs}, store)
	playing, ends := make([]int, workers), make([]float64, workers)
	begin := func(worker int) {
		playing[worker], _ = schedule.Next()
		ends[worker] += float64(1+worker%10) * float64(5-score(playing[worker]))
	}
	for worker := range workers {
		begin(worker)
	}
	for {
		worker := slices.Index(ends, slices.Min(ends))
		pair, byHalfPoints := results.Pair{Number: playing[worker]}, []results.Result{results.Loss, results.Draw, results.Win}
		points := score(pair.Number)
		pair.Games[0].Result, pair.Games[1].Result = byHalfPoints[points/2], byHalfPoints[points-points/2]
		if errors.Is(schedule.Record(t.Context(), pair, nil), errDecided) {
			return store.Main.Pairs
		}
		begin(worker)
	}
}

func TestASequentialTestKeepsItsErrorRatesOnUnequalWorkers(t *testing.T) {
	const runs, lead = 200, 0.56
	// Each of a pair's four half points is A's by chance, which gives a lead that is known in normalized Elo.
	test := stats.SPRT{Elo1: 800 / math.Ln10 * (lead - 0.5) / math.Sqrt(lead*(1-lead)/2)}
	for chance, wrong := range map[float64]stats.State{0.5: stats.AcceptH1, lead: stats.AcceptH0} {
		var wrongs int
		for run := range uint64(runs) {
			score := func(number int) (points int) {
				random := rand.New(rand.NewPCG(run, uint64(number)))
				for range 4 {
					if random.Float64() < chance {
						points++
					}
				}
				return points
			}
			pairs := simulateTest(t, test, score, 100)
			if stats.Judge(test.LLR(pairs)) == wrong {
				wrongs++
			}
			if run < 10 && pairs != simulateTest(t, test, score, 1) {
				t.Fatalf("run %d ends with other pairs than on one machine", run)
			}
		}
		t.Logf("%s is wrongly accepted in %d of %d runs", wrong, wrongs, runs)
		if rate := float64(wrongs) / runs; rate > stats.ErrorRate+2*math.Sqrt(stats.ErrorRate/runs) {
			t.Errorf("%s is wrongly accepted in %v of the runs", wrong, rate)
		}
	}
}
