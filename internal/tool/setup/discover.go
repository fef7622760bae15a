package setup

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/games"
)

const (
	// subfolderDepth is how far below a given folder engines are looked for: most unpack into a folder or two.
	subfolderDepth = 2
	// trialsAtOnce keeps a few programs that never answer from holding up the rest.
	trialsAtOnce = 4
	// ownName starts the name that any copy of this program gives itself.
	ownName = "Quorum"
)

// Candidate is a program that may be an engine.
type Candidate struct {
	// Path is absolute.
	Path string
	Args []string
	// Given says that the user named the program or its folder.
	Given bool
	// Trial says whether it is an engine that works.
	Trial Trial

	// named says that the user named the program itself.
	named bool
}

// Works reports whether the program passed its trial.
func (c Candidate) Works() bool {
	return len(c.Trial.Faults) == 0
}

// String gives the outcome of the candidate's trial, on one line.
func (c Candidate) String() string {
	if c.Works() {
		return printable(fmt.Sprintf("found %s: %s", c.Path, c.Trial.Engine))
	}
	return printable(fmt.Sprintf("skipped %s: %s", c.Path, c.Trial.Faults[0]))
}

// SystemFolders lists the folders of PATH and the games folders.
func SystemFolders() []string {
	folders := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(folder string) bool { return !filepath.IsAbs(folder) })
	return append(folders, games.Folders()...)
}

// Discover tries the programs in the given paths, and those in the system's folders that have
// the name of a known engine. It returns the given ones first, and the others by repute.
// A program that was named by its own path must work.
func Discover(ctx context.Context, start Starter, given, system []string) ([]Candidate, error) {
	search := search{system: system}
	for _, path := range given {
		if err := search.addGiven(path); err != nil {
			return nil, err
		}
	}
	search.addFolders(system, false)

	var trials errgroup.Group
	trials.SetLimit(trialsAtOnce)
	for i := range search.found {
		trials.Go(func() error { return search.found[i].try(ctx, start) })
	}
	if err := trials.Wait(); err != nil {
		return nil, err
	}
	return search.found, nil
}

func (c *Candidate) try(ctx context.Context, start Starter) error {
	if ctx.Err() == nil {
		c.Trial = try(ctx, start, config.Config{Rules: config.Chess}, config.Engine{Name: programName(c.Path), Command: c.Path, Args: c.Args})
	}
	if strings.HasPrefix(c.Trial.Engine, ownName) {
		c.Trial.Faults = []string{"is Quorum itself"}
	}
	if ctx.Err() == nil && c.named && !c.Works() {
		return fmt.Errorf("%s cannot be a member: it %s", c.Path, printable(c.Trial.Faults[0]))
	}
	return context.Cause(ctx)
}

// A search gathers candidates without starting any.
type search struct {
	system []string
	found  []Candidate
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
	s.add(Candidate{Path: path, Given: true, named: true})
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
	slices.SortStableFunc(paths, func(a, b string) int {
		rankA, _ := recognise(a)
		rankB, _ := recognise(b)
		return cmp.Compare(rankA, rankB)
	})
	for _, path := range paths {
		s.add(Candidate{Path: path, Given: given})
	}
}

// add keeps a candidate, unless it is one already found under another name.
func (s *search) add(candidate Candidate) {
	if slices.ContainsFunc(s.found, func(other Candidate) bool { return sameFile(other.Path, candidate.Path) }) {
		return
	}
	if rank, known := recognise(candidate.Path); known {
		candidate.Args = uciArgs[knownEngines[rank]]
	}
	s.found = append(s.found, candidate)
}

// programs lists the known engines in a folder and so many levels below, and if asked, the folder's other programs.
func programs(folder string, anyName bool, depth int) []string {
	entries, _ := os.ReadDir(folder) // PATH often names folders that do not exist
	var paths []string
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if _, known := recognise(path); entry.IsDir() && depth > 0 {
			paths = append(paths, programs(path, false, depth-1)...)
		} else if (known || anyName) && isProgram(path) {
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
