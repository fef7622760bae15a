package setup

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/conformance"
	"github.com/quorum/quorum/internal/games"
	"github.com/quorum/quorum/internal/tool/report"
)

const (
	// subfolderDepth is how far below a given folder engines are looked for: most unpack into a folder or two.
	subfolderDepth = 2
	// trialsAtOnce keeps a few programs that never answer from holding up the rest.
	trialsAtOnce = 4
	// ownName starts the name that any copy of this program gives itself.
	ownName = "Quorum"
)

// candidate is a program that may be an engine.
type candidate struct {
	// path is absolute.
	path string
	args []string
	// given says that the user named the program or its folder, and named that it was the program itself.
	given, named bool
	// trial says whether it is an engine that works.
	trial Trial
}

func (c candidate) failed() bool {
	return len(c.trial.Faults) > 0
}

// String gives the outcome of the candidate's trial, on one line.
func (c candidate) String() string {
	if c.failed() {
		return report.Printable(fmt.Sprintf("skipped %s: %s", c.path, c.trial.Faults[0]))
	}
	return report.Printable(fmt.Sprintf("found %s: %s", c.path, c.trial.Engine))
}

// SystemFolders lists the folders of PATH and the games folders.
func SystemFolders() []string {
	folders := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(folder string) bool { return !filepath.IsAbs(folder) })
	return append(folders, games.Folders()...)
}

// gather lists the programs in the given paths, and those in the system's folders that have
// the name of a known engine: the given ones first, and the others by repute.
func gather(given, system []string) ([]candidate, error) {
	search := search{system: system}
	for _, path := range given {
		if err := search.addGiven(path); err != nil {
			return nil, err
		}
	}
	search.addFolders(system, false)
	return search.found, nil
}

// tryAll holds each candidate to the clauses on which a vote depends. A program that was named
// by its own path must pass.
func (m Machine) tryAll(ctx context.Context, candidates []candidate) error {
	vital := slices.DeleteFunc(conformance.Core(), func(c conformance.Clause) bool { return c.Rank != conformance.Vital })
	trials, ctx := errgroup.WithContext(ctx)
	trials.SetLimit(trialsAtOnce)
	for i := range candidates {
		trials.Go(func() error { return candidates[i].try(ctx, m, vital) })
	}
	return trials.Wait()
}

func (c *candidate) try(ctx context.Context, machine Machine, clauses []conformance.Clause) error {
	if ctx.Err() == nil {
		entry := config.Engine{Name: programName(c.path), Command: c.path, Args: c.args}
		c.trial = machine.try(ctx, config.Config{Rules: config.Chess}, entry, clauses)
	}
	if strings.HasPrefix(c.trial.Engine, ownName) {
		c.trial.Faults = []string{"is Quorum itself"}
	}
	if ctx.Err() == nil && c.named && c.failed() {
		return fmt.Errorf("%s cannot be a member: it %s", c.path, report.Printable(c.trial.Faults[0]))
	}
	return context.Cause(ctx)
}

// A search gathers candidates without starting any.
type search struct {
	system []string
	found  []candidate
}

func (s *search) addGiven(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		s.addFolders([]string{path}, true)
		return nil
	}
	if path, err = config.FindCommand(path, ""); err != nil {
		return err
	}
	s.add(candidate{path: path, given: true, named: true})
	return nil
}

// addFolders adds the programs that are safe to start: all that lie directly in a folder
// of the user's own choosing, and elsewhere only those with the name of a known engine.
func (s *search) addFolders(folders []string, given bool) {
	var paths []string
	for _, folder := range folders {
		own := given && !slices.ContainsFunc(s.system, func(system string) bool { return sameFile(system, folder) })
		depth := 0
		if own {
			depth = subfolderDepth
		}
		paths = append(paths, programs(folder, own, depth)...)
	}
	slices.SortStableFunc(paths, func(a, b string) int { return repute(a) - repute(b) })
	for _, path := range paths {
		s.add(candidate{path: path, given: given})
	}
}

// add keeps a candidate, unless it is one already found under another name.
func (s *search) add(next candidate) {
	if !slices.ContainsFunc(s.found, func(other candidate) bool { return sameFile(other.path, next.path) }) {
		next.args = uciArgs[recognise(next.path)]
		s.found = append(s.found, next)
	}
}

// programs lists the known engines in a folder and so many levels below, and if asked, the folder's other programs.
func programs(folder string, anyName bool, depth int) []string {
	entries, _ := os.ReadDir(folder) // PATH often names folders that do not exist
	var paths []string
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if entry.IsDir() && depth > 0 {
			paths = append(paths, programs(path, false, depth-1)...)
		} else if (anyName || recognise(path) != "") && isProgram(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func isProgram(path string) bool {
	const anyoneMayRun = 0o111
	info, err := os.Stat(path)
	extension := strings.ToLower(filepath.Ext(path))
	switch {
	case err != nil || !info.Mode().IsRegular():
		return false
	case runtime.GOOS == "windows":
		return extension == ".exe"
	default:
		return info.Mode()&anyoneMayRun != 0 && extension != ".so" && extension != ".dylib"
	}
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
