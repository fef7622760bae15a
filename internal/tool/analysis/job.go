package analysis

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/internal/textfile"
	"github.com/quorum/quorum/plugins/engine"
)

// UsageError is a request that makes no sense, whatever the files hold.
type UsageError string

func (e UsageError) Error() string { return string(e) }

// Job is an analysis from files to files.
type Job struct {
	// File is the input, or "-" for Stdin. Without one, FEN is, and SearchMoves may narrow its moves.
	File, FEN, SearchMoves string
	Reading                pgn.Options
	Selection              Selection
	Limits                 results.Limits
	MultiPV                int

	// JSON replaces the table on Stdout.
	JSON bool
	// PGN and HTML are paths, or empty. Force lets them replace files that exist.
	PGN, HTML string
	Force     bool

	Stdin  io.Reader
	Stdout io.Writer
	// LoadConfig and Convene, which starts a committee that hears every member out, are not called for a vote log.
	LoadConfig func() (config.Config, error)
	Convene    func(config.Config) engine.Engine
	// OnSkip is told of each entry of the input that cannot be read.
	OnSkip func(error)
}

// Run does the job. No file changes until the analysis ends, and then only if it has something to show.
func (j Job) Run(ctx context.Context) error {
	plan := Plan{Selection: j.Selection, Limits: j.Limits, MultiPV: j.MultiPV, OnSkip: j.OnSkip}
	used := files.Plan{Stdout: j.Stdout, Force: j.Force, Outputs: []files.Output{{Path: j.PGN}, {Path: j.HTML, Mode: files.Page}}}
	if j.File == "-" {
		used.Stdin = j.Stdin
	} else {
		used.Inputs = []string{j.File}
	}
	source, input, err := j.open(ctx)
	if err != nil {
		return err
	}
	defer input.Close()
	plan.Source = source

	var cfg config.Config
	if !source.Voted {
		if cfg, err = j.LoadConfig(); err != nil {
			return err
		}
	} else if j.MultiPV > 1 {
		return UsageError("--multipv: a vote log is shown as it was voted")
	}
	used.Inputs = append(used.Inputs, roster.Files(cfg)...)
	if err := errors.Join(j.Selection.check(source), used.Check()); err != nil {
		return err
	}
	if !source.Voted {
		cfg.Log = "" // the log is for the votes of games
		plan.Committee, plan.Calibrations = j.Convene(cfg), roster.Calibrations(cfg)
		defer plan.Committee.Close()
		plan.Tables, _ = syzygy.Open(cfg.Syzygy) // the committee opens them too, and names their faults
		defer plan.Tables.Close()
	}
	return j.write(ctx, plan, untilStalled(ctx, used.Printer()))
}

// open returns the source, and what to close after it.
func (j Job) open(ctx context.Context) (*Source, io.Closer, error) {
	switch {
	case (j.FEN == "") == (j.File == ""):
		return nil, nil, UsageError("give either a FILE or --fen")
	case j.FEN != "":
		source, err := FromFEN(j.FEN, j.SearchMoves, j.Reading.Chess960)
		return source, io.NopCloser(nil), err
	case j.SearchMoves != "":
		return nil, nil, UsageError("--searchmoves needs --fen")
	}
	name := j.File
	if name == "-" {
		name = "standard input"
	}
	text := untilDone(ctx, func(out io.Writer) error { return j.unpack(out, name) })
	source, err := Open(text, name, j.Reading)
	if err != nil {
		return nil, nil, errors.Join(err, text.Close())
	}
	return source, text, nil
}

// unpack copies the input's text to out.
func (j Job) unpack(out io.Writer, name string) error {
	in := j.Stdin
	if j.File != "-" {
		file, err := os.Open(j.File)
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	}
	text, err := textfile.Decompress(in, name)
	if err != nil {
		return err
	}
	defer text.Close()
	_, err = io.Copy(out, text)
	return err
}

// write runs a plan into the job's outputs.
func (j Job) write(ctx context.Context, plan Plan, stdout io.Writer) error {
	plan.Writers = []Writer{NewTable(stdout)}
	if j.JSON {
		plan.Writers = []Writer{NewJSON(stdout)}
	}
	var drafts []*files.Draft
	for _, output := range []struct {
		path string
		open func(io.Writer) (Writer, error)
	}{{j.PGN, func(w io.Writer) (Writer, error) { return NewPGN(w), nil }}, {j.HTML, NewPage}} {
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
		plan.Writers = append(plan.Writers, writer)
		drafts = append(drafts, draft)
	}

	summary, err := Run(ctx, plan)
	whole, keep := err == nil, summary.Positions > 0 && !errors.Is(err, errNoRules)
	if err != nil && ctx.Err() != nil {
		err = fmt.Errorf("interrupted after %d positions", summary.Positions)
	}
	for _, draft := range drafts {
		if keep {
			err = errors.Join(err, draft.Finish(whole))
		}
	}
	switch {
	case err != nil:
		return err
	case summary.Skipped > 0:
		return fmt.Errorf("%d of the file's entries could not be read", summary.Skipped)
	case summary.Games == 0 && (len(j.Selection.Games) > 0 || j.Selection.Player != ""):
		return errors.New("the file has no game that fits --games and --player")
	case summary.Positions == 0 && j.Selection.FromMove > 1:
		return fmt.Errorf("no game has a position to analyse from move %d on", j.Selection.FromMove)
	case summary.Positions == 0:
		return errors.New("there is no position with a legal move to analyse")
	default:
		return nil
	}
}
