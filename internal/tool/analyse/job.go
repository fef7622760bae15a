package analyse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/annotate"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/internal/web"
)

// UsageError is a request that makes no sense, whatever the files hold.
type UsageError string

func (e UsageError) Error() string { return string(e) }

// Job is an analysis from files to files.
type Job struct {
	// Files hold one kind of thing. Each may be a folder of PGN files, or "-" for Stdin.
	Files []string
	// Without files the input is the position of FEN and Moves, whose moves SearchMoves may narrow.
	FEN, Moves, SearchMoves string
	Reading                 pgn.Options
	Selection               Selection
	Limits                  results.Limits
	MultiPV                 int

	// JSON replaces the table on Stdout.
	JSON bool
	// Store, PGN and HTML are paths, or empty. Force lets the last two replace files that exist.
	Store, PGN, HTML string
	Force            bool

	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// LoadConfig and Start are not called for a vote log.
	LoadConfig func() (config.Config, error)
	Start      roster.Starter
	// Pool, if set, has its workers search.
	Pool *pool.Pool
}

// Run does the job. No output changes until the analysis ends, and then only if it has something to show.
func (j Job) Run(ctx context.Context) (err error) {
	r := &run{Job: j, seen: map[string]bool{}}
	used := files.Plan{Stdout: j.Stdout, Force: j.Force, Outputs: []files.Output{{Path: j.PGN}, {Path: j.HTML, Mode: files.Page}, {Path: j.Store, Mode: files.Resume}}}
	if r.input, err = j.open(ctx); err != nil {
		return err
	}
	defer r.input.close()
	if used.Inputs = slices.DeleteFunc(slices.Clone(r.input.paths), isStdin); len(used.Inputs) < len(r.input.paths) {
		used.Stdin = j.Stdin
	}

	var cfg config.Config
	if r.input.kind != loggedVotes {
		if cfg, err = j.LoadConfig(); err != nil {
			return err
		}
	} else if j.MultiPV > 1 || j.Store != "" {
		return UsageError("a vote log is shown as it was voted, so it takes neither --multipv nor --store")
	}
	used.Inputs = append(used.Inputs, roster.Files(cfg)...)
	if err := errors.Join(j.Selection.check(r.input.kind), used.Check()); err != nil {
		return err
	}
	if r.input.kind != loggedVotes {
		if r.session, err = (session.Members{Config: cfg, Start: j.Start, Pool: j.Pool, Notify: j.notify}).Open(j.Store, store.Write); err != nil {
			return err
		}
		defer func() { err = cmp.Or(err, r.session.Close()) }()
		if r.reviewer, err = r.session.Reviewer(ctx, Limits(j.Limits)); err != nil {
			return err
		}
		r.reviewer.Lines = j.MultiPV
	}
	return r.into(ctx, untilStalled(ctx, used.Printer()))
}

// Limits returns a review's limits. A clock stands for the time of a game's first move.
func Limits(given results.Limits) analysis.Limits {
	const horizon = 20
	limits := analysis.Limits{MoveTime: given.MoveTime, Nodes: given.Nodes, Depth: given.Depth}
	if clock := given.Clock; clock.Base > 0 {
		first := min(clock.Base/time.Duration(min(cmp.Or(clock.Moves, horizon), horizon))+clock.Increment, clock.Base)
		limits.MoveTime = min(cmp.Or(limits.MoveTime, first), first)
	}
	return limits
}

func (j Job) notify(message string) { fmt.Fprintln(j.Stderr, "quorum:", message) }

// into runs the job into its outputs.
func (r *run) into(ctx context.Context, stdout io.Writer) error {
	r.writers = []review.Writer{render.NewTable(stdout)}
	if r.JSON {
		r.writers = []review.Writer{render.NewJSON(stdout)}
	}
	var drafts []*files.Draft
	for _, output := range []struct {
		path string
		open func(io.Writer) (review.Writer, error)
	}{{r.PGN, r.openCopy}, {r.HTML, web.NewReviewPage}} {
		if output.path == "" {
			continue
		}
		draft, err := files.Create(output.path)
		if err != nil {
			return err
		}
		defer draft.Discard()
		writer, err := output.open(draft)
		if err != nil {
			return err
		}
		r.writers, drafts = append(r.writers, writer), append(drafts, draft)
	}

	err := r.all(ctx)
	whole, keep := err == nil, r.summary.Positions > 0 && !errors.Is(err, annotate.ErrNoRules)
	if err != nil && ctx.Err() != nil {
		err = fmt.Errorf("interrupted after %d positions", r.summary.Positions)
	}
	for _, draft := range drafts {
		if keep {
			err = errors.Join(err, draft.Finish(whole))
		}
	}
	return cmp.Or(err, r.shortcoming())
}

func (r *run) openCopy(w io.Writer) (review.Writer, error) {
	r.annotated = w
	return annotate.NewWriter(w), nil
}

// shortcoming says why a run that went to its end has not done all that was asked.
func (r *run) shortcoming() error {
	switch {
	case r.summary.Skipped > 0:
		return fmt.Errorf("%d of the file's entries could not be read", r.summary.Skipped)
	case r.unjudged > 0:
		return fmt.Errorf("%d of the moves could not be judged, as %s gave no score", r.unjudged, r.session.Runner.Members()[0])
	case r.summary.Games == 0 && (len(r.Selection.Games) > 0 || r.Selection.Player != ""):
		return errors.New("the file has no game that fits --games and --player")
	case r.summary.Positions == 0 && r.Selection.FromMove > 1:
		return fmt.Errorf("no game has a position to analyse from move %d on", r.Selection.FromMove)
	case r.summary.Positions == 0:
		return errors.New("there is no position with a legal move to analyse")
	default:
		return nil
	}
}
