package search

// memory is a zeroed block for the hash table.
type memory struct {
	bytes   []byte
	touched bool
	// release gives the block back. It is called at most once.
	release func()
}
