// Package syzygy probes Ronald de Man's endgame tables, for up to seven men.
//
// Each ending has two files. The WDL file says who wins, and the DTZ file how many plies the winner
// needs to zero the fifty-move count by a capture or a pawn move, or to mate. A probe turns the
// position into an index (index.go), decompresses the value there (values.go), and searches the few
// moves that the files leave out (wdl.go, dtz.go). [Tables.Best] chooses moves from the answers.
package syzygy

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// Tables is a set of endgame tables. Any number of goroutines may probe it at once.
// A nil *Tables holds none.
type Tables struct {
	files     [kinds]map[material]*file // each under its material, and with the colours swapped
	maxPieces int

	mu     sync.Mutex
	faults []error
}

// Open finds the tables in folders. Of two sound copies the first is used. The result is never nil.
// There is one error for each damaged table, which is left out, and one for each folder that cannot
// be read or holds no tables.
func Open(folders []string) (*Tables, []error) {
	t := &Tables{files: [kinds]map[material]*file{{}, {}}}
	var errs []error
	seen := map[string]bool{}
	for _, folder := range folders {
		if clean := filepath.Clean(folder); folder != "" && !seen[clean] {
			seen[clean] = true
			errs = append(errs, t.addFolder(folder)...)
		}
	}
	if len(errs) == 0 && len(t.files[wdlKind]) == 0 && len(t.files[dtzKind]) > 0 {
		errs = append(errs, fmt.Errorf("no Syzygy tables in %q: .rtbz files are of no use without their .rtbw files", folders))
	}
	return t, errs
}

func (t *Tables) addFolder(folder string) (errs []error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return []error{fmt.Errorf("no Syzygy tables: %w", err)}
	}
	found := false
	for _, entry := range entries {
		ending, kind, ok := parseName(entry.Name())
		found = found || ok
		if !ok || t.files[kind][ending] != nil {
			continue
		}
		f := &file{path: filepath.Join(folder, entry.Name()), kind: kind, ending: ending, report: t.addFault}
		if err := f.inspect(); err != nil {
			errs = append(errs, f.leftOut(err))
			continue
		}
		t.files[kind][ending], t.files[kind][ending.swapped()] = f, f
		if kind == wdlKind {
			t.maxPieces = max(t.maxPieces, ending.men())
		}
	}
	if !found {
		return []error{fmt.Errorf("no Syzygy tables in %s", folder)}
	}
	return errs
}

// MaxPieces returns the number of men, kings included, in the largest table, or 0 if there is none.
func (t *Tables) MaxPieces() int {
	if t == nil {
		return 0
	}
	return t.maxPieces
}

// Names lists the tables' files in order, without their folders.
func (t *Tables) Names() (names []string) {
	for kind := 0; t != nil && kind < len(t.files); kind++ {
		for _, f := range t.files[kind] {
			names = append(names, filepath.Base(f.path))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Faults names the tables that probes have found damaged since it was last called. They are left
// out from then on, so each is named once.
func (t *Tables) Faults() []error {
	if t == nil {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	faults := t.faults
	t.faults = nil
	return faults
}

func (t *Tables) addFault(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.faults = append(t.faults, err)
}

// Close unmaps the files. No probe may be running, and later ones find no table.
func (t *Tables) Close() error {
	if t == nil {
		return nil
	}
	var errs []error
	for _, files := range t.files {
		for _, f := range files {
			errs = append(errs, f.close())
		}
	}
	return errors.Join(errs...)
}
