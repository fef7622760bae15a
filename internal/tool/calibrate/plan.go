package calibrate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/progress"
	"github.com/quorum/quorum/internal/tool/match"
	"github.com/quorum/quorum/proxy"
)

// DefaultBudget is the time that a calibration takes unless the user says otherwise.
const DefaultBudget = 20 * time.Minute

// With no time for a move given, the budget is cut into about this many moves, within these bounds.
const (
	plannedMoves = 150_000
	quickestMove = 3 * time.Millisecond
	slowestMove  = time.Second
)

// Plan says what to calibrate, and how.
type Plan struct {
	Config      config.Config
	Environment proxy.Environment
	// Out is the config to write. Force lets it replace a file that is not this calibration's own.
	Out   string
	Force bool

	Budget time.Duration
	// MoveTime is each engine's time for an average move. Zero takes it from the budget.
	MoveTime time.Duration
	// Concurrency is the number of games at once. Zero is as many as have a core for each thread.
	Concurrency int
	// Cores is how many the machine has. Zero asks the system.
	Cores int
}

// Run carries out what the folder beside Out does not hold yet, prints the findings and writes
// the config. It tells the user on log how it goes.
func (p Plan) Run(ctx context.Context, stdout, log io.Writer) error {
	switch {
	case p.Config.Rules != config.Chess:
		return errors.New("calibration plays games, so it needs the rules of chess")
	case len(p.Config.Engines) < 2:
		return errors.New("the committee has one member, so there is nothing to calibrate")
	}
	p.fillIn()
	c := &calibration{Plan: p, folder: &folder{path: p.Out + FolderSuffix}, bar: progress.NewBudget(log, p.Budget)}
	err := c.run(ctx, stdout)
	if c.bar.Clear(); err != nil && ctx.Err() != nil {
		return errors.New("interrupted; the same command resumes the calibration")
	}
	if err == nil {
		fmt.Fprintf(log, "Wrote %s.\n", p.Out)
	}
	return err
}

// fillIn chooses what the user has left open.
func (p *Plan) fillIn() {
	p.Cores = cmp.Or(p.Cores, runtime.NumCPU())
	if p.Concurrency == 0 {
		p.Concurrency = p.Cores
		for _, entry := range p.Config.Engines {
			p.Concurrency = max(1, min(p.Concurrency, p.Cores/threadsOf(entry)))
		}
	}
	if p.MoveTime == 0 {
		even := p.Budget / plannedMoves * time.Duration(p.Concurrency)
		p.MoveTime = max(quickestMove, min(even.Round(time.Millisecond), slowestMove))
	}
}

func (c *calibration) run(ctx context.Context, stdout io.Writer) (err error) {
	// Every mistake shows before the folder is made.
	tried := allVoting(c.Config)
	tried.Log = ""
	all, err := match.CommitteeSide(c.Environment, "", tried)
	if err != nil {
		return err
	}
	// The config is no input here, since --force may ask to calibrate it in place.
	use := files.Plan{Inputs: append(all.Executables(), c.Config.Log), Stdout: stdout, Outputs: []files.Output{{Path: c.Out}}}
	checkOut := func() error {
		use.Force = c.Force || c.folder.owns(c.Out)
		return use.Check()
	}
	if err := errors.Join(c.folder.load(), checkOut()); err != nil {
		return err
	}
	if c.identity, err = all.Try(ctx); err != nil {
		return fmt.Errorf("%s: %w", cmp.Or(c.Config.Path, "the committee"), err)
	}
	if err := c.folder.claim(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.folder.release()) }()

	found, err := c.measure(ctx)
	if c.bar.Clear(); err != nil {
		return err
	}
	if _, err := fmt.Fprint(use.Printer(), found); err != nil {
		return err
	}
	text, err := found.marshal(c.Out)
	// The user may have saved a file there in the meantime.
	if err = cmp.Or(err, checkOut()); err != nil {
		return err
	}
	return c.folder.publish(c.Out, text)
}
