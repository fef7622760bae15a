package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/tool/match"
	"github.com/quorum/quorum/internal/tool/tune"
)

func newTuneCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tune ENGINE --params FILE --out FILE",
		Short: "Tune an engine's numeric options by SPSA",
		Long: `Tune the numeric options of ENGINE, a UCI executable or "lmr", by playing it against itself.

Each line of --params is as in OpenBench: name, int or float, value, min, max, c_end, r_end.
The same lines are printed at the end, with the tuned values.
With no limit, the clock is ` + match.DefaultClock.String() + `. The same command resumes the run.`,
		Example: `  quorum tune ./engine --params search.txt --out run.jsonl --nodes 20000 --concurrency 8 > tuned.txt`,
		Args:    cobra.ExactArgs(1),
	}
	var flags matchFlags
	var params string
	set := cmd.Flags()
	set.SortFlags = false
	set.StringVar(&params, "params", "", "tune the options that `FILE` lists")
	set.StringVar(&flags.Out, "out", "", "save the values after each pair to `FILE`, and resume from it")
	set.Func("games", fmt.Sprintf("play `N` games in all, an even number (default %d, or as the run began)", tune.DefaultGames), flags.setGames)
	addLimitFlags(set, &flags.Limits, "", "each side")
	addOptionFlag(set, &flags.A, "", "both sides")
	flags.addRuleFlags(set)
	flags.Encoding = addEncodingFlag(cmd)
	set.Lookup("seed").Usage = "shuffle the openings and pick the trial values by the number `N`"

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if params == "" || flags.Out == "" {
			return usageError{errors.New("tune needs both --params FILE and --out FILE")}
		}
		flags.A.Engine = args[0]
		settings := tune.Settings{Match: flags.settings(), Params: params}
		err := settings.Run(cmd.Context(), newEnvironment(), cmd.OutOrStdout(), cmd.ErrOrStderr())
		if errors.As(err, new(match.UsageError)) {
			return usageError{err}
		}
		return err
	}
	addPoolFlag(cmd, &flags.Pool, "play the games")
	return cmd
}
