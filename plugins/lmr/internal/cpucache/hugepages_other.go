//go:build !linux

package cpucache

// PreferHugePages does nothing on this system.
func PreferHugePages([]byte) {}
