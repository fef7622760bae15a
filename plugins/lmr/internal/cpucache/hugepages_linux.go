package cpucache

import "golang.org/x/sys/unix"

// PreferHugePages asks for huge pages for those parts of an aligned block that are yet untouched.
func PreferHugePages(block []byte) {
	_ = unix.Madvise(block, unix.MADV_HUGEPAGE) // only advice: small pages serve too
}
