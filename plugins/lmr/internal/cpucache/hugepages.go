// Package cpucache keeps the search from waiting for memory. It puts large tables on huge pages,
// which spares most reads a miss in the processor's address cache, and it fetches ahead.
// None of it changes a result.
package cpucache

import "unsafe"

// HugePageSize is the size of a huge page, in bytes.
const HugePageSize = 2 << 20

// Make returns n zero values that start on a huge page. They are in Go's heap, where the garbage
// collector does not look into them, so T must hold no pointer.
func Make[T any](n int) []T {
	var value T
	size := n * int(unsafe.Sizeof(value))
	size += -size & (HugePageSize - 1)
	pages := Align(make([]byte, size+HugePageSize), size)
	PreferHugePages(pages)
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(pages))), n)
}

// Align returns size bytes of a block, from its first boundary of a huge page. The block must be
// a huge page longer than that.
func Align(block []byte, size int) []byte {
	return block[-uintptr(unsafe.Pointer(&block[0]))%HugePageSize:][:size]
}
