// Package match referees games between two engines.
//
// [Settings] are the command "quorum match", and a [Duel] is a short match for other commands.
// Both end in [Run], which hands pairs of games to tables that play at the same time. A table has
// a seat for each side, which keeps its player running. A game asks the seats for moves, and
// applies the rules, the clocks and adjudication. [SelfPlay] lends its tables to the tuner.
package match

import (
	"bytes"
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/chess/pgn"
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/internal/results"
)

// Plan says what to play. The rules come with the store.
type Plan struct {
	A, B *Side
	// Openings are used in order, one for each pair, and then again from the first.
	Openings []openings.Opening
	// Tables, if set, end the games that they decide.
	Tables *syzygy.Tables
	// Pairs is the length of the whole match, over all shards.
	Pairs int
	Shard Shard
	// Null plays B against itself, for the store's null tally.
	Null bool
	// Concurrency is the number of games at once.
	Concurrency int
	// Notify, if set, tells the user of a dropped link. Any goroutine may call it.
	Notify func(message string)
	// OnPair, if set, is called after each pair is stored. It may read the store.
	OnPair func(results.Pair)
	// Enough, if set, is asked before each pair. Once it says so, the pairs in progress are the last.
	Enough func() bool
}

// Shard is one of Count disjoint parts of a match, numbered from 1. The zero value is all of it.
type Shard struct {
	Number, Count int
}

func (s Shard) holds(pair int) bool {
	return s.Count == 0 || (pair-1)%s.Count == s.Number-1
}

// remaining counts the pairs that Run has yet to play, unless a sequential test ends first.
func (p Plan) remaining(match *results.Match) int {
	var count int
	for pair := p.after(0, match); pair != noPair; pair = p.after(pair, match) {
		count++
	}
	return count
}

const noPair = -1

// after finds the first pair after this one that is still to be played.
func (p Plan) after(pair int, match *results.Match) int {
	for pair++; pair <= p.Pairs; pair++ {
		if p.Shard.holds(pair) && !match.Tally(p.Null).Has(pair) {
			return pair
		}
	}
	return noPair
}

var errDecided = errors.New("the sequential test is decided")

// Run plays the pairs that the store lacks, until the plan is done, the sequential test is
// decided or ctx ends. Pairs in progress at that moment are dropped.
func Run(ctx context.Context, plan Plan, store *results.Store) error {
	r := &runner{plan: plan, store: store}
	tables, ctx := errgroup.WithContext(ctx)
	for range max(1, plan.Concurrency) {
		tables.Go(func() error { return r.runTable(ctx) })
	}
	if err := tables.Wait(); !errors.Is(err, errDecided) {
		return err
	}
	return nil
}

type runner struct {
	plan Plan

	mu     sync.Mutex // guards the store's tallies and files, and latest
	store  *results.Store
	latest int
}

func (r *runner) runTable(ctx context.Context) error {
	a := r.plan.A
	if r.plan.Null {
		a = r.plan.B
	}
	t := newTable(r.plan, &r.store.Conditions, a, r.plan.B)
	defer t.Close()

	for number := r.next(); number != noPair; number = r.next() {
		if err := r.playPair(ctx, t, number); err != nil {
			return err
		}
	}
	return nil
}

func (r *runner) playPair(ctx context.Context, t *Table, number int) error {
	pair, games, err := t.play(ctx, number)
	if err != nil {
		return err
	}
	pair.Null = r.plan.Null
	var text bytes.Buffer
	if r.store.KeepsPGN() && !pair.Null {
		for i, g := range games {
			if err := pgn.Write(&text, g.pgn(results.Round(number, i))); err != nil {
				return err
			}
		}
	}
	return r.record(ctx, pair, text.Bytes())
}

func (r *runner) next() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.latest == noPair || r.decided() || r.plan.Enough != nil && r.plan.Enough() {
		return noPair
	}
	r.latest = r.plan.after(r.latest, &r.store.Match)
	return r.latest
}

func (r *runner) record(ctx context.Context, pair results.Pair, games []byte) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	// The signal that ended ctx may have killed an engine first, which is no fault of its own.
	if err := ctx.Err(); err != nil {
		return err
	}
	// A pair that ends just after the test is decided must not reopen it.
	if r.decided() {
		return errDecided
	}
	if err := r.store.Record(pair, games); err != nil {
		return err
	}
	if r.plan.OnPair != nil {
		r.plan.OnPair(pair)
	}
	if r.decided() {
		return errDecided
	}
	return nil
}

func (r *runner) decided() bool {
	return !r.plan.Null && r.store.Decided()
}
