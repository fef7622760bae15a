// Package web shows analysis in a browser: a review or a tree as a page that holds it, or a tree as a
// live board that is served while members search. docs/page.md and docs/board.md describe them to users.
//
// review.go, tree.go and totals.go turn analysis into what the page shows. board.go keeps the user's line,
// orders.go, entry.go and remove.go change it, search.go has the members keep up with it, and view.go says
// what to show of it. app.go puts the user's games (games.go) and exercises (exercises.go) beside the
// board, reviews.go reviews in the background, and turns.go shares the members. server.go guards all the routes.
package web

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/explore"
	"github.com/quorum/quorum/internal/analysis/review"
	"github.com/quorum/quorum/internal/analysis/store"
)

// Searcher grows the tree, with one of Watch and Settle at a time.
type Searcher interface {
	// Watch has every member search a position until ctx ends.
	Watch(ctx context.Context, at analysis.Position) error
	// Settle explores from a root until the budget is spent, ctx ends, or the answer is exact.
	Settle(ctx context.Context, root analysis.Position, budget time.Duration) error
	Thinker
}

// Thinker tells what members are finding.
type Thinker interface {
	Members() []string
	// Thinking returns what a member has found so far, if it is searching a position just now.
	Thinking(member string, at analysis.Position) *analysis.Search
	// Down returns why a member cannot search just now, or nil.
	Down(member string) error
}

// NewSearcher returns an explorer with its members.
func NewSearcher(explorer *explore.Explorer, members Thinker) Searcher {
	return struct {
		*explore.Explorer
		Thinker
	}{explorer, members}
}

// Setup says what a board shows.
type Setup struct {
	// Title names the tree.
	Title     string
	Explorer  *explore.Explorer
	Committee *review.Committee
	// Searcher is nil if the tree can only be browsed and added to.
	Searcher Searcher
	// Budget is the time for which a position is settled, and the root is the first. Zero is no limit.
	Budget time.Duration
}

// liveBoard is the state that all of a tree's open pages share.
type liveBoard struct {
	Setup
	store  *store.Store
	server *Server
	// background counts the work that goes on after the request that began it.
	background sync.WaitGroup
	storeFault sync.Once
	// lent, if set, reports whether the members have left the board for other work.
	lent func() bool

	mu sync.Mutex
	// end is that of the user's line, and shown is one of the paths that it passes through.
	end, shown *analysis.Path
	search     search
	reading    reading
	audit      backgroundAudit
	removals   []removal
	// unsaved counts the pasted games that have yet to join the tree.
	unsaved int
}

// newBoard returns the board as the store has it, or else at the root.
func newBoard(setup Setup, server *Server) *liveBoard {
	b := &liveBoard{Setup: setup, store: setup.Explorer.Store, server: server}
	b.search.interrupt = func() {}
	places := b.store.Places()
	b.end, b.shown = cmp.Or(places.Line, places.Root), places.Root
	if places.Line != nil {
		b.shown = b.end.UpTo(places.Ply)
	}
	if setup.Budget > 0 {
		b.search.settle(places.Root)
	} else if places.Settling != nil {
		b.search.settle(places.Settling)
	}
	return b
}

// position returns the path that is shown.
func (b *liveBoard) position() *analysis.Path {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.shown
}

// show puts a path on the board. The line is kept if it passes through there.
func (b *liveBoard) show(at *analysis.Path) {
	if same(at, b.shown) {
		return
	}
	if !same(at, b.end.UpTo(at.Ply())) {
		b.end = at
	}
	b.shown = at
	b.search.moved(at, b.Explorer.Tree.Node(at.Position()).Search != nil)
}

// save writes the board's state to the store.
func (b *liveBoard) save() {
	places := b.store.Places()
	places.Line, places.Ply, places.Settling = b.end, b.shown.Ply(), b.search.settling
	places.Root = cmp.Or(places.Settling, places.Root)
	_ = b.store.SetPlaces(places) // The next view shows the fault.
}

// same reports whether two paths have the same start and moves.
func same(a, b *analysis.Path) bool { return a == b || a.String() == b.String() }
