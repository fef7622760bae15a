package match

import (
	"cmp"
	"context"
	"errors"

	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/results"
)

// Duel is a match that another command plays for its own ends.
type Duel struct {
	// A and B come from [CommitteeSide] or [MemberSide], and have their Limits set.
	A, B *Side
	// Openings are played in order. The default is the built-in suite, shuffled.
	Openings []openings.Opening
	// Adjudication, if set, replaces the default.
	Adjudication *results.Adjudication
	// Pairs is the most pairs to play. Zero leaves the end to Enough.
	Pairs int
	// Concurrency is the number of games at once. Zero means one.
	Concurrency int
	// Enough, if set, is asked before each pair, one call at a time, with the games so far.
	// Once it says so, the pairs in progress are the last.
	Enough func(*results.Tally) bool
	// Out and PGN, if set, are files that keep the results and the games, and resume the duel.
	Out, PGN string
}

// Conditions are those that the duel's files record.
func (d Duel) Conditions() results.Conditions {
	return results.Conditions{
		A: d.A.Side, B: d.B.Side, Openings: Identify("built-in", d.suite()),
		Adjudication: *cmp.Or(d.Adjudication, &DefaultAdjudication), Patience: DefaultPatience,
	}
}

func (d Duel) suite() []openings.Opening {
	if d.Openings == nil {
		return Shuffle(openings.Builtin(), 1)
	}
	return d.Openings
}

// Play returns the games from A's side. With an error, such as the end of ctx, it returns those so far.
func (d Duel) Play(ctx context.Context) (results.Tally, error) {
	d.Openings = d.suite()
	store, err := results.Open(d.Conditions(), d.Out, d.PGN)
	if err != nil {
		return results.Tally{}, err
	}
	plan := Plan{A: d.A, B: d.B, Openings: d.Openings, Pairs: cmp.Or(d.Pairs, results.MaxPairs), Concurrency: d.Concurrency}
	if d.Enough != nil {
		plan.Enough = func() bool { return d.Enough(&store.Main) }
	}
	err = Run(ctx, plan, store)
	return store.Main, errors.Join(err, store.Close())
}
