//go:build (amd64 || arm64) && !purego

package cpucache

import "unsafe"

// Prefetch starts loading a line of memory into the cache, and returns without waiting for it.
//
//go:noescape
func Prefetch(p unsafe.Pointer)

// Prefetch4 is Prefetch for four lines, at the cost of one call.
//
//go:noescape
func Prefetch4(a, b, c, d unsafe.Pointer)
