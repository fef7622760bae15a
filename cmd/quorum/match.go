package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/tool/match"
)

func matchCommands() []*cobra.Command {
	return []*cobra.Command{newMatchCommand(), newReportCommand(), newTuneCommand()}
}

func newMatchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "match A B",
		Short: "Play A against B, and report the difference in Elo",
		Long: `Play A against B. Each is a committee's .toml file, a UCI executable, or "lmr".

Every opening is played with both colours, and results are from A's side.
A side's own limits replace the common ones. With no limit, the clock is ` + match.DefaultClock.String() + `.
With --out, the same command resumes the match, and a higher --games extends it.`,
		Example: `  quorum match engines.toml stockfish --tc 2+0.02 --games 400 --out match.jsonl
  quorum match lmr lmr --b-option LMR=false --nodes 20000 --sprt 0,10 --concurrency 4`,
		Args: cobra.ExactArgs(2),
	}
	flags := newMatchFlags(cmd.Flags())
	flags.Encoding = addEncodingFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		flags.A.Engine, flags.B.Engine = args[0], args[1]
		played, err := flags.settings().Play(cmd.Context(), newEnvironment(), cmd.OutOrStdout(), cmd.ErrOrStderr())
		if errors.As(err, new(match.UsageError)) {
			return usageError{err}
		}
		if played == nil {
			return err
		}
		return errors.Join(err, printReport(cmd.OutOrStdout(), flags.json, played))
	}
	addPoolFlag(cmd, &flags.Pool, "play the games")
	return cmd
}
