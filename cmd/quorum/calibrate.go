package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/calibrate"
)

func newCalibrateCommand() *cobra.Command {
	var configPath string
	plan := calibrate.Plan{Environment: newEnvironment()}
	cmd := &cobra.Command{
		Use:   "calibrate --out FILE",
		Short: "Measure the members, and write the config that they deserve",
		Long: `Play the members against each other, fit their strength and score scales, measure how often
they agree, and try the policies. Write a config with the master, weights, scales and policy, and
end with a verdict from fresh games on whether the committee beats its best member,
both alone and given all of the committee's cores.

The games are kept in the folder FILE` + calibrate.FolderSuffix + `, from which the same command resumes.`,
		Example: `  quorum calibrate --out tuned.toml
  quorum calibrate --config trio.toml --budget 2h --movetime 100 --out tuned.toml`,
		RunE: func(cmd *cobra.Command, _ []string) error { return runCalibrate(cmd, plan, configPath) },
	}
	set := cmd.Flags()
	set.SortFlags = false
	addConfigFlag(set, &configPath)
	set.StringVar(&plan.Out, "out", "", "the config `FILE` to write")
	set.BoolVar(&plan.Force, "force", false, "replace that file if it exists")
	set.DurationVar(&plan.Budget, "budget", calibrate.DefaultBudget, "about how much `TIME` to take, such as 90s or 2h")
	addMillisecondsFlag(set, &plan.MoveTime, "movetime", "give each engine `MS` milliseconds a move (default: from the budget)", 1)
	addNumberFlag(set, &plan.Concurrency, "concurrency", "play `N` games at once (default: as many as have a core for each thread)", 1, maxConcurrent)
	return cmd
}

func runCalibrate(cmd *cobra.Command, plan calibrate.Plan, configPath string) (err error) {
	switch {
	case plan.Out == "":
		return usageError{errors.New("--out must name the config to write")}
	case plan.Budget < time.Second || plan.Budget > results.MaxTime:
		return usageError{fmt.Errorf("--budget is from 1s to %.0fh", results.MaxTime.Hours())}
	}
	if plan.Config, err = loadConfig(configPath); err != nil {
		return err
	}
	return plan.Run(cmd.Context(), cmd.OutOrStdout(), cmd.ErrOrStderr())
}
