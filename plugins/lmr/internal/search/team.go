package search

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
)

// DefaultHashMB is the size of a new team's hash table, in mebibytes.
const DefaultHashMB = 16

// Team is the searchers that share one hash table. The zero value is ready, and its searchers may
// be used at once from a goroutine each. Nothing that one does waits for another's search.
type Team struct {
	mu      sync.Mutex
	members int
	hashMB  int   // the size wanted, or zero for the default
	table   table // what new searches use: one in progress keeps the table that it began with
	used    bool  // since the table was last empty

	joints  []*joint // the searches in progress
	threads int      // in all of them

	// The table's present age belongs to one position, and to one search of it by each member.
	agedFor  uint64
	searched []*Searcher
}

// Join adds a searcher with the default options. It takes its memory when first needed.
func (t *Team) Join() *Searcher {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.members++
	return &Searcher{Options: DefaultOptions(), team: t}
}

// leave takes a searcher out of the team. The last one frees the table.
func (t *Team) leave() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.members--; t.members == 0 {
		t.table.free()
	}
}

// SetHash sets the size that the table is to have, in mebibytes.
func (t *Team) SetHash(megabytes int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.hashMB = megabytes
}

// fitTable gives the table the size that is wanted. The caller holds the lock.
func (t *Team) fitTable() error {
	before := t.table.memory
	err := t.table.resize(cmp.Or(t.hashMB, DefaultHashMB))
	if err != nil { // the next search makes do with a size that worked
		t.hashMB = len(t.table.buckets) / bucketsPerMB
	}
	if t.table.memory != before {
		t.used = false
	}
	return err
}

// prepareTable takes the table's memory from the system.
func (t *Team) prepareTable() error {
	t.mu.Lock()
	if err := t.fitTable(); err != nil {
		t.mu.Unlock()
		return err
	}
	borrowed := t.table.borrow()
	t.mu.Unlock()

	defer borrowed.free()
	borrowed.touch() // slow, so not under the lock
	return nil
}

// clearTable empties the table, unless it is empty.
func (t *Team) clearTable() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.used {
		t.table.clear()
		t.used = false
	}
}

// begin makes a searcher's job part of the joint search that it matches, or else of a new one.
func (t *Team) begin(s *Searcher, j *job) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := slices.IndexFunc(t.joints, func(other *joint) bool { return other.admits(j) }); i >= 0 {
		j.joint = t.joints[i]
	} else {
		if err := t.fitTable(); err != nil {
			return err
		}
		if key := j.game.Position().Key(); !t.used || key != t.agedFor || slices.Contains(t.searched, s) {
			t.table.newSearch()
			t.agedFor, t.searched = key, t.searched[:0]
		}
		t.used = true
		j.joint = newJoint(j, t.table.borrow())
		t.joints = append(t.joints, j.joint)
	}
	if !slices.Contains(t.searched, s) {
		t.searched = append(t.searched, s)
	}
	j.joint.add(j)
	j.votes = t.members > 1

	// The goroutine that would stop the search must never have to wait for a turn.
	t.threads += len(j.workers)
	if runtime.GOMAXPROCS(0) <= t.threads {
		runtime.GOMAXPROCS(t.threads + 1)
	}
	// Threads that share a core look up more often, so that all of them stop as soon as one would.
	j.pollEvery = int64(max(pollInterval/max(t.threads/runtime.NumCPU(), 1), 1))
	return nil
}

// end takes a finished job out of its joint search.
func (t *Team) end(j *job) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.threads -= len(j.workers)
	if j.joint.remove(j) == 0 {
		j.joint.table.free()
		t.joints = slices.DeleteFunc(t.joints, func(other *joint) bool { return other == j.joint })
	}
}
