//go:build (amd64 || arm64) && !purego

package search

// prefetch starts loading a bucket into the cache, and returns without waiting for it.
//
//go:noescape
func prefetch(b *bucket)
