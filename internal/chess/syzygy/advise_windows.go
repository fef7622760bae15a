package syzygy

// adviseRandomReads does nothing, as Windows takes no such advice about a mapping.
func adviseRandomReads([]byte) {}
