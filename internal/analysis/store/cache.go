package store

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/quorum/quorum/internal/analysis"
)

// heldEntries is how many entries of the cache stay in memory before they are saved and let go.
const heldEntries = 100_000

// entry is what the cache holds under a position's key.
//
// A value in the file never outlives its evidence: the transaction that adds evidence removes the
// values above it. New values are saved only now and then, and all at once.
type entry struct {
	Values []cachedValue `json:"values,omitempty"`
	// Above are the keys of the positions whose values rest on this one.
	Above []uint64 `json:"above,omitempty"`

	valuesInFile, unsaved bool
}

type cachedValue struct {
	View uint64
	analysis.Backup
}

// Backup returns the value that is cached for a position under a view.
func (s *Store) Backup(view, key uint64) (analysis.Backup, bool) {
	for _, cached := range s.entry(key).Values {
		if cached.View == view {
			return cached.Backup, true
		}
	}
	return analysis.Backup{}, false
}

// SetBackup caches a value, until evidence is added under its key or one that it rests on.
func (s *Store) SetBackup(view, key uint64, value analysis.Backup, restsOn []uint64) {
	e := s.entry(key)
	e.Values, e.unsaved = append(e.Values, cachedValue{view, value}), true
	for _, below := range restsOn {
		if e := s.entry(below); below != key && !slices.Contains(e.Above, key) {
			e.Above, e.unsaved = append(e.Above, key), true
		}
	}
}

// Unlock frees the store. The cache is whole between two uses, so that is when it is saved.
func (s *Store) Unlock() {
	if len(s.cache) > heldEntries && s.mode == Write {
		s.saveCache()
		clear(s.cache)
	}
	s.Mutex.Unlock()
}

func (s *Store) entry(key uint64) *entry {
	e := s.cache[key]
	if e == nil {
		e = &entry{}
		var text []byte
		if s.get("SELECT entry FROM cache WHERE key = ?", arguments{int64(key)}, &text) && json.Unmarshal(text, e) != nil {
			s.damaged("its cache cannot be read")
		}
		e.valuesInFile, s.cache[key] = len(e.Values) > 0, e
	}
	return e
}

// changed drops all that was read or worked out from the evidence under a key. It is for use in a transaction.
func (s *Store) changed(key uint64) {
	delete(s.evidence, key)
	for stale := []uint64{key}; len(stale) > 0; stale = stale[1:] {
		e := s.entry(stale[0])
		if len(e.Values) == 0 && stale[0] != key {
			continue
		}
		if e.Values = nil; e.valuesInFile {
			s.saveEntry(stale[0], e)
		}
		for _, above := range e.Above {
			if above != key {
				stale = append(stale, above)
			}
		}
	}
}

func (s *Store) saveEntry(key uint64, e *entry) {
	text, _ := json.Marshal(e) // It holds nothing that can fail.
	s.exec("INSERT OR REPLACE INTO cache VALUES (?, ?)", int64(key), string(text))
	e.valuesInFile, e.unsaved = len(e.Values) > 0, false
}

func (s *Store) saveCache() {
	if s.mode == Read {
		return
	}
	s.transact(func() {
		for _, key := range slices.Sorted(maps.Keys(s.cache)) {
			if e := s.cache[key]; e.unsaved {
				s.saveEntry(key, e)
			}
		}
	})
}

// DropCache forgets all backed-up values and the summaries of games, which changes no answer.
func (s *Store) DropCache() error {
	return s.write(func() {
		s.script("DELETE FROM cache; DELETE FROM summaries")
		clear(s.cache)
	})
}
