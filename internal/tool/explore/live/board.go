// Package live shows a tree in a browser: as a board that is served while members search, or as a page
// that holds the tree. docs/board.md describes both to users.
//
// board.go keeps the user's line, orders.go and entry.go change it, and search.go has the members keep
// up with it. view.go and vote.go say what to show, server.go guards it all, and export.go is the page.
package live

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/policy"
	"github.com/quorum/quorum/internal/tool/explore/tree"
)

// keptNotices is how many of the latest messages the page shows.
const keptNotices = 5

// Searcher grows the tree, with one of Watch and Settle at a time.
type Searcher interface {
	// Watch has every member search a position until ctx ends.
	Watch(ctx context.Context, at *tree.Path) error
	// Settle explores from a root until the budget is spent, ctx ends, or the answer is exact.
	Settle(ctx context.Context, root *tree.Path, budget time.Duration) error
	// Thoughts lists the members that take part, with what each has found so far in its search of a position.
	// The line of one that searches something else has no moves.
	Thoughts(at *tree.Path) []tree.Opinion
}

// Setup says what a board shows.
type Setup struct {
	// Title names the tree.
	Title string
	Tree  *tree.Tree
	// Config says how the members vote.
	Config config.Config
	// Budget is the time for which a position is settled. Zero is no limit.
	Budget time.Duration
	// Say prints a message in the terminal. Any goroutine calls it.
	Say func(message string)
}

// Board is the state that all of a tree's open pages share.
type Board struct {
	setup    Setup
	policies *policy.Set

	mu sync.Mutex
	// end is that of the user's line, and shown is one of the paths that it passes through.
	end, shown *tree.Path
	search     search
	reading    reading
	// fault is the tree's, after which nothing is searched or saved.
	fault error

	noticing sync.Mutex
	notices  []string
}

// New returns a board as the tree's header has it, or else at the root.
func New(setup Setup, root *tree.Path) (*Board, error) {
	b := &Board{setup: setup, policies: policy.Load(setup.Config), end: root, shown: root}
	b.search.interrupt = func() {}
	var header tree.Header
	if err := setup.Tree.Do(func() { header = setup.Tree.Header() }); err != nil || header.Shown.FEN == "" {
		return b, err
	}
	var err error
	if b.end, err = (tree.Place{FEN: header.Shown.FEN, Moves: slices.Concat(header.Shown.Moves, header.Board.Ahead)}).Path(); err != nil {
		return nil, err
	}
	b.shown = upTo(b.end, len(header.Shown.Moves))
	if header.Board.Settling.FEN != "" {
		settling, err := header.Board.Settling.Path()
		b.search.settle(settling)
		return b, err
	}
	return b, nil
}

// SettleFirst has the members begin by settling a position, whether or not a page is open.
func (b *Board) SettleFirst(root *tree.Path) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.search.settle(root)
}

// Notify shows a message in the terminal and on the page.
func (b *Board) Notify(message string) {
	b.noticing.Lock()
	defer b.noticing.Unlock()
	if !slices.Contains(b.notices, message) {
		b.setup.Say(message)
		b.notices = append(b.notices[max(len(b.notices)+1-keptNotices, 0):], message)
	}
}

func (b *Board) warnings() []string {
	b.noticing.Lock()
	defer b.noticing.Unlock()
	if b.fault != nil {
		return append([]string{"Nothing more is searched or saved: " + b.fault.Error()}, b.notices...)
	}
	return slices.Clone(b.notices)
}

// show puts a path on the board. The line is kept if it passes through there.
func (b *Board) show(at *tree.Path) {
	if same(at, b.shown) {
		return
	}
	if !same(at, upTo(b.end, at.Ply())) {
		b.end = at
	}
	b.backUp()
	b.shown = at
	b.use(func(t *tree.Tree) { b.search.moved(at, t.Node(at).Searched()) })
}

// backUp lets what has been found about the position shown count in those before it.
func (b *Board) backUp() {
	b.use(func(t *tree.Tree) {
		for at := b.shown; at.Parent() != nil && t.Node(at).Searched(); at = at.Parent() {
			t.BackUp(at.Parent())
			t.MarkChecked(at.Parent(), at.Parent())
		}
	})
}

// save writes the board's state to the tree's file.
func (b *Board) save() {
	b.use(func(t *tree.Tree) {
		header := t.EditHeader()
		header.Shown, header.Board.Ahead, header.Board.Settling = b.shown.Place(), b.end.Place().Moves[b.shown.Ply():], tree.Place{}
		if root := b.search.settling; root != nil {
			header.Root, header.Board.Settling = root.Place(), root.Place()
		}
	})
	b.note(b.setup.Tree.Save())
}

// use runs work with the tree to itself.
func (b *Board) use(work func(t *tree.Tree)) {
	b.note(b.setup.Tree.Do(func() { work(b.setup.Tree) }))
}

// note keeps the tree's fault, if it has one, and tells of it once.
func (b *Board) note(fault error) {
	if fault != nil && b.fault == nil {
		b.setup.Say(fault.Error())
	}
	b.fault = cmp.Or(b.fault, fault)
}

// upTo returns the first plies of a path, or all if it has no more.
func upTo(path *tree.Path, plies int) *tree.Path {
	for path.Ply() > max(plies, 0) {
		path = path.Parent()
	}
	return path
}

// same reports whether two paths have the same start and moves.
func same(a, b *tree.Path) bool { return a.Place().Equal(b.Place()) }
