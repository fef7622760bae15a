package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/progress"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/calibrate"
)

type calibrateFlags struct {
	calibrate.Plan
	config, out string
	force       bool
}

func newCalibrateCommand() *cobra.Command {
	var flags calibrateFlags
	cmd := &cobra.Command{
		Use:   "calibrate --out FILE",
		Short: "Measure the members, and write the config that they deserve",
		Long: `Play the members against each other, fit their strength and score scales, measure how often
they agree, and try the policies. Write a config with the master, weights, scales and policy, and
end with a verdict from fresh games on whether the committee beats its best member.

The games are kept in the folder FILE` + calibrate.FolderSuffix + `, from which the same command resumes.`,
		Example: `  quorum calibrate --out tuned.toml
  quorum calibrate --config trio.toml --budget 2h --movetime 100 --out tuned.toml`,
		RunE: func(cmd *cobra.Command, _ []string) error { return runCalibrate(cmd, flags) },
	}
	set := cmd.Flags()
	set.SortFlags = false
	addConfigFlag(set, &flags.config)
	set.StringVar(&flags.out, "out", "", "the config `FILE` to write")
	set.BoolVar(&flags.force, "force", false, "replace that file if it exists")
	set.DurationVar(&flags.Budget, "budget", calibrate.DefaultBudget, "about how much `TIME` to take, such as 90s or 2h")
	addMillisecondsFlag(set, &flags.MoveTime, "movetime", "give each engine `MS` milliseconds a move (default: from the budget)", 1)
	addNumberFlag(set, &flags.Concurrency, "concurrency", "play `N` games at once (default: as many as have a core for each thread)", 1, maxConcurrent)
	return cmd
}

func runCalibrate(cmd *cobra.Command, flags calibrateFlags) error {
	switch {
	case flags.out == "":
		return usageError{errors.New("--out must name the config to write")}
	case flags.Budget < time.Second || flags.Budget > results.MaxTime:
		return usageError{fmt.Errorf("--budget is from 1s to %.0fh", results.MaxTime.Hours())}
	}
	cfg, err := loadConfig(flags.config)
	if err != nil {
		return err
	}
	folder, err := calibrate.OpenFolder(flags.out + calibrate.FolderSuffix)
	if err != nil {
		return err
	}
	if !flags.force && !folder.Owns(flags.out) {
		return errExists(flags.out)
	}

	plan, bar := flags.Plan, progress.NewBudget(cmd.ErrOrStderr(), flags.Budget)
	plan.Config, plan.Environment, plan.OnProgress = cfg, newEnvironment(), bar.Show
	findings, err := calibrate.Run(cmd.Context(), plan, folder)
	bar.Clear()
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
