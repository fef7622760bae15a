package search

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/quorum/quorum/plugins/lmr/internal/cpucache"
)

// memory is a zeroed block for the hash table. It comes straight from the system, because in
// Go's heap it would delay garbage collection, and too large a request would end the process.
type memory struct {
	bytes   []byte // starts on a huge page's boundary
	touched sync.Once
	users   atomic.Int32

	mapped    []byte
	forgotten runtime.Cleanup // unmaps a block that nobody released
}

func allocate(size int) (*memory, error) {
	mapped, err := mapMemory(size + cpucache.HugePageSize)
	if err != nil {
		return nil, err
	}
	m := &memory{bytes: cpucache.Align(mapped, size), mapped: mapped}
	m.forgotten = runtime.AddCleanup(m, unmapMemory, mapped)
	m.users.Store(1)
	return m, nil
}

// release ends one use of the block. The last gives it back to the system.
func (m *memory) release() {
	if m.users.Add(-1) == 0 {
		m.forgotten.Stop()
		unmapMemory(m.mapped)
	}
}
