package search

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePageSize = 2 << 20

// allocate maps memory outside Go's heap, where it does not delay garbage collection.
func allocate(size int) (*memory, error) {
	mapped, err := unix.Mmap(-1, 0, size+hugePageSize, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, err
	}
	padding := -uintptr(unsafe.Pointer(&mapped[0])) % hugePageSize
	m := &memory{bytes: mapped[padding:][:size]}

	unmap := func(mapped []byte) { _ = unix.Munmap(mapped) } // fails only for a wrong address
	forgotten := runtime.AddCleanup(m, unmap, mapped)
	m.release = func() {
		forgotten.Stop()
		unmap(mapped)
	}
	return m, nil
}

// preferHugePages spares most probes a miss in the processor's address cache.
func (m *memory) preferHugePages() {
	_ = unix.Madvise(m.bytes, unix.MADV_HUGEPAGE) // only advice: small pages serve too
}
