package lmr

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins/engine"
)

// library is the endgame tables that a team's engines have open, each set of them mapped once.
type library struct {
	mu   sync.Mutex
	open map[string]*loan // by SyzygyPath

	problems []string // all that there have been
	told     int      // how many of them were reported
}

// loan is one set of tables, and the number of engines that use it.
type loan struct {
	tables *syzygy.Tables
	users  int
}

// borrow returns the sound tables in a list of folders.
func (l *library) borrow(path string) *syzygy.Tables {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.open == nil {
		l.open = map[string]*loan{}
	}
	if l.open[path] == nil {
		folders := filepath.SplitList(path)
		for i, folder := range folders {
			folders[i] = strings.TrimSpace(folder)
		}
		tables, problems := syzygy.Open(folders)
		l.open[path] = &loan{tables: tables}
		l.note(problems)
	}
	l.open[path].users++
	return l.open[path].tables
}

// giveBack ends a loan. The last closes the tables.
func (l *library) giveBack(path string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	lent := l.open[path]
	if lent.users--; lent.users == 0 {
		delete(l.open, path)
		_ = lent.tables.Close() // Nothing was written.
	}
}

// note keeps the problems that are new. The caller holds the lock.
func (l *library) note(problems []error) {
	for _, problem := range problems {
		if !slices.Contains(l.problems, problem.Error()) {
			l.problems = append(l.problems, problem.Error())
		}
	}
}

// news returns the problems that have not been reported, with those that probes have met.
func (l *library) news(probed *syzygy.Tables) []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.note(probed.Faults())
	untold := l.problems[l.told:]
	l.told = len(l.problems)
	return untold
}

// loadTables never fails: the engine plays on with the tables that are sound, and its next search
// names the others.
func (e *Engine) loadTables(path string) error {
	e.dropTables()
	if path != "" && path != uci.Empty {
		e.syzygyPath, e.searcher.Options.Tables = path, e.team.library.borrow(path)
	}
	return nil
}

func (e *Engine) dropTables() {
	if e.syzygyPath != "" {
		e.team.library.giveBack(e.syzygyPath)
	}
	e.syzygyPath, e.searcher.Options.Tables = "", nil
}

// reportTables says what is wrong with the tables. Each problem is told once, by one of the team.
func (e *Engine) reportTables(req engine.Request) {
	if e.syzygyPath != "" {
		for _, problem := range e.team.library.news(e.searcher.Options.Tables) {
			req.Report(engine.Info{Text: "SyzygyPath: " + problem})
		}
	}
}
