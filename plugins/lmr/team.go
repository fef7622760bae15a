package lmr

import (
	"reflect"
	"sync"

	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
	"github.com/quorum/quorum/plugins/lmr/internal/search"
)

// Team is engines that are threads of one search. Each has its own options, lines and result, and
// all share one hash table, whose size is the Hash that any of them was last given. They must all
// be given the same EvalFile.
//
// Their searches of one position at one time end together, if they have clocks or the same time
// for the move. The zero value is ready, and is safe for concurrent use.
type Team struct {
	searchers search.Team

	mu      sync.Mutex
	network *nnue.Network // the last that was loaded

	library library
}

// Join adds an engine with the default options, which leaves the team when it is closed.
// It does not report a timed search's first iterations, since whoever reads a report takes a core
// from the team.
func (t *Team) Join() *Engine {
	e := newEngine(t)
	e.searcher.Options.Terse = true
	return e
}

// share returns the team's copy of a network, so that the processor's cache holds only one.
func (t *Team) share(network *nnue.Network) *nnue.Network {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !reflect.DeepEqual(network, t.network) {
		t.network = network
	}
	return t.network
}
