// Package repertoire is the command that checks a repertoire, and compares it with the games that were played.
package repertoire

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis/annotate"
	"github.com/quorum/quorum/internal/analysis/render"
	"github.com/quorum/quorum/internal/analysis/repertoire"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/analysis/store"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/pool"
	"github.com/quorum/quorum/internal/progress"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/internal/tool/analyse"
	"github.com/quorum/quorum/internal/web"
)

// Job is a check from files to files.
type Job struct {
	File string
	Side board.Color
	// Played are files or folders with the games of Player.
	Played  []string
	Player  string
	Reading pgn.Options

	Config config.Config
	Start  roster.Starter
	// Pool, if set, has its workers search.
	Pool   *pool.Pool
	Limits results.Limits

	// JSON replaces the words on Stdout.
	JSON bool
	// Store, PGN and HTML are paths, or empty. Force lets the last two replace files that exist.
	Store, PGN, HTML string
	Force            bool
	Stdout, Stderr   io.Writer
}

// run is a job under way.
type run struct {
	Job
	chapters []pgn.Entry
	file     *repertoire.File
	summary  review.Summary
}

// Run does the job. If the check is cut short, the outputs have what was done.
func (j Job) Run(ctx context.Context) (err error) {
	if j.Played, err = pgn.Files(j.Played...); err != nil {
		return err
	}
	plan := files.Plan{
		Inputs:  slices.Concat([]string{j.File}, j.Played, roster.Files(j.Config)),
		Outputs: []files.Output{{Path: j.PGN}, {Path: j.HTML, Mode: files.Page}, {Path: j.Store, Mode: files.Resume}},
		Stdout:  j.Stdout, Force: j.Force,
	}
	if err := plan.Check(); err != nil {
		return err
	}
	r := &run{Job: j, file: repertoire.New(j.Side), summary: review.Summary{Limit: j.Limits.String()}}
	if err := r.read(ctx); err != nil {
		return err
	}
	opened, err := session.Members{Config: j.Config, Start: j.Start, Pool: j.Pool, Notify: j.notify}.Open(j.Store, store.Write)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, opened.Close()) }()
	reviewer, err := opened.Reviewer(ctx, analyse.Limits(j.Limits))
	if err != nil {
		return err
	}
	name := filepath.Base(j.File)
	if _, dropped, err := opened.Store.ImportRepertoire(store.Repertoire{File: name, Side: j.Side}, r.games()...); err != nil {
		return err
	} else if dropped > 0 {
		j.notify(fmt.Sprintf("%s no longer has %d of the moves that it had, so they leave the exercises", name, dropped))
	}
	report, err := r.check(ctx, reviewer, opened.Runner.Searches)
	if r.summary.CutShort = err != nil; err != nil && ctx.Err() != nil {
		err = fmt.Errorf("interrupted after %d of %d moves", report.Checked, report.Moves())
	}
	if err == nil || report.Checked > 0 {
		err = errors.Join(err, r.export(report), r.print(plan.Printer(), report))
	}
	return cmp.Or(err, r.shortcoming(report, opened.Runner.Members()[0]))
}

func (j Job) notify(message string) { fmt.Fprintln(j.Stderr, "quorum:", message) }

func (r *run) check(ctx context.Context, reviewer *review.Reviewer, searches func() (made, reused int)) (repertoire.Report, error) {
	bar := progress.NewBar(r.Stderr, "positions")
	defer bar.Clear()
	checker := repertoire.Checker{File: r.file, Reviewer: reviewer, Searches: searches, Progress: func(pass, done, of int) {
		if pass > 1 {
			bar.Describe("looking again at doubtful moves")
		}
		bar.Show(done, of)
	}}
	report, err := checker.Check(ctx)
	r.summary.Searches.Made, r.summary.Searches.Reused = searches()
	return report, err
}

// shortcoming says why a run that went to its end has not done all that was asked.
func (r *run) shortcoming(report repertoire.Report, judge string) error {
	switch {
	case r.summary.Skipped > 0:
		return fmt.Errorf("%d of the games or lines could not be read", r.summary.Skipped)
	case report.Checked < report.Moves():
		return fmt.Errorf("%d of the moves could not be checked, as %s gave no score", report.Moves()-report.Checked, judge)
	default:
		return nil
	}
}

func (r *run) print(out io.Writer, report repertoire.Report) error {
	if !r.JSON {
		_, err := io.WriteString(out, render.Repertoire(report))
		return err
	}
	content := render.NewRepertoireJSON(report)
	content.Searches = r.summary.Searches
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(content)
}

func (r *run) export(report repertoire.Report) error {
	whole, lost := !r.summary.CutShort, slices.ContainsFunc(r.chapters, func(e pgn.Entry) bool { return e.Game == nil && e.Text == "" })
	return errors.Join(
		export(r.PGN, whole && !lost, func(w io.Writer) error { return annotate.WriteRepertoire(w, r.chapters, report.Mistakes) }),
		export(r.HTML, whole, func(w io.Writer) error { return web.WriteRepertoire(w, report, r.summary) }),
	)
}

// export writes a file, unless its path is empty.
func export(path string, whole bool, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	draft, err := files.Create(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := write(draft); err != nil {
		return err
	}
	return draft.Finish(whole)
}
