package search

import "golang.org/x/sys/unix"

// preferHugePages spares most probes a miss in the processor's address cache.
func (m *memory) preferHugePages() {
	_ = unix.Madvise(m.bytes, unix.MADV_HUGEPAGE) // only advice: small pages serve too
}
