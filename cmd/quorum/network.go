package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/progress"
	"github.com/quorum/quorum/internal/tool/datagen"
	"github.com/quorum/quorum/plugins/lmr/train"
)

func networkCommands() []*cobra.Command {
	return []*cobra.Command{newDatagenCommand(), newTrainCommand()}
}

func newDatagenCommand() *cobra.Command {
	var (
		settings train.GenerateConfig
		teacher  datagen.Teacher
		bulk     string
	)
	cmd := &cobra.Command{
		Use:   "datagen FILE",
		Short: "Label positions for training the native engine's network",
		Long: `Play varied games and add their quiet positions to FILE, each with a teacher's
score, until FILE holds enough. After an interruption, the same command carries on.`,
		Example: `  quorum datagen labels.data --teacher stockfish --positions 50000000
  quorum datagen self.data --teacher lmr --depth 8 --lines 1 --stride 0`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := errors.Join(settings.Check(), teacher.Check()); err != nil {
				return usageError{err}
			}
			if bulk != "" {
				teacher.Command, teacher.Bulk = bulk, true
			}
			settings.Path = args[0]
			return runDatagen(cmd, teacher, settings)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&teacher.Command, "teacher", config.BuiltinPlugin, "the UCI `ENGINE` that gives the scores; lmr is the native engine")
	flags.StringVar(&bulk, "bulk-teacher", "", "get the scores from a `PROGRAM` that speaks the bulk protocol, which is far faster")
	flags.StringArrayVar(&teacher.Options, "option", nil, "set an option of the teacher, as `NAME=VALUE`")
	flags.IntVar(&settings.Positions, "positions", 10_000_000, "go on until FILE holds `N` positions")
	flags.IntVar(&settings.Depth, "depth", 1, "search `N` plies deep")
	flags.IntVar(&settings.Lines, "lines", 8, "search `N` lines; with 1 its start is labelled, with more the end of each line")
	flags.IntVar(&settings.Stride, "stride", 10, "let the built-in network play up to `N` plies between two searches")
	flags.IntVar(&settings.Workers, "workers", runtime.GOMAXPROCS(0), "play `N` games at once, each with its own teacher")
	flags.Uint64Var(&settings.Seed, "seed", 1, "seed the random moves with `N`; give each file its own")
	for _, searchOnly := range []string{"teacher", "option", "depth", "lines", "stride"} {
		cmd.MarkFlagsMutuallyExclusive("bulk-teacher", searchOnly)
	}
	return cmd
}

func runDatagen(cmd *cobra.Command, teacher datagen.Teacher, settings train.GenerateConfig) error {
	plan := files.Plan{Stdout: cmd.OutOrStdout(), Outputs: []files.Output{{Path: settings.Path, Mode: files.Resume}}}
	if err := plan.Check(); err != nil {
		return err
	}
	bar, held := progress.NewBar(cmd.ErrOrStderr(), "positions"), 0
	settings.OnProgress = func(positions int) {
		held = positions
		bar.Show(positions, settings.Positions)
	}
	teacher.Notify = func(message string) { cmd.PrintErrln("quorum:", message) }
	err := datagen.Run(cmd.Context(), teacher, settings)
	bar.Clear()
	if err != nil {
		return explainInterruption(err)
	}
	_, err = fmt.Fprintf(plan.Printer(), "%s holds %d positions\n", settings.Path, held)
	return err
}

func newTrainCommand() *cobra.Command {
	var settings train.FitConfig
	cmd := &cobra.Command{
		Use:   "train DATA...",
		Short: "Train a network for the native engine",
		Long: `Learn a network from the files that datagen wrote. The native engine loads it through
its EvalFile option. After an interruption, the same command carries on from a checkpoint.`,
		Example: `  quorum train labels.data --out mine.nnue
  quorum train a.data b.data --out wide.nnue --from builtin --width 512 --king-buckets 8 --rate 0.003`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if settings.From != "" && !cmd.Flags().Changed("width") {
				settings.Width = 0
			}
			if err := settings.Check(); err != nil {
				return usageError{err}
			}
			settings.Data = args
			return runTrain(cmd, settings)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&settings.Path, "out", "quorum.nnue", "the network `FILE` to write")
	flags.BoolVar(&settings.Force, "force", false, "replace that file if it exists")
	flags.StringVar(&settings.From, "from", "", "continue from this `NETWORK`; "+train.BuiltIn+" is the native engine's own")
	flags.IntVar(&settings.Width, "width", train.DefaultWidth, "give each side `N` neurons; with --from, that network's unless given")
	flags.IntVar(&settings.KingBuckets, "king-buckets", 0, "let the king's square pick among `N` sets of weights, up to 8 (default 1, or as in --from)")
	flags.IntVar(&settings.Epochs, "epochs", 10, "make `N` passes over the data")
	flags.IntVar(&settings.BatchSize, "batch", 16384, "learn from `N` positions in each step")
	flags.Float64Var(&settings.Rate, "rate", 0.008, "the peak learning `RATE`")
	flags.Float64Var(&settings.OutcomeShare, "outcome", 0, "the `WEIGHT` of a game's outcome beside the teacher's score, from 0 to 1")
	flags.IntVar(&settings.Workers, "workers", runtime.GOMAXPROCS(0), "use `N` threads")
	flags.Uint64Var(&settings.Seed, "seed", 1, "seed the starting weights and the shuffle with `N`")
	return cmd
}

func runTrain(cmd *cobra.Command, settings train.FitConfig) error {
	plan := files.Plan{Inputs: settings.Data, Stdout: cmd.OutOrStdout(), Outputs: []files.Output{{Path: settings.Path, Mode: files.Resume}}}
	if err := plan.Check(); err != nil {
		return err
	}
	bar := progress.NewBar(cmd.ErrOrStderr(), "steps")
	settings.OnStep = bar.Show
	settings.OnStart = func(loss float64) {
		_, _ = fmt.Fprintf(plan.Printer(), "from %s: held out %.6f\n", settings.From, loss)
	}
	settings.OnEpoch = func(e train.Epoch) {
		bar.Clear()
		_, _ = fmt.Fprintf(plan.Printer(), "epoch %d of %d: %d positions, loss %.6f, held out %.6f\n",
			e.Number, settings.Epochs, e.Positions, e.Loss, e.HeldOutLoss)
	}
	err := train.Fit(cmd.Context(), settings)
	bar.Clear()
	if err != nil {
		return explainInterruption(err)
	}
	_, err = fmt.Fprintln(plan.Printer(), "wrote", settings.Path)
	return err
}

// explainInterruption tells the user that an interruption lost nothing.
func explainInterruption(err error) error {
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted; the same command carries on from here")
	}
	return err
}
