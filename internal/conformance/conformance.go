// Package conformance is the engine contract as a list of clauses that can be tried.
//
// Go tests run all of them through package enginetest, and "quorum check" runs the core.
// No clause measures speed or strength.
package conformance

import (
	"context"
	"slices"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

// Subject is an engine to try.
type Subject struct {
	Engine engine.Engine
	// Patience is how long a call that is due to return may take.
	Patience time.Duration
	// OtherGame says that it does not play chess. It is then asked only about its start, and any move is legal.
	OtherGame bool
}

// Rank says what a breach of a clause means for a committee.
type Rank uint8

// The ranks. Vital and Tolerated clauses are the core.
const (
	// Vital is a clause whose breach costs a member its vote.
	Vital Rank = iota
	// Tolerated is a clause whose breach the committee works around.
	Tolerated
	// Shielded is a clause that the host or the committee keeps on a member's behalf.
	Shielded
)

// Clause is one promise of the contract.
type Clause struct {
	Name string
	Rank Rank

	needsChess bool
	check      func(*exam) error
}

// Clauses lists every clause, the core first.
func Clauses() []Clause {
	const brief = 20 * time.Millisecond
	clock := new(brief * 10)
	return []Clause{
		{Name: "positions", Rank: Vital, needsChess: true, check: checkPositions},
		{Name: "stop", Rank: Vital, check: checkStop},
		{Name: "one result", Rank: Vital, needsChess: true, check: checkOneResult},

		{Name: "early stop", Rank: Tolerated, check: checkEarlyStop},
		{Name: "depth", Rank: Tolerated, check: endsAt(engine.Limits{Depth: new(2)})},
		{Name: "nodes", Rank: Tolerated, check: endsAt(engine.Limits{Nodes: new(int64(100))})},
		{Name: "clock", Rank: Tolerated, needsChess: true, check: endsAt(engine.Limits{WhiteTime: clock, BlackTime: clock})},
		{Name: "searchmoves", Rank: Tolerated, needsChess: true, check: checkSearchMoves},
		{Name: "ponder", Rank: Tolerated, check: checkPonder},
		{Name: "reports", Rank: Tolerated, needsChess: true, check: checkReports},

		{Name: "movetime", Rank: Shielded, check: endsAt(engine.Limits{MoveTime: new(brief)})},
		{Name: "mate", Rank: Shielded, needsChess: true, check: checkMate},
		{Name: "first limit", Rank: Shielded, check: endsAt(engine.Limits{MoveTime: new(brief), Depth: new(99)})},
		{Name: "zero limits", Rank: Shielded, check: checkZeroLimits},
		{Name: "no legal move", Rank: Shielded, needsChess: true, check: checkNoLegalMove},
		{Name: "identity", Rank: Shielded, check: checkIdentity},
		{Name: "options", Rank: Shielded, check: checkOptions},
		{Name: "close", Rank: Shielded, check: checkClose},
	}
}

// Core lists the clauses that matter to a committee.
func Core() []Clause {
	return slices.DeleteFunc(Clauses(), func(c Clause) bool { return c.Rank == Shielded })
}

// Check says how a subject that is ready breaks the clause. It returns even if the
// engine hangs. After a breach the engine may still be busy, and is only fit to be closed.
func (c Clause) Check(ctx context.Context, subject Subject) error {
	if c.needsChess && subject.OtherGame {
		return nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	x := &exam{Subject: subject, ctx: ctx}
	if err := c.check(x); err != nil {
		return err
	}
	return x.strayReport()
}

// Prepare begins a new game and gets the engine ready, and returns even if that hangs.
func (s Subject) Prepare(ctx context.Context) error {
	if err := s.call("NewGame", func() error { return s.Engine.NewGame(ctx) }); err != nil {
		return err
	}
	return s.call("Ready", func() error { return s.Engine.Ready(ctx) })
}

// Close closes the engine, and returns even if that hangs.
func (s Subject) Close() error {
	return s.call("Close", s.Engine.Close)
}
