//go:build !linux

package search

// allocate takes memory from Go's heap, which aligns a block this large to a page.
func allocate(size int) (*memory, error) {
	return &memory{bytes: make([]byte, size), release: func() {}}, nil
}

func (*memory) preferHugePages() {}
