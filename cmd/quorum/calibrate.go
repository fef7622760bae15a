package main

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/calibrate"
	"github.com/quorum/quorum/internal/tool/match"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy"
)

const (
	defaultBudget = 20 * time.Minute
	// Without --movetime, the budget is cut into about this many moves, within the bounds below.
	calibrationMoves = 150_000
	quickestMove     = 3 * time.Millisecond
	slowestMove      = time.Second
	// folderSuffix makes the name of the games' folder from that of the config.
	folderSuffix = ".games"
)

type calibrateFlags struct {
	config, out      string
	force            bool
	budget, moveTime time.Duration
	concurrency      int
}

func newCalibrateCommand() *cobra.Command {
	var flags calibrateFlags
	cmd := &cobra.Command{
		Use:   "calibrate --out FILE",
		Short: "Measure the members, and write the config that they deserve",
		Long: `Play the members against each other, fit their strength and score scales, measure how often
they agree, and try the policies. Write a config with the master, weights, scales and policy, and
end with a verdict from fresh games on whether the committee beats its best member.

The games are kept in the folder FILE` + folderSuffix + `, from which the same command resumes.`,
		Example: `  quorum calibrate --out tuned.toml
  quorum calibrate --config trio.toml --budget 2h --movetime 100 --out tuned.toml`,
		RunE: func(cmd *cobra.Command, _ []string) error { return runCalibrate(cmd, flags) },
	}
	set := cmd.Flags()
	set.SortFlags = false
	addConfigFlag(set, &flags.config)
	set.StringVar(&flags.out, "out", "", "the config `FILE` to write")
	set.BoolVar(&flags.force, "force", false, "replace that file if it exists")
	set.DurationVar(&flags.budget, "budget", defaultBudget, "about how much `TIME` to take, such as 90s or 2h")
	addMillisecondsFlag(set, &flags.moveTime, "movetime", "give each engine `MS` milliseconds a move (default: from the budget)", 1)
	addNumberFlag(set, &flags.concurrency, "concurrency", "play `N` games at once (default: as many as have a core for each thread)", 1, maxConcurrent)
	return cmd
}

func runCalibrate(cmd *cobra.Command, flags calibrateFlags) error {
	switch {
	case flags.out == "":
		return usageError{errors.New("--out must name the config to write")}
	case flags.budget < time.Second || flags.budget > results.MaxTime:
		return usageError{fmt.Errorf("--budget is from 1s to %.0fh", results.MaxTime.Hours())}
	}
	cfg, err := loadConfig(flags.config)
	if err != nil {
		return err
	}
	folder, err := calibrate.OpenFolder(flags.out + folderSuffix)
	if err != nil {
		return err
	}
	if !flags.force && !folder.Owns(flags.out) {
		return errExists(flags.out)
	}

	plan := planCalibration(cfg, flags)
	var clearProgress func()
	plan.OnProgress, clearProgress = showCalibration(cmd.ErrOrStderr(), flags.budget)
	findings, err := calibrate.Run(cmd.Context(), plan, folder)
	clearProgress()
	if cmd.Context().Err() != nil {
		return errors.New("interrupted; the same command resumes the calibration")
	}
	if err != nil {
		return err
	}

	fmt.Fprint(cmd.OutOrStdout(), findings)
	text, err := findings.Config(flags.out)
	if err == nil {
		err = folder.Publish(flags.out, text)
	}
	if err != nil {
		return fmt.Errorf("cannot write the config: %w", err)
	}
	cmd.PrintErrf("Wrote %s.\n", flags.out)
	return nil
}

func planCalibration(cfg config.Config, flags calibrateFlags) calibrate.Plan {
	plan := calibrate.Plan{
		Config: cfg, Budget: flags.budget, MoveTime: flags.moveTime, Concurrency: flags.concurrency,
		Rules:    results.Conditions{Adjudication: defaultAdjudication, Patience: defaultPatience},
		Openings: openings.Builtin(),
		Side: func(name string, cfg config.Config) (results.Side, match.Starter, error) {
			side, err := committeeSide(name, cfg)
			if err != nil {
				return results.Side{}, nil, err
			}
			return side.Side, side.start, nil
		},
		Panel: func(cfg config.Config) engine.Engine {
			env := newEnvironment()
			env.HearAll = true
			return proxy.New(cfg, env)
		},
	}
	if plan.Concurrency == 0 {
		plan.Concurrency = max(1, runtime.NumCPU()/mostThreads(cfg))
	}
	if plan.MoveTime == 0 {
		even := flags.budget / calibrationMoves * time.Duration(plan.Concurrency)
		plan.MoveTime = max(quickestMove, min(even.Round(time.Millisecond), slowestMove))
	}
	return plan
}

// mostThreads is the greatest number of threads that the file gives a member.
func mostThreads(cfg config.Config) int {
	most := 1
	for _, member := range cfg.Engines {
		for _, option := range member.Options {
			if threads, err := strconv.Atoi(option.Value); err == nil && strings.EqualFold(option.Name, "Threads") {
				most = max(most, threads)
			}
		}
	}
	return most
}

// showCalibration draws a bar on a terminal, and elsewhere writes a line as each stage begins.
func showCalibration(w io.Writer, budget time.Duration) (show func(spent time.Duration, stage string), finish func()) {
	if !isTerminal(w) {
		var last string
		return func(spent time.Duration, stage string) {
			if stage != last {
				last = stage
				fmt.Fprintf(w, "%3.0f%% %s\n", 100*min(1, spent.Seconds()/budget.Seconds()), stage)
			}
		}, func() {}
	}
	bar := progressbar.NewOptions64(budget.Milliseconds()+1,
		progressbar.OptionSetWriter(w),
		progressbar.OptionFullWidth(),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetElapsedTime(false),
		progressbar.OptionThrottle(100*time.Millisecond),
	)
	return func(spent time.Duration, stage string) {
		spent = min(spent, budget)
		bar.Describe(fmt.Sprintf("%s, %v left", stage, (budget - spent).Round(time.Second)))
		_ = bar.Set64(spent.Milliseconds())
	}, func() { _ = bar.Clear() }
}
