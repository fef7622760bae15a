package main

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/setup"
)

func setupCommands() []*cobra.Command {
	return []*cobra.Command{newInitCommand(), newCheckCommand(), newCalibrateCommand()}
}

func thisMachine(cmd *cobra.Command) setup.Machine {
	return setup.Machine{Start: newEnvironment().Start, Cores: runtime.NumCPU(), Progress: cmd.ErrOrStderr()}
}

func newInitCommand() *cobra.Command {
	var job setup.Init
	cmd := &cobra.Command{
		Use:   "init [PATH...]",
		Short: "Find and measure installed engines, and write an engines.toml",
		Long: `Find installed UCI engines, try each, measure them in quick games, and write a commented
engines.toml. The strongest is the master. Others vote only if they are shown to be close to it,
and otherwise stand by while it plays on all the cores.

A PATH is an engine, or a folder of engines: every program directly in such a folder is started.
In its subfolders, on the system's PATH and in the games folder, only programs with the name of
a known engine are.`,
		Example: "  quorum init\n  quorum init ~/engines --budget 5m --out my.toml",
		Args:    cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, paths []string) error {
			switch {
			case job.Out == "":
				return usageError{errors.New("--out must name the config to write")}
			case job.Budget < 0 || job.Budget > results.MaxTime:
				return usageError{fmt.Errorf("--budget is from 0 to %.0fh", results.MaxTime.Hours())}
			}
			job.Machine, job.Referee = thisMachine(cmd), setup.MatchReferee(newEnvironment())
			job.Paths, job.System, job.Default = paths, setup.SystemFolders(), quorum.DefaultConfig()
			return job.Run(cmd.Context(), cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&job.Out, "out", "engines.toml", "the `FILE` to write")
	cmd.Flags().BoolVar(&job.Force, "force", false, "replace the file if it exists")
	cmd.Flags().DurationVar(&job.Budget, "budget", setup.DefaultBudget, "the most `TIME` for games, such as 10s or 5m; 0 goes by repute")
	return cmd
}

func newCheckCommand() *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Start every member, try it, and report",
		Long: `Start each member in turn, set its options, time a move, and try it on positions, limits, stop
and ponder. Print a table of names, speeds and the time really used, then every fault and warning.
A script that the config names is run on sample votes.

The exit status is 1 if a member or the script has a fault, and 0 if there are only warnings.`,
		Example: "  quorum check\n  quorum check --config my.toml",
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := loadConfig(path)
			if err != nil {
				return err
			}
			report, err := setup.Check(cmd.Context(), thisMachine(cmd), cfg)
			if err != nil {
				return err
			}
			fmt.Fprint(cmd.OutOrStdout(), report.String())
			return report.Err()
		},
	}
	addConfigFlag(cmd.Flags(), &path)
	return cmd
}
