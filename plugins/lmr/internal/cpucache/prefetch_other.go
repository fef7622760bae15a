//go:build !(amd64 || arm64) || purego

package cpucache

import "unsafe"

// Prefetch does nothing without assembly.
func Prefetch(unsafe.Pointer) {}

// Prefetch4 does nothing without assembly.
func Prefetch4(_, _, _, _ unsafe.Pointer) {}
