package main

import (
	"context"
	"io"
	"os"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/match"
	"github.com/quorum/quorum/internal/tool/report"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// runWithProgress runs a plan and, on a terminal only, shows its Elo so far and the time left.
// A bar that cannot be drawn is no reason to end a match, so its errors are dropped.
func runWithProgress(ctx context.Context, w io.Writer, plan match.Plan, store *results.Store) error {
	if !isTerminal(w) {
		return match.Run(ctx, plan, store)
	}
	games := -1 // a spinner, for a sequential test with no set length
	if plan.Pairs < results.MaxPairs {
		games = 2 * plan.Remaining(&store.Match)
	}
	if games == 0 {
		return nil
	}
	bar := progressbar.NewOptions(games,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetDescription(report.Brief(&store.Match, plan.Null)),
		progressbar.OptionFullWidth(),
		progressbar.OptionShowCount(),
		progressbar.OptionSetPredictTime(true),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionClearOnFinish(),
	)
	defer func() { _ = bar.Clear() }()

	onPair := plan.OnPair
	plan.OnPair = func(pair results.Pair) {
		if onPair != nil {
			_ = bar.Clear()
			onPair(pair)
		}
		bar.Describe(report.Brief(&store.Match, plan.Null))
		_ = bar.Add(len(pair.Games))
	}
	return match.Run(ctx, plan, store)
}
