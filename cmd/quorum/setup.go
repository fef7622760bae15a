package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/spf13/cobra"
	"golang.org/x/term"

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
engines.toml. The strongest is the master. Others vote only if they are close to it, and otherwise
stand by while it plays on all the cores.

A PATH is an engine, a network for Lc0, or a folder of these. If you name engines, the committee is
made of them. A Maia network becomes a member that says what people play.

Every program directly in a given folder is started. In its subfolders, so are known engines and
programs named for their folder. On the system's PATH and in the games folder, only known engines are.`,
		Example: "  quorum init\n  quorum init ~/engines --budget 5m --out my.toml\n  quorum init ./stockfish ./lc0 maia-1500.pb.gz",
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
			if term.IsTerminal(int(os.Stdin.Fd())) {
				job.Ask = askOnTerminal
			}
			return job.Run(cmd.Context(), cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&job.Out, "out", "engines.toml", "the `FILE` to write")
	cmd.Flags().BoolVar(&job.Force, "force", false, "replace the file if it exists")
	cmd.Flags().DurationVar(&job.Budget, "budget", setup.DefaultBudget, "the most `TIME` for games, such as 10s or 5m; 0 goes by repute")
	return cmd
}

// askOnTerminal waits for a line from the user, or for the end of ctx.
func askOnTerminal(ctx context.Context, question string) (string, error) {
	fmt.Fprint(os.Stderr, question)
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n') // The end of input is an empty answer.
		answer <- line
	}()
	select {
	case line := <-answer:
		return line, nil
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}

func newCheckCommand() *cobra.Command {
	var path string
	var habits bool
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Start every member, try it, and report",
		Long: `Start each member in turn, set its options, time a move, and try it on positions, limits, stop
and ponder. Print a table of names, speeds and the time really used, then every fault and warning.
A warning is something for you to act on. The config's book is opened, and its script run on sample votes.

The exit status is 1 if a member, the book or the script has a fault, and 0 if there are only warnings.`,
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
			if habits {
				fmt.Fprint(cmd.OutOrStdout(), report.Habits())
			}
			return report.Err()
		},
	}
	addConfigFlag(cmd.Flags(), &path)
	cmd.Flags().BoolVar(&habits, "habits", false, "also list what members do wrong that needs nothing from you")
	return cmd
}
