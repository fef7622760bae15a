// Package votes sums up vote logs, casts their ballots again under another config, and has an
// engine judge the moves that differ.
//
// votes.go is the job, and read.go feeds it one vote at a time. tally.go, replay.go and judge.go
// each make a part of the findings, which json.go and tables.go present.
package votes

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/tool/report"
	"github.com/quorum/quorum/internal/votelog"
)

// Job is one run of the command.
type Job struct {
	// Logs are paths, or "-" for Stdin.
	Logs []string
	// Replay, if set, is the config under which the ballots are cast again.
	Replay *config.Config
	// Judge, if set, scores the moves that differ.
	Judge *Judge

	// JSON replaces the tables on Stdout.
	JSON bool
	// HTML is a path, or empty. Force lets it replace a file that is not one of our pages.
	HTML  string
	Force bool

	Stdin io.Reader
	// Stderr gets warnings and progress.
	Stdout, Stderr io.Writer
}

// vote is a record, and the position that it is about.
type vote struct {
	votelog.Record
	// board is nil under unchecked rules.
	board *board.Position
}

// findings are all that a job has learned. Replay and verdict are nil unless they were asked for.
type findings struct {
	tally
	replay  *replay
	verdict *verdict
}

// Run does the job. What spoils only a part of the findings, such as a damaged line or a judge that
// crashes, is an error after the rest has been presented.
func (j Job) Run(ctx context.Context) (err error) {
	plan := j.plan()
	if err := plan.Check(); err != nil {
		return err
	}
	var found findings
	if j.Replay != nil {
		if found.replay, err = newReplay(*j.Replay, j.JSON); err != nil {
			return err
		}
		defer found.replay.changes.close()
	}
	var judge *judging
	if j.Judge != nil {
		if judge, err = j.Judge.open(ctx); err != nil {
			return err
		}
		defer judge.close()
	}

	logs := reader{stdin: j.Stdin, warn: j.warn}
	if err := logs.read(ctx, j.Logs, func(v *vote) error { return found.add(v, judge) }); err != nil {
		return err
	}
	found.Skipped = logs.skipped
	flaws := logs.flaws()
	if found.replay != nil {
		if err := found.replay.checkNames(found.Members, j.warn); err != nil {
			return err
		}
		flaws = append(flaws, found.replay.flaw())
	}
	whole := true
	if judge != nil {
		found.verdict, err = judge.run(ctx, j.Stderr)
		flaws, whole = append(flaws, err), err == nil
	}
	return errors.Join(append(flaws, j.present(&found, whole, plan.Printer()))...)
}

// add takes in one vote. Court may be nil.
func (f *findings) add(v *vote, judge *judging) (err error) {
	if err := f.count(v); err != nil || v.Search == votelog.Ponder {
		return err
	}
	now := v.Move
	if f.replay != nil {
		if now, err = f.replay.add(v); err != nil {
			return err
		}
	}
	if judge != nil {
		return judge.keep(v, now)
	}
	return nil
}

func (j Job) plan() files.Plan {
	plan := files.Plan{Stdout: j.Stdout, Force: j.Force, Outputs: []files.Output{{Path: j.HTML, Mode: files.Page}}}
	for _, path := range j.Logs {
		if path == standardInput {
			plan.Stdin = j.Stdin
		} else {
			plan.Inputs = append(plan.Inputs, path)
		}
	}
	if j.Replay != nil {
		plan.Inputs = append(plan.Inputs, j.Replay.Path, j.Replay.Script, j.Replay.Log)
	}
	if j.Judge != nil {
		plan.Inputs = append(plan.Inputs, j.Judge.executable())
	}
	return plan
}

func (j Job) present(found *findings, whole bool, stdout io.Writer) error {
	sheet := found.sheet()
	err := j.writePage(sheet, whole)
	if j.JSON {
		return errors.Join(err, found.writeJSON(stdout))
	}
	return errors.Join(err, sheet.Text(stdout))
}

func (j Job) writePage(sheet report.Sheet, whole bool) error {
	if j.HTML == "" {
		return nil
	}
	draft, err := files.Create(j.HTML)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := sheet.HTML(draft); err != nil {
		return err
	}
	return draft.Finish(whole)
}

func (j Job) warn(format string, args ...any) {
	fmt.Fprintf(j.Stderr, "quorum: "+format+"\n", args...)
}
