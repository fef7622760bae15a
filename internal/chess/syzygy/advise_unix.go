//go:build unix

package syzygy

import "golang.org/x/sys/unix"

// adviseRandomReads stops the system from reading ahead: a probe needs one block of a table, and
// its neighbours would only push useful pages out of memory.
func adviseRandomReads(mapped []byte) {
	_ = unix.Madvise(mapped, unix.MADV_RANDOM) // It is only advice.
}
