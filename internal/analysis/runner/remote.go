package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/pool/lineup"
	"github.com/quorum/quorum/voters"
)

// Kind is that of a pool's task whose questions are searches.
const Kind pool.Kind = "analysis"

// maxFault is the most characters of a worker's account of a member's fault that are kept.
const maxFault = 300

// terms are what a pool's worker must know to search for a runner.
type terms struct {
	Lineup lineup.Lineup
	// Threads is offered to each member, unless it is zero or they are Exploring.
	Threads   int
	Exploring bool
}

// question asks for a search.
type question struct {
	Member, Path string
	Limits       analysis.Limits
	Lines        int
	NewGame      bool
}

// answer has the search, if the member has named a move, or the member's fault.
type answer struct {
	Search *analysis.Search `json:",omitzero"`
	Fault  string           `json:",omitzero"`
	No960  bool             `json:",omitzero"`
}

// lostWork is the end of a job on a pool, which no member is to blame for.
type lostWork struct{ error }

// callWorkers asks a pool for workers that have the members that have started here.
func (r *Runner) callWorkers(ctx context.Context) error {
	cfg := config.Config{
		Path: r.Config.Path, Policy: voters.Master, Master: r.Members()[0],
		Parallel: r.Parallel, Rules: r.Config.Rules, Syzygy: r.Config.Syzygy,
	}
	for _, w := range r.all() {
		if entry := w.entry; w.engine.Load() != 0 && w.member.Status().Fault == nil {
			entry.Standby = false
			cfg.Engines = append(cfg.Engines, entry)
		}
	}
	described, err := lineup.Describe(ctx, cfg, r.Start)
	if err != nil {
		return err
	}
	r.task, err = r.Pool.Begin(ctx, Kind, terms{Lineup: described, Threads: r.OtherThreads, Exploring: r.exploring}, "searches")
	return err
}

// Borrow implements analysis.Pool, for a runner that has one.
func (r *Runner) Borrow(ctx context.Context) (analysis.Runner, func(), error) {
	borrowed, err := r.BorrowFor(ctx, r.Store)
	if err != nil {
		return nil, nil, err
	}
	return borrowed, borrowed.Close, nil
}

// BorrowFor waits until one of the pool's workers is free, and returns a runner whose searches are made there and go into a
// store. The members here only say who those are. Its judge is never replaced, as other runners have the same. It must be closed.
func (r *Runner) BorrowFor(ctx context.Context, into *store.Store) (*Runner, error) {
	job, err := r.task.Take(ctx)
	if err != nil {
		return nil, err
	}
	borrowed := &Runner{Setup: r.Setup, counts: r.counts, job: job}
	borrowed.Store = into
	for _, w := range r.all() {
		twin := &worker{runner: borrowed, entry: w.entry, member: w.member, turn: make(chan struct{}, 1), scored: true}
		if twin.appointed = into == r.Store; twin.appointed {
			twin.engine.Store(w.engine.Load())
		}
		borrowed.workers = append(borrowed.workers, twin)
		if err := twin.identify(); err != nil {
			job.Close()
			return nil, err
		}
	}
	return borrowed, nil
}

// searchOnPool has the same member search on the worker that the runner has borrowed.
func (w *worker) searchOnPool(ctx context.Context, job analysis.Job) (*analysis.Search, error) {
	if err := w.ready(ctx); err != nil {
		return nil, err
	}
	asked := question{Member: w.entry.Name, Path: job.At.Path().String(), Limits: job.Limits, Lines: job.Lines, NewGame: w.stale}
	w.stale = false
	var got answer
	err := pool.Ask(ctx, w.runner.job, asked, func(given answer, _ string) error {
		got = given
		return check(job, given.Search)
	})
	switch {
	case err != nil:
		return nil, lostWork{err}
	case got.No960:
		return nil, errNo960
	case got.Fault != "":
		return nil, fmt.Errorf("%.*s", maxFault, strings.Join(strings.FieldsFunc(got.Fault, unicode.IsControl), " "))
	case got.Search != nil:
		got.Search.Engine, got.Search.Limits, got.Search.MultiPV = analysis.EngineID(w.engine.Load()), job.Limits, job.Lines
		w.runner.nodes.Add(got.Search.Nodes)
	}
	return got.Search, nil
}

// check says why a search is not one that [worker.read] can have given for a job.
func check(job analysis.Job, search *analysis.Search) error {
	if search == nil {
		return nil
	}
	if len(search.Lines) == 0 || len(search.Lines) > job.Lines+1 || search.Nodes < 0 || search.Time < 0 {
		return errors.New("a search has a number of lines, nodes or a time that cannot be")
	}
	for _, line := range search.Lines {
		if len(line.PV) == 0 || len(line.PV) > keptPlies || line.Bound > analysis.NoScore || line.Score < -analysis.Mate || line.Score > analysis.Mate {
			return errors.New("a line has a length or a score that cannot be")
		}
		at := job.At.Board
		for _, move := range line.PV {
			if !slices.Contains(analysis.LegalMoves(&at), move) {
				return fmt.Errorf("a line has an illegal move in %s", at.FEN())
			}
			at.Play(move)
		}
	}
	return nil
}
