// Package runner has a config's members run jobs, and puts each search into the store.
//
// It looks in the store first, and knows nothing of games or trees. runner.go starts the members and
// outlasts their faults, worker.go runs one search, and identity.go says which engine a member is.
// model.go asks the human member, whose answers are no searches. remote.go borrows the members of a pool's
// worker, and service.go is that worker's side.
package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/internal/scale"
)

const (
	// After a fault the judge is tried again, with pauses that double from the first to the longest.
	firstPause, longestPause = 250 * time.Millisecond, 30 * time.Second
	// firstChance is how long a failing judge is tried at the least. If it has never given a score, the next member then takes its place.
	firstChance = 3 * time.Second
	// mostTries is how often a running judge may fail one job, before that job is given up.
	mostTries = 3
	// exploringHash is the Hash offered to members that explore, in MB. What a walk teaches must stay there.
	exploringHash = 128
)

// Setup says who searches, and where the searches go.
type Setup struct {
	Config config.Config
	Start  roster.Starter
	Store  *store.Store
	Scales *scale.Map
	// Notify shows the user a message. Any goroutine calls it.
	Notify func(message string)
	// Pool, if set, has workers from which more runners can be borrowed.
	Pool *pool.Pool
	Resources
}

// Resources are what a plan gives the members.
type Resources struct {
	// JudgeThreads and OtherThreads are offered to the members, as Hash is, unless they are zero.
	JudgeThreads, OtherThreads, Hash int
	// Parallel is how many members search at once. Zero means all.
	Parallel int
	// Patience is how long the work waits for a judge that is out of reach. Zero is for ever.
	Patience time.Duration
	// Lent, if set, has every member by its name, already running. Their owner sets their options and closes them.
	Lent map[string]*member.Member

	// exploring says that a pool's worker gives all its cores to one job, too.
	exploring bool
}

// ForExploring offers the judge every core, and has the other members share them.
func ForExploring(cores, members int) Resources {
	return Resources{JudgeThreads: cores, OtherThreads: max(cores/max(members-1, 1), 1), Hash: exploringHash, exploring: true}
}

// Runner is a set of running members. It takes one call of Run at a time.
type Runner struct {
	Setup
	*counts
	// task is its call for a pool's workers. A runner that is borrowed has a job in its place.
	task *pool.Task
	job  *pool.Job
	// lastJudge stands again if no member can judge.
	lastJudge analysis.EngineID

	mu sync.Mutex
	// workers has the judge first.
	workers []*worker
}

// counts are shared by a runner and those that are borrowed from it.
type counts struct{ made, reused, nodes atomic.Int64 }

// Open starts the members, and waits until each is ready or has failed. The master is the judge, if it starts.
func Open(ctx context.Context, setup Setup) (*Runner, error) {
	setup.Store.Lock()
	r := &Runner{Setup: setup, counts: &counts{}, lastJudge: setup.Store.Judge()}
	setup.Store.Unlock()
	for _, entry := range setup.Config.Engines {
		if entry.Name == setup.Config.Master {
			r.workers = slices.Insert(r.workers, 0, r.start(entry, setup.JudgeThreads))
		} else {
			r.workers = append(r.workers, r.start(entry, setup.OtherThreads))
		}
	}
	err := r.await(ctx)
	if err == nil && r.Pool != nil {
		err = r.callWorkers(ctx)
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Runner) start(entry config.Engine, threads int) *worker {
	w := &worker{runner: r, entry: entry, turn: make(chan struct{}, 1), member: r.Lent[entry.Name]}
	if r.Lent != nil {
		return w
	}
	spec := roster.Spec(r.Config, entry, r.Start, r.Notify)
	spec.Options = spec.Options.Without(member.MultiPV).Without(member.OwnBook)
	w.offered = roster.Offered(r.Config).With(member.ShowWDL, "true")
	if threads > 0 {
		w.offered = w.offered.With(member.Threads, strconv.Itoa(threads))
	}
	if r.Hash > 0 {
		w.offered = w.offered.With(member.Hash, strconv.Itoa(r.Hash))
	}
	w.member = member.Start(spec, w.options(1, false))
	return w
}

func (r *Runner) await(ctx context.Context) error {
	var faults []error
	for _, w := range r.workers {
		if fault := w.member.AwaitReady(ctx); fault != nil {
			faults = append(faults, fmt.Errorf("%s %w", w.entry.Name, fault))
		} else if err := w.identify(); err != nil {
			return err
		}
	}
	if ctx.Err() != nil || r.Config.Strict && faults != nil {
		return errors.Join(append(faults, ctx.Err())...)
	}
	return r.insist(ctx, r.workers[0], func(judge *worker) error { return judge.ready(ctx) })
}

// Close ends the members, unless they are lent or borrowed.
func (r *Runner) Close() {
	if r.job != nil {
		r.job.Close()
	}
	if r.task != nil {
		r.task.Close()
	}
	if r.Lent != nil || r.job != nil {
		return
	}
	for _, w := range r.all() {
		w.member.Close()
	}
}

func (r *Runner) all() []*worker {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.workers
}

func (r *Runner) worker(name string) *worker {
	workers := r.all()
	return workers[slices.IndexFunc(workers, func(w *worker) bool { return w.entry.Name == name })]
}

// Members implements analysis.Runner.
func (r *Runner) Members() (names []string) {
	for _, w := range r.all() {
		names = append(names, w.entry.Name)
	}
	return names
}

// Engines returns the store's number for each member, which is 0 for one that has never started.
func (r *Runner) Engines() (ids []analysis.EngineID) {
	for _, w := range r.all() {
		ids = append(ids, analysis.EngineID(w.engine.Load()))
	}
	return ids
}

// Fault implements analysis.Runner.
func (r *Runner) Fault(name string) error {
	if fault := r.worker(name).fault.Load(); fault != nil {
		return *fault
	}
	return nil
}

// Searches counts the jobs that members have searched, and those that the store has answered.
func (r *Runner) Searches() (made, reused int) { return int(r.made.Load()), int(r.reused.Load()) }

// Nodes adds up those of all searches, finished or not.
func (r *Runner) Nodes() int64 {
	total := r.nodes.Load()
	for _, w := range r.all() {
		if current := w.current.Load(); current != nil {
			total += current.Snapshot().Lines.Nodes
		}
	}
	return total
}

// CPU is the processor time that the members have used.
func (r *Runner) CPU() (total time.Duration) {
	for _, w := range r.all() {
		total += w.member.CPU()
	}
	return total
}

// NewGame has the members forget what they have seen, before they next search.
func (r *Runner) NewGame() {
	for _, w := range r.all() {
		w.stale = true
	}
}

// Thinking returns what a member has found so far, if it is searching a position just now.
func (r *Runner) Thinking(name string, at analysis.Position) *analysis.Search {
	w := r.worker(name)
	if current := w.current.Load(); current != nil && current.At.Key() == at.Key() {
		return w.read(current.Job, current.Snapshot())
	}
	return nil
}

// Run implements analysis.Runner. No two jobs may be for one member. The end of ctx stops the
// searches, and what they have found is kept.
func (r *Runner) Run(ctx context.Context, jobs ...analysis.Job) error {
	group, ctx := errgroup.WithContext(ctx)
	if r.Parallel > 0 {
		group.SetLimit(r.Parallel)
	}
	judge := r.all()[0]
	for _, job := range jobs {
		w := r.worker(job.Member)
		group.Go(func() error {
			if w == judge {
				return r.insist(ctx, judge, func(judge *worker) error { return judge.run(ctx, job) })
			}
			return r.fatal(ctx, w, w.run(ctx, job))
		})
	}
	return group.Wait()
}

// fatal returns what ends the work after a member's job: the end of ctx, a fault of the store or the pool or, under strict, the member's.
func (r *Runner) fatal(ctx context.Context, w *worker, fault error) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.As(fault, new(lostWork)):
		return fault
	case fault != nil && r.Config.Strict && !errors.Is(fault, errNoScore) && !errors.Is(fault, errNo960):
		return fmt.Errorf("%s %w", w.entry.Name, fault)
	default:
		return r.Store.Err()
	}
}

// insist has the judge try until it succeeds. One that has never given a score soon hands over to the next member.
func (r *Runner) insist(ctx context.Context, judge *worker, try func(judge *worker) error) error {
	began, pause, tries := time.Now(), firstPause, 0
	for {
		fault := try(judge)
		if err := r.fatal(ctx, judge, fault); err != nil {
			return err
		}
		if fault == nil {
			return r.appoint(judge)
		}
		down := errors.As(fault, new(unreachable))
		if !down {
			tries++
		}
		switch waited := time.Since(began); {
		case errors.Is(fault, errNo960):
			return nil
		case !judge.scored && (waited >= firstChance || tries >= mostTries):
			if err := r.replace(judge, fault); err != nil {
				return err
			}
			judge, began, pause, tries = r.all()[0], time.Now(), firstPause, 0
		case tries >= mostTries && (waited >= firstChance || errors.Is(fault, errNoScore)):
			return nil
		case r.Patience > 0 && waited >= r.Patience:
			return fmt.Errorf("%s has been out of reach for %v: it %w", judge.entry.Name, r.Patience, fault)
		case down || tries >= mostTries:
			Pause(ctx, pause)
			pause = min(2*pause, longestPause)
		}
	}
}

// appoint makes a member's searches the ones that values come from.
func (r *Runner) appoint(judge *worker) error {
	if judge.appointed {
		return nil
	}
	judge.appointed = true
	return r.Store.SetJudge(analysis.EngineID(judge.engine.Load()))
}

// replace puts the judge last. It fails once every member has been tried.
func (r *Runner) replace(judge *worker, fault error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	judge.appointed, judge.replaced = false, fmt.Errorf("%s %w", judge.entry.Name, fault)
	workers := append(slices.Clone(r.workers[1:]), judge)
	if workers[0].replaced != nil {
		var faults []error
		for _, w := range workers {
			faults, w.replaced = append(faults, w.replaced), nil
		}
		return fmt.Errorf("no member can judge:\n%w", errors.Join(append(faults, r.Store.SetJudge(r.lastJudge))...))
	}
	r.workers = workers
	r.Notify(fmt.Sprintf("%v, so %s is the judge", judge.replaced, workers[0].entry.Name))
	return nil
}

// Pause waits for a time, or until ctx ends.
func Pause(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}
