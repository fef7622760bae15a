//go:build !linux

package search

func (*memory) preferHugePages() {}
