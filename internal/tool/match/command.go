package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/progress"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/report"
	"github.com/quorum/quorum/proxy"
)

// Play plays the match, or the rest of it, and tells the user on log how it goes.
// Stdout is where the caller will print the report.
// With an error it still returns the games so far, unless there is nothing to report.
func (s Settings) Play(ctx context.Context, env proxy.Environment, stdout, log io.Writer) (_ *results.Match, err error) {
	if err := cmp.Or(s.shareLimits(), s.checkConflicts()); err != nil {
		return nil, err
	}
	env.Notify = tellOnce(log)
	var tables *syzygy.Tables
	if s.Syzygy != "" {
		if tables, err = openTables(s.Syzygy, env.Notify); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, closeTables(tables, env.Notify)) }()
		s.Adjudication.Syzygy = tables.MaxPieces()
	}
	conditions, plan, err := s.plan(ctx, env, stdout)
	if ctx.Err() != nil {
		return nil, errors.New("interrupted before the first game")
	}
	if err != nil {
		return nil, err
	}
	plan.Tables, plan.Notify = tables, env.Notify
	store, err := results.Open(conditions, s.Out, s.PGN)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()

	switch err = s.run(ctx, plan, store, log); {
	case err == nil:
	case ctx.Err() != nil && s.Out != "":
		err = errors.New("interrupted; the same command resumes the match")
	case ctx.Err() != nil:
		err = errors.New("interrupted; only a match with --out can be resumed")
	case store.Main.Pairs.Total()+store.Null.Pairs.Total() == 0:
		return nil, err
	}
	return &store.Match, err
}

// plan checks the files and tries both sides, so that every mistake shows before a game.
func (s *Settings) plan(ctx context.Context, env proxy.Environment, stdout io.Writer) (results.Conditions, Plan, error) {
	suiteName, suite, err := loadSuite(s.Openings, s.Encoding, s.Chess960)
	if err == nil && s.Odds != "" {
		suite, err = suitableForOdds(suite, s.Odds)
	}
	if err != nil {
		return results.Conditions{}, Plan{}, err
	}
	a, b, err := s.sides(ctx, env, stdout)
	if err != nil {
		return results.Conditions{}, Plan{}, err
	}
	conditions, plan := s.arrange(a, b, suiteName, suite)
	err = plan.spread(ctx, s.Pool, env.Start)
	return conditions, plan, err
}

// arrange gives the conditions and the plan for two sides that have been entered.
func (s *Settings) arrange(a, b *Side, suiteName string, suite []openings.Opening) (results.Conditions, Plan) {
	conditions := results.Conditions{
		A: a.Side, B: b.Side,
		Openings: Identify(suiteName, suite), Seed: s.Seed, Chess960: s.Chess960, Odds: s.Odds,
		Adjudication: s.Adjudication, Patience: s.Patience, SPRT: s.SPRT,
	}
	return conditions, Plan{A: a, B: b, Openings: Shuffle(suite, s.Seed), Shard: s.Shard, Concurrency: s.Concurrency}
}

// sides finds both sides, and starts them only if the outputs are safe from their files.
func (s *Settings) sides(ctx context.Context, env proxy.Environment, stdout io.Writer) (a, b *Side, err error) {
	if a, err = s.A.find(env); err != nil {
		return nil, nil, fmt.Errorf("side A: %w", err)
	}
	if b, err = s.B.find(env); err != nil {
		return nil, nil, fmt.Errorf("side B: %w", err)
	}
	use := files.Plan{
		Inputs:  slices.Concat([]string{s.Openings}, a.Executables(), a.files, b.Executables(), b.files),
		Stdout:  stdout,
		Outputs: []files.Output{{Path: s.Out, Mode: files.Resume}, {Path: s.PGN, Mode: files.AddGames}},
	}
	if err := use.Check(); err != nil {
		return nil, nil, err
	}
	if err := s.A.enter(ctx, a, s.Chess960); err != nil {
		return nil, nil, fmt.Errorf("side A: %w", err)
	}
	if err := s.B.enter(ctx, b, s.Chess960); err != nil {
		return nil, nil, fmt.Errorf("side B: %w", err)
	}
	tellApart(a, b)
	return a, b, nil
}

// tellOnce passes on what engines have to say, which each restart would say again.
func tellOnce(log io.Writer) func(message string) {
	const most = 100
	var mu sync.Mutex
	told := map[string]bool{}
	return func(message string) {
		mu.Lock()
		defer mu.Unlock()
		if !told[message] && len(told) < most {
			told[message] = true
			fmt.Fprintln(log, "quorum:", message)
		}
	}
}

// run plays the null test, if there is one, and then the match.
func (s *Settings) run(ctx context.Context, plan Plan, store *results.Store, log io.Writer) error {
	null := plan
	null.Null = true
	plan.Pairs, null.Pairs = s.pairs()

	if done := store.Main.Pairs.Total() + store.Null.Pairs.Total(); done > 0 {
		fmt.Fprintf(log, "Resuming %s after %d games.\n", s.Out, 2*done)
	}
	for entry, side := range map[*Entry]*Side{&s.A: plan.A, &s.B: plan.B} {
		if entry.Ponder && !side.Ponder {
			fmt.Fprintf(log, "Warning: %s has no option %s, so it plays without pondering.\n", side.Name, member.Ponder)
		}
	}
	if s.A.Limits.Timed() || s.B.Limits.Timed() {
		warnOfCrowding(plan, runtime.NumCPU(), log)
	} else {
		plan.OnPair = warnOfRepeats(plan, log)
	}
	if s.Null {
		if err := runWithBar(ctx, null, store, log); err != nil {
			return err
		}
	}
	return runWithBar(ctx, plan, store, log)
}

// warnOfCrowding warns if timed games will take processors from each other.
func warnOfCrowding(plan Plan, processors int, log io.Writer) {
	if plan.remote != nil {
		return
	}
	games := max(1, plan.Concurrency)
	if threads := games * (plan.A.threads + plan.B.threads); (plan.A.Ponder || plan.B.Ponder) && threads > processors {
		fmt.Fprintf(log, "Warning: with pondering both sides think at once, so %d threads will compete for %d processors.\n", threads, processors)
	} else if games > processors {
		fmt.Fprintf(log, "Warning: %d timed games at once will compete for %d processors.\n", games, processors)
	}
}

// warnOfRepeats warns at once if the plan will repeat an opening. A match with no set length
// may never get that far, so it is warned by the returned function when it does.
func warnOfRepeats(plan Plan, log io.Writer) func(results.Pair) {
	first := plan.firstRepeat()
	warn := sync.OnceFunc(func() {
		fmt.Fprintf(log, "Warning: openings repeat after %d games. With no time limit the games repeat too, "+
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

// runWithBar runs a plan, and shows its Elo so far and the time left.
func runWithBar(ctx context.Context, plan Plan, store *results.Store, log io.Writer) error {
	played, games := 0, progress.Endless
	if plan.Pairs < results.MaxPairs {
		games = 2 * plan.remaining(&store.Match)
	}
	bar := progress.NewBar(log, "games")
	defer bar.Clear()
	show := func() {
		bar.Describe(report.Brief(&store.Match, plan.Null))
		bar.Show(played, games)
	}
	show()

	onPair := plan.OnPair
	plan.OnPair = func(pair results.Pair) {
		if onPair != nil {
			bar.Clear()
			onPair(pair)
		}
		played += len(pair.Games)
		show()
	}
	return Run(ctx, plan, store)
}
