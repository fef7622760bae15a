// Package match referees games between two engines.
//
// [Settings] are the command "quorum match", and a [Duel] is a short match for other commands.
// Both end in [Run], which hands pairs of games to tables that play at the same time. A table has
// a seat for each side, which keeps its player running. A game asks the seats for moves, and
// applies the rules, the clocks and adjudication. [SelfPlay] plays the tuner's [Schedule] in the same way.
//
// On a pool the tables are the workers' (worker.go). remote.go hands them the pairs, and replay.go checks what comes back.
package match

import (
	"context"
	"errors"
	"sync"

	"github.com/quorum/quorum/internal/chess/openings"
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/internal/member"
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

	conditions *results.Conditions
	keepsPGN   bool
	// remote, if set, plays the pairs in place of this machine.
	remote *remote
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
	plan.conditions, plan.keepsPGN = &store.Conditions, store.KeepsPGN() && !plan.Null
	if plan.Null {
		plan.A = plan.B
	}
	if on := plan.remote; plan.Null && on != nil {
		plan.remote = &remote{pool: on.pool, a: on.b, b: on.b}
	}
	if err := plan.play(ctx, newRunner(plan, store)); !errors.Is(err, errDecided) {
		return err
	}
	return nil
}

// runner is the schedule of a match.
type runner struct {
	plan Plan

	mu     sync.Mutex // guards the store's tallies and files, and the rest
	store  *results.Store
	latest int
	// given lists the pairs of a sequential test that are not in the store yet, and early has those of them that
	// are played. The test takes them in the order in which they were given out, as short games end first and would bias it.
	given []int
	early map[int]finishedPair
}

type finishedPair struct {
	results.Pair
	pgn []byte
}

func newRunner(plan Plan, store *results.Store) *runner {
	return &runner{plan: plan, store: store, early: map[int]finishedPair{}}
}

func (r *runner) Next() (int, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.latest == noPair || r.decided() || r.plan.Enough != nil && r.plan.Enough() {
		return noPair, false
	}
	if r.latest = r.plan.after(r.latest, &r.store.Match); r.latest != noPair && r.sequential() {
		r.given = append(r.given, r.latest)
	}
	return r.latest, r.latest != noPair
}

func (*runner) Options(int) (a, b member.Settings) { return nil, nil }

func (r *runner) Record(ctx context.Context, pair results.Pair, pgn []byte) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	// The signal that ended ctx may have killed an engine first, which is no fault of its own.
	if err := ctx.Err(); err != nil {
		return err
	}
	if pair.Null = r.plan.Null; !r.sequential() {
		return r.save(finishedPair{pair, pgn})
	}
	r.early[pair.Number] = finishedPair{pair, pgn}
	// A pair that ends just after the test is decided must not reopen it.
	for !r.decided() {
		if len(r.given) == 0 {
			return nil
		}
		due, played := r.early[r.given[0]]
		if !played {
			return nil
		}
		delete(r.early, due.Number)
		r.given = r.given[1:]
		if err := r.save(due); err != nil {
			return err
		}
	}
	return errDecided
}

func (r *runner) save(finished finishedPair) error {
	err := r.store.Record(finished.Pair, finished.pgn)
	if err == nil && r.plan.OnPair != nil {
		r.plan.OnPair(finished.Pair)
	}
	return err
}

func (r *runner) sequential() bool {
	return !r.plan.Null && r.store.Conditions.SPRT != nil
}

func (r *runner) decided() bool {
	return r.sequential() && r.store.Decided()
}
