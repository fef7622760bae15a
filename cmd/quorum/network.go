package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
	"github.com/quorum/quorum/plugins/lmr"
	"github.com/quorum/quorum/plugins/lmr/train"
)

// teacherStartTime is how long a teacher may take to answer "uci".
const teacherStartTime = 30 * time.Second

func networkCommands() []*cobra.Command {
	return []*cobra.Command{newDatagenCommand(), newTrainCommand()}
}

func newDatagenCommand() *cobra.Command {
	var (
		settings train.GenerateConfig
		teacher  string
		options  map[string]string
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
			if err := settings.Check(); err != nil {
				return usageError{err}
			}
			settings.Path = args[0]
			settings.OpenTeacher = func(ctx context.Context) (engine.Engine, error) {
				return openTeacher(ctx, teacher, options)
			}
			return runDatagen(cmd, settings)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&teacher, "teacher", config.BuiltinPlugin, "the UCI `ENGINE` that gives the scores; lmr is the native engine")
	flags.StringToStringVar(&options, "option", nil, "set an option of the teacher, as `NAME=VALUE`")
	flags.IntVar(&settings.Positions, "positions", 10_000_000, "go on until FILE holds `N` positions")
	flags.IntVar(&settings.Depth, "depth", 1, "search `N` plies deep")
	flags.IntVar(&settings.Lines, "lines", 8, "search `N` lines; with 1 its start is labelled, with more the end of each line")
	flags.IntVar(&settings.Stride, "stride", 10, "let the built-in network play up to `N` plies between two searches")
	flags.IntVar(&settings.Workers, "workers", runtime.GOMAXPROCS(0), "play `N` games at once, each with its own teacher")
	flags.Uint64Var(&settings.Seed, "seed", 1, "seed the random moves with `N`; give each file its own")
	return cmd
}

func openTeacher(ctx context.Context, name string, options map[string]string) (engine.Engine, error) {
	teacher, err := startTeacher(ctx, name)
	if err != nil {
		return nil, err
	}
	for option, value := range options {
		if err := teacher.SetOption(ctx, option, value); err != nil {
			return nil, errors.Join(err, teacher.Close())
		}
	}
	return teacher, nil
}

func startTeacher(ctx context.Context, name string) (engine.Engine, error) {
	if name == config.BuiltinPlugin {
		return lmr.New(), nil
	}
	path, err := config.FindCommand(name, ".")
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, teacherStartTime)
	defer cancel()
	return host.StartUCI(ctx, host.Command{Path: path})
}

func runDatagen(cmd *cobra.Command, settings train.GenerateConfig) error {
	bar, held := workBar{out: cmd.ErrOrStderr(), unit: "positions"}, 0
	settings.OnProgress = func(positions int) {
		held = positions
		bar.show(positions, settings.Positions)
	}
	err := train.Generate(cmd.Context(), settings)
	bar.clear()
	if err != nil {
		return explainInterruption(err)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s holds %d positions\n", settings.Path, held)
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
  quorum train a.data b.data --out wide.nnue --width 512 --epochs 20`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := settings.Check(); err != nil {
				return usageError{err}
			}
			settings.Data = args
			return runTrain(cmd, settings)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&settings.Path, "out", "quorum.nnue", "the network `FILE` to write")
	flags.IntVar(&settings.Width, "width", 256, "give each side `N` neurons")
	flags.IntVar(&settings.Epochs, "epochs", 10, "make `N` passes over the data")
	flags.IntVar(&settings.BatchSize, "batch", 16384, "learn from `N` positions in each step")
	flags.Float64Var(&settings.Rate, "rate", 0.008, "the peak learning `RATE`")
	flags.Float64Var(&settings.OutcomeShare, "outcome", 0, "the `WEIGHT` of a game's outcome beside the teacher's score, from 0 to 1")
	flags.IntVar(&settings.Workers, "workers", runtime.GOMAXPROCS(0), "use `N` threads")
	flags.Uint64Var(&settings.Seed, "seed", 1, "seed the starting weights and the shuffle with `N`")
	return cmd
}

func runTrain(cmd *cobra.Command, settings train.FitConfig) error {
	bar := workBar{out: cmd.ErrOrStderr(), unit: "steps"}
	settings.OnStep = bar.show
	settings.OnEpoch = func(e train.Epoch) {
		bar.clear()
		_, _ = fmt.Fprintf(cmd.OutOrStdout(), "epoch %d of %d: %d positions, loss %.6f, held out %.6f\n",
			e.Number, settings.Epochs, e.Positions, e.Loss, e.HeldOutLoss)
	}
	err := train.Fit(cmd.Context(), settings)
	bar.clear()
	if err != nil {
		return explainInterruption(err)
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), "wrote", settings.Path)
	return err
}

// explainInterruption tells the user that an interruption lost nothing.
func explainInterruption(err error) error {
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted; the same command carries on from here")
	}
	return err
}

// workBar is a progress bar that shows only on a terminal. Its failures to draw are of no account.
type workBar struct {
	out  io.Writer
	unit string

	bar   *progressbar.ProgressBar
	start int // what was done before this run, and must not count towards its speed
}

func (w *workBar) show(done, total int) {
	const redraw = 200 * time.Millisecond
	if w.bar == nil {
		w.start = min(done, total-1)
		w.bar = progressbar.NewOptions(total-w.start,
			progressbar.OptionSetVisibility(isTerminal(w.out)),
			progressbar.OptionSetWriter(w.out),
			progressbar.OptionSetItsString(w.unit),
			progressbar.OptionShowIts(),
			progressbar.OptionShowCount(),
			progressbar.OptionThrottle(redraw),
			progressbar.OptionClearOnFinish())
	}
	_ = w.bar.Set(min(done, total) - w.start)
}

func (w *workBar) clear() {
	if w.bar != nil {
		_ = w.bar.Clear()
	}
}
