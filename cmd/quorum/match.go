package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/match"
)

func matchCommands() []*cobra.Command {
	return []*cobra.Command{newMatchCommand(), newReportCommand()}
}

func newMatchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "match A B",
		Short: "Play A against B, and report the difference in Elo",
		Long: `Play A against B. Each is a committee's .toml file, a UCI executable, or "lmr".

Every opening is played with both colours, and results are from A's side.
A side's own limits replace the common ones. With no limit, the clock is ` + defaultClock.String() + `.
With --out, the same command resumes the match, and a higher --games extends it.`,
		Example: `  quorum match engines.toml stockfish --tc 2+0.02 --games 400 --out match.jsonl
  quorum match lmr lmr --b-option LMR=false --nodes 20000 --sprt 0,10 --concurrency 4`,
		Args: cobra.ExactArgs(2),
	}
	flags := newMatchFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := flags.resolve(); err != nil {
			return usageError{err}
		}
		return runMatch(cmd, flags, args[0], args[1])
	}
	return cmd
}

func runMatch(cmd *cobra.Command, flags *matchFlags, a, b string) (err error) {
	ctx := cmd.Context()
	conditions, plan, err := planMatch(ctx, flags, a, b)
	if err != nil {
		return err
	}
	store, err := results.Open(conditions, flags.out, flags.pgn)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()

	err = playMatch(cmd, flags, plan, store)
	switch {
	case err != nil && ctx.Err() != nil && flags.out != "":
		err = errors.New("interrupted; the same command resumes the match")
	case err != nil && ctx.Err() != nil:
		err = errors.New("interrupted; only a match with --out can be resumed")
	case err != nil && store.Main.Pairs.Total()+store.Null.Pairs.Total() == 0:
		return err
	}
	return errors.Join(err, printReport(cmd.OutOrStdout(), flags.json, &store.Match))
}

// planMatch reads the openings and tries both sides, so that every mistake shows before a game.
func planMatch(ctx context.Context, flags *matchFlags, aArg, bArg string) (results.Conditions, match.Plan, error) {
	suiteName, suite, err := loadSuite(flags)
	if err != nil {
		return results.Conditions{}, match.Plan{}, err
	}
	a, b, err := openSides(ctx, flags, aArg, bArg)
	if err != nil {
		return results.Conditions{}, match.Plan{}, err
	}
	conditions := results.Conditions{
		A: a.Side, B: b.Side,
		Openings: match.Identify(suiteName, suite), Seed: flags.seed, Chess960: flags.chess960,
		Adjudication: flags.adjudication, Patience: flags.patience, SPRT: flags.sprt,
	}
	plan := match.Plan{
		A: a.start, B: b.start,
		Openings: match.Shuffle(suite, flags.seed), Shard: flags.shard, Concurrency: flags.concurrency,
	}
	return conditions, plan, nil
}

func loadSuite(flags *matchFlags) (name string, suite []openings.Opening, err error) {
	switch {
	case flags.openings != "":
		suite, err = openings.Load(flags.openings)
		if !flags.chess960 && slices.ContainsFunc(suite, func(o openings.Opening) bool { return o.Chess960 }) {
			err = usageError{fmt.Errorf("%s holds Chess960 positions, which need --chess960", flags.openings)}
		}
		return filepath.Base(flags.openings), suite, err
	case flags.chess960:
		return "Chess960 starts", openings.Chess960(), nil
	default:
		return "built-in", openings.Builtin(), nil
	}
}

func playMatch(cmd *cobra.Command, flags *matchFlags, plan match.Plan, store *results.Store) error {
	null := plan
	null.Null = true
	plan.Pairs, null.Pairs = flags.pairs()

	if done := store.Main.Pairs.Total() + store.Null.Pairs.Total(); done > 0 {
		cmd.PrintErrf("Resuming %s after %d games.\n", flags.out, 2*done)
	}
	timed := flags.a.limits.Timed() || flags.b.limits.Timed()
	if timed && flags.concurrency > runtime.NumCPU() {
		cmd.PrintErrf("Warning: %d timed games at once will compete for %d processors.\n", flags.concurrency, runtime.NumCPU())
	}
	if !timed {
		plan.OnPair = warnOfRepeats(cmd, plan)
	}
	if flags.null {
		if err := runWithProgress(cmd.Context(), cmd.ErrOrStderr(), null, store); err != nil {
			return err
		}
	}
	return runWithProgress(cmd.Context(), cmd.ErrOrStderr(), plan, store)
}

// warnOfRepeats warns at once if the plan will repeat an opening. A match with no set length
// may never get that far, so it is warned by the returned function when it does.
func warnOfRepeats(cmd *cobra.Command, plan match.Plan) func(results.Pair) {
	first := plan.FirstRepeat()
	warn := sync.OnceFunc(func() {
		cmd.PrintErrf("Warning: openings repeat after %d games. With no time limit the games repeat too, "+
			"and the interval is too narrow. Use more --openings.\n", 2*(first-1))
	})
	if first <= plan.Pairs && plan.Pairs < results.MaxPairs {
		warn()
	}
	return func(pair results.Pair) {
		if pair.Number >= first {
			warn()
		}
	}
}
