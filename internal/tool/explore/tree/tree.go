// Package tree keeps explored positions in a file, and backs their values up by minimax.
//
// A position is one node however it is reached. What is stored holds for the position with no
// past; repetitions and the fifty-move rule are applied along a [Path].
package tree

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/voters"
)

// cacheSize is how many saved nodes stay in memory.
const cacheSize = 20_000

// Header is what a tree knows beside its positions.
type Header struct {
	Version   int `json:"version"`
	Positions int `json:"positions"`
	// Root is the position last explored, and Shown the one last on the live board.
	Root  Place `json:"root"`
	Shown Place `json:"shown"`
	Board Board `json:"board,omitzero"`
	// Reference is the member whose centipawns all values are in, and Scale says what those mean.
	Reference string       `json:"reference,omitempty"`
	Scale     voters.Scale `json:"scale"`
}

// Board is what else the live board needs to go on after a restart.
type Board struct {
	// Ahead are the moves of its line that follow the position shown.
	Ahead []string `json:"ahead,omitempty"`
	// Given is the root that the command line last named, and Settling the position being settled.
	Given    Place `json:"given,omitzero"`
	Settling Place `json:"settling,omitzero"`
}

// Place is a path as text. The zero value is the starting position.
type Place struct {
	FEN   string   `json:"fen,omitempty"`
	Moves []string `json:"moves,omitempty"`
}

// Place returns the path as text.
func (p *Path) Place() Place {
	start, moves := p.Moves()
	place := Place{FEN: start.FEN()}
	for _, move := range moves {
		place.Moves = append(place.Moves, move.String())
	}
	return place
}

// Equal reports whether two places are spelled alike.
func (p Place) Equal(other Place) bool {
	return p.FEN == other.FEN && slices.Equal(p.Moves, other.Moves)
}

// Path reads a place, whose moves are in SAN or UCI.
func (p Place) Path() (*Path, error) {
	start, err := board.ParseFEN(cmp.Or(p.FEN, board.StartFEN))
	if err != nil {
		return nil, err
	}
	path := NewPath(start)
	for _, text := range p.Moves {
		move, err := path.Position().ParseSAN(text)
		if err != nil {
			return nil, fmt.Errorf("move %d: %w", path.Position().FullmoveNumber(), err)
		}
		path = path.After(move)
	}
	return path, nil
}

// Tree is a set of nodes. All its methods but Do, Save and Close are for use within Do.
type Tree struct {
	// Tables may be nil.
	Tables *syzygy.Tables

	mu      sync.Mutex
	header  Header
	changed bool
	// A node is in dirty until it is being written, then in writing, and at last in cache.
	dirty, writing, cache map[uint64]*Node
	fault                 error

	saving sync.Mutex
	store  *store // nil for a tree in memory
}

// New returns a tree that is kept in memory alone.
func New() *Tree {
	return &Tree{header: Header{Version: version}, dirty: map[uint64]*Node{}, cache: map[uint64]*Node{}}
}

// Do runs work with the tree to itself. It fails if the file has proved damaged or could not be
// written, now or earlier. From then on nothing is written.
func (t *Tree) Do(work func()) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	work()
	return t.fault
}

// Header returns the header.
func (t *Tree) Header() Header { return t.header }

// EditHeader returns the header, to be changed.
func (t *Tree) EditHeader() *Header {
	t.changed = true
	return &t.header
}

// Node returns a position's node, which is empty if the tree lacks it. The caller must not change it.
func (t *Tree) Node(at *Path) *Node {
	return cmp.Or(t.find(at), &Node{})
}

// Edit returns a position's node to be changed, and adds it if need be.
func (t *Tree) Edit(at *Path) *Node {
	node := t.find(at)
	if node == nil {
		node = &Node{}
		t.header.Positions++
	}
	t.dirty[at.position.Key()], t.changed = node, true
	delete(t.cache, at.position.Key())
	return node
}

func (t *Tree) find(at *Path) *Node {
	key := at.position.Key()
	if node := cmp.Or(t.dirty[key], t.writing[key]); node != nil || t.store == nil {
		return node
	}
	node, cached := t.cache[key]
	if !cached {
		var err error
		node, err = t.store.node(at.Position())
		t.fault = cmp.Or(t.fault, err)
		t.remember(key, node)
	}
	return node
}

func (t *Tree) remember(key uint64, node *Node) {
	if len(t.cache) >= cacheSize {
		clear(t.cache)
	}
	t.cache[key] = node
}

// Save writes what has changed, whole or not at all. Others may use the tree while the disk works.
func (t *Tree) Save() error {
	t.saving.Lock()
	defer t.saving.Unlock()
	var changes *batch
	err := t.Do(func() {
		if t.store != nil && t.changed && t.fault == nil {
			changes = newBatch(t.header, t.dirty)
			t.writing, t.dirty, t.changed = t.dirty, map[uint64]*Node{}, false
		}
	})
	if changes == nil {
		return err
	}
	err = t.store.write(changes)
	return t.Do(func() {
		if t.fault = cmp.Or(t.fault, err); err != nil {
			return
		}
		for key, node := range t.writing {
			t.remember(key, node)
		}
		t.writing = nil
	})
}

// Close saves the tree and frees its file.
func (t *Tree) Close() error {
	if t.store == nil {
		return nil
	}
	return cmp.Or(t.Save(), t.store.db.Close())
}
