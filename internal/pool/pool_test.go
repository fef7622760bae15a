package pool_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/pool/pooltest"
)

func TestAJobOutlivesItsWorker(t *testing.T) {
	t.Parallel()
	for fate, befall := range map[string]func(l *link, leave func()) (thaw func()){
		"killed": func(l *link, _ func()) func() { l.kill(); return func() {} },
		"frozen": func(l *link, _ func()) func() { l.flowing.Lock(); return l.flowing.Unlock },
		"leaves": func(_ *link, leave func()) func() { leave(); return func() {} },
	} {
		t.Run(fate, func(t *testing.T) {
			t.Parallel()
			rig, begun, gate := pooltest.Start(t), make(chan struct{}, 10), make(chan struct{})
			joined, link := linked(t, rig)
			leave := pooltest.Serve(t, joined, pool.Worker{Name: "first", Cores: 1, Services: map[pool.Kind]pool.Service{doubling: gated(begun, gate).service}})
			task := begin(t, rig.Pool())
			want := askLater(t, task)
			<-begun
			thaw := befall(link, leave)
			close(gate)
			leaveToo := rig.Work("second", 1, doubling, double.service)
			want("second")

			// The answer that comes late is not taken for that of the next job.
			if thaw(); fate == "frozen" {
				leaveToo()
				rig.WantSaid("worker first has fallen silent")
				if workers, err := ask(t.Context(), task, 5); err != nil || workers[0] != "first" {
					t.Errorf("after the thaw: got answers from %q and the error %v", workers, err)
				}
			}
		})
	}
}

func TestWorkGoesOnThroughALostHubOrLink(t *testing.T) {
	t.Parallel()
	for fault, befall := range map[string]func(rig *pooltest.Rig, command, worker *link){
		"the hub restarts":          func(rig *pooltest.Rig, _, _ *link) { rig.RestartHub() },
		"the command's link is cut": func(_ *pooltest.Rig, command, _ *link) { command.cut() },
		"the worker's link is cut":  func(_ *pooltest.Rig, _, worker *link) { worker.cut() },
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			rig, begun, gate := pooltest.Start(t), make(chan struct{}, 10), make(chan struct{})
			worker, workersLink := linked(t, rig)
			command, commandsLink := linked(t, rig)
			workThrough(t, worker, "only", gated(begun, gate))
			task := begin(t, command)
			wantRunning := askLater(t, task)
			<-begun
			wantQueued := askLater(t, task)
			befall(rig, commandsLink, workersLink)
			close(gate)
			wantRunning("only")
			wantQueued("only")
		})
	}
}

func TestALongJobStaysWithItsWorker(t *testing.T) {
	t.Parallel()
	rig, begun, gate := pooltest.Start(t), make(chan struct{}, 10), make(chan struct{})
	rig.Work("slow", 1, doubling, gated(begun, gate).service)
	want := askLater(t, begin(t, rig.Pool()))
	<-begun
	rig.Work("idle", 1, doubling, double.service)
	rig.WantSaid("worker idle: 0 sums, 0.0 a minute, last heard") // That takes more beats than a lease has.
	close(gate)
	want("slow")
}

func TestTwoCommandsShareAWorker(t *testing.T) {
	t.Parallel()
	rig := pooltest.Start(t)
	rig.Work("only", 1, doubling, double.service)
	first, second := begin(t, rig.Pool()), begin(t, rig.Pool())
	for range 3 {
		wantFirst, wantSecond := askLater(t, first), askLater(t, second)
		wantFirst("only")
		wantSecond("only")
	}
}

func TestAJobThatKillsEveryWorkerIsGivenUp(t *testing.T) {
	t.Parallel()
	rig := pooltest.Start(t)
	var killed atomic.Int64
	for i := range 5 {
		joined, link := linked(t, rig)
		workThrough(t, joined, fmt.Sprint("victim", i), func(ctx context.Context, _ int) (any, error) {
			link.kill()
			killed.Add(1)
			<-ctx.Done()
			return nil, ctx.Err()
		})
	}
	_, err := ask(t.Context(), begin(t, rig.Pool()), 1)
	if wantError(t, err, "a job was given up", "none of the 3 workers", "victim", "fell silent"); killed.Load() != 3 {
		t.Errorf("it killed %d workers", killed.Load())
	}
}

func TestAFaultyWorkerIsNamedAndAnotherIsAsked(t *testing.T) {
	t.Parallel()
	for complaint, answer := range map[string]any{
		"is refused: twice 21 is not 43":       43,
		"is refused: a message cannot be read": "42",
		"is beyond the limit of 1 MB":          strings.Repeat("4", pool.MaxMessage),
		"gets no jobs: the disk is  full":      errors.New("the disk is \x1bfull"),
	} {
		t.Run(complaint, func(t *testing.T) {
			t.Parallel()
			rig := pooltest.Start(t)
			rig.Work("broken", 2, doubling, answerer(func(context.Context, int) (any, error) {
				err, _ := answer.(error)
				return answer, err
			}).service)
			want := askLater(t, begin(t, rig.Pool()))
			rig.WantSaid("worker broken", complaint)
			rig.WantSaid("waiting for a worker")
			rig.Work("sound", 1, doubling, double.service)
			want("sound")
		})
	}
}

func TestAnUnfitWorkerSaysWhy(t *testing.T) {
	t.Parallel()
	rig := pooltest.Start(t)
	rig.Work("bare", 1, doubling, func(context.Context, json.RawMessage, int) (pool.Work, error) {
		return pool.Work{}, errors.New("it has no abacus")
	})
	rig.Work("other", 1, "halving", double.service)
	begin(t, rig.Pool())
	rig.WantSaid("worker bare gets no jobs: it has no abacus")
	rig.WantSaid(`worker other gets no jobs: it does no tasks of the kind "doubling"`)
	rig.WantSaid(`waiting for a worker that has these engines; start one with "quorum worker`)
}

func TestAQuestionThatIsNoLongerWantedStops(t *testing.T) {
	t.Parallel()
	rig, stopped := pooltest.Start(t), make(chan struct{})
	ctx, cancel := context.WithCancel(t.Context())
	rig.Work("only", 1, doubling, answerer(func(wanted context.Context, _ int) (any, error) {
		cancel()
		<-wanted.Done()
		close(stopped)
		return nil, wanted.Err()
	}).service)
	if _, err := ask(ctx, begin(t, rig.Pool()), 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	<-stopped
}

// BenchmarkHub has one hub serve 200 workers that answer at once. All of them, the hub and the command share this process.
func BenchmarkHub(b *testing.B) {
	const workers, early, late = 200, 10_000, 50_000
	rig := pooltest.Start(b)
	rig.Beat = time.Second
	for i := range workers {
		rig.Work(fmt.Sprint("w", i), 1, doubling, double.service)
	}
	task := begin(b, rig.Pool())
	run := func(jobs int) {
		var asking errgroup.Group
		asking.SetLimit(workers)
		for number := range jobs {
			asking.Go(func() error {
				_, err := ask(b.Context(), task, number)
				return err
			})
		}
		must(b, asking.Wait())
	}
	reportHeap := func(jobs int) {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), fmt.Sprintf("heap-MiB@%djobs", jobs))
	}
	for b.Loop() {
		run(early)
		reportHeap(early)
		began := time.Now()
		run(late - early)
		b.ReportMetric((late-early)/time.Since(began).Seconds(), "jobs/s")
		reportHeap(late)
	}
}
