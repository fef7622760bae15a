package store

import "fmt"

// LimitPages lets the file grow no further, as if the disk were full.
func (s *Store) LimitPages(pages int) { s.script(fmt.Sprint("PRAGMA max_page_count = ", pages)) }
