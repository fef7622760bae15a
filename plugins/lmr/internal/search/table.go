package search

import (
	"fmt"
	"math"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/lmr/internal/cpucache"
)

// table is the hash table that all workers share, without locks.
//
// A slot is two words: the entry, and the entry XOR its position's key. If two workers
// write a slot at once and it keeps a word of each, it matches no key and is as good as empty.
// The key's low byte is replaced by the table's epoch, so a new epoch empties the table at once.
type table struct {
	buckets []bucket
	memory  *memory
	epoch   uint8 // never zero, which marks memory that was never written
	age     uint8 // counts searches, so that old entries give way
}

// bucket fills one cache line.
type bucket [4]slot

type slot struct{ check, data uint64 }

// entry is what the table knows of a position. From the lowest bits: move, score and static
// evaluation in sixteen each, depth in eight, bound in two, one for a principal variation, age.
type entry uint64

const (
	scoreShift, evalShift, depthShift, boundShift, pvShift, ageShift = 16, 32, 48, 56, 58, 59

	ages             = 1 << (64 - ageShift)
	bucketsPerMB     = 1 << 20 / int(unsafe.Sizeof(bucket{}))
	pliesPerAge      = 4 // how much depth an entry's worth loses with each search since its own
	overwriteSlack   = 4 // how much shallower a new result may be and still replace the old
	fullnessSamples  = 1000
	smallestPageSize = 4096
)

// missing is the entry of a position that the table does not know.
var missing = newEntry(board.NoMove, noScore, noScore, 0, noBound, false)

func newEntry(m board.Move, score, eval Score, depth int, bound Bound, pv bool) entry {
	return entry(m) | entry(uint16(score))<<scoreShift | entry(uint16(eval))<<evalShift |
		entry(uint8(depth))<<depthShift | entry(bound)<<boundShift | entry(count(pv))<<pvShift
}

func (e entry) move() board.Move    { return board.Move(e) }
func (e entry) score(ply int) Score { return Score(int16(e >> scoreShift)).closerBy(-ply) }
func (e entry) eval() Score         { return Score(int16(e >> evalShift)) }
func (e entry) depth() int          { return int(uint8(e >> depthShift)) }
func (e entry) bound() Bound        { return Bound(e>>boundShift) & Exact }
func (e entry) wasPV() bool         { return e>>pvShift&1 != 0 }
func (e entry) age() uint8          { return uint8(e >> ageShift) }

// resize gives the table a size, and empties it if that is new. On failure it stays as it was.
func (t *table) resize(megabytes int) error {
	n := megabytes * bucketsPerMB
	if n == len(t.buckets) {
		return nil
	}
	memory, err := allocate(megabytes << 20)
	if err != nil {
		return fmt.Errorf("allocating a hash table of %d MB: %w", megabytes, err)
	}
	t.free()
	*t = table{buckets: unsafe.Slice((*bucket)(unsafe.Pointer(&memory.bytes[0])), n), memory: memory, epoch: 1}
	return nil
}

// touch makes the system hand over the table's pages now, and not during a search.
// An untouched table keeps to small pages, because a very short search cannot wait for huge ones.
func (t *table) touch() {
	t.memory.touched.Do(func() {
		cpucache.PreferHugePages(t.memory.bytes)
		for i := 0; i < len(t.buckets); i += smallestPageSize / int(unsafe.Sizeof(bucket{})) {
			atomic.AddUint64(&t.buckets[i][0].data, 0)
		}
	})
}

// borrow returns a table with the same slots, which last until it is freed. It keeps its own
// epoch and age, so the lender can be cleared or resized while a search uses it.
func (t *table) borrow() table {
	t.memory.users.Add(1)
	return *t
}

func (t *table) free() {
	if t.memory != nil {
		t.memory.release()
	}
	*t = table{}
}

func (t *table) clear() {
	t.age = 0
	if t.epoch++; t.epoch == 0 {
		clear(t.buckets)
		t.epoch = 1
	}
}

func (t *table) newSearch() { t.age = (t.age + 1) % ages }

func (t *table) bucket(key uint64) *bucket {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

func (t *table) prefetch(key uint64) { cpucache.Prefetch(unsafe.Pointer(t.bucket(key))) }

func (t *table) signature(key uint64) uint64 { return key&^math.MaxUint8 | uint64(t.epoch) }

func (s *slot) load() (signature uint64, e entry) {
	data := atomic.LoadUint64(&s.data)
	return atomic.LoadUint64(&s.check) ^ data, entry(data)
}

func (t *table) probe(key uint64) entry {
	b, want := t.bucket(key), t.signature(key)
	for i := range b {
		if signature, e := b[i].load(); signature == want {
			return e
		}
	}
	return missing
}

// store puts an entry in the position's own slot, or else in the bucket's least valuable one.
// Its writes are not atomic, as a slot may hold any mix of them and atomic ones stall the processor.
//
//go:norace
func (t *table) store(key uint64, e entry) {
	b, want := t.bucket(key), t.signature(key)
	victim, least := &b[0], math.MaxInt
	for i := range b {
		signature, old := b[i].load()
		if uint8(signature) != t.epoch {
			victim = &b[i]
			break
		}
		if signature == want {
			if e.bound() != Exact && old.age() == t.age && e.depth()+overwriteSlack <= old.depth() {
				return
			}
			if e.move() == board.NoMove {
				e |= entry(old.move())
			}
			victim = &b[i]
			break
		}
		if worth := old.depth() - pliesPerAge*int((t.age-old.age())%ages); worth < least {
			victim, least = &b[i], worth
		}
	}
	data := uint64(e) | uint64(t.age)<<ageShift
	victim.check, victim.data = data^want, data
}

// fullness estimates how many slots in a thousand this search has written.
func (t *table) fullness() (used int) {
	for i := range fullnessSamples {
		signature, e := t.buckets[i/len(bucket{})][i%len(bucket{})].load()
		used += count(uint8(signature) == t.epoch && e.age() == t.age)
	}
	return used
}
