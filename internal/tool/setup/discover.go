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
	// network is the file that it is to load, if any, and role is what that makes of it.
	network string
	role    config.Role
	// given says that the user named the program or its folder, and named that it was the program itself.
	given, named bool
	// trial says whether it is an engine that works.
	trial Trial
}

func (c candidate) failed() bool {
	return len(c.trial.Faults) > 0
}

func (c candidate) isHuman() bool {
	return c.role == config.Human
}

// entry is the candidate as a member of this name.
func (c candidate) entry(name string) config.Engine {
	entry := config.Engine{Name: name, Command: c.path, Args: c.args, Role: c.role, Weight: 1, Time: 1}
	if c.network != "" {
		entry.Options = []config.Option{{Name: weightsOption, Value: c.network}}
	}
	return entry
}

// String gives the outcome of the candidate's trial, on one line.
func (c candidate) String() string {
	if c.failed() {
		return report.Printable(fmt.Sprintf("skipped %s: %s", c.path, c.trial.Faults[0]))
	}
	return report.Printable(fmt.Sprintf("found %s: %s", c.path, c.description()))
}

func (c candidate) description() string {
	switch {
	case c.isHuman():
		return c.trial.Engine + ", as a model of people with " + c.network
	case c.network != "":
		return c.trial.Engine + ", with " + c.network
	default:
		return c.trial.Engine
	}
}

// SystemFolders lists the folders of PATH and the games folders.
func SystemFolders() []string {
	folders := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(folder string) bool { return !filepath.IsAbs(folder) })
	return append(folders, games.Folders()...)
}

// gather lists the programs in the given paths, and those in the system's folders that have
// the name of a known engine: the given ones first, and the others by repute.
func gather(given, system []string) (search, error) {
	found := search{system: system}
	for _, path := range given {
		if err := found.addGiven(path); err != nil {
			return search{}, err
		}
	}
	found.addFolders(system, false)
	return found, nil
}

// tryAll gives each candidate its trial.
func (m Machine) tryAll(ctx context.Context, candidates []candidate) {
	var trials errgroup.Group
	trials.SetLimit(trialsAtOnce)
	for i := range candidates {
		trials.Go(func() error {
			candidates[i].try(ctx, m)
			return nil
		})
	}
	_ = trials.Wait()
}

// try holds a candidate to the clauses on which a vote depends.
func (c *candidate) try(ctx context.Context, machine Machine) {
	if ctx.Err() != nil {
		return
	}
	vital := slices.DeleteFunc(conformance.Core(), func(c conformance.Clause) bool { return c.Rank != conformance.Vital })
	c.trial = machine.try(ctx, config.Config{Rules: config.Chess}, c.entry(programName(c.path)), vital)
	if strings.HasPrefix(c.trial.Engine, ownName) {
		c.trial.Faults = []string{"is Quorum itself"}
	}
}

// A search gathers candidates without starting any.
type search struct {
	system     []string
	candidates []candidate
	// namedNetworks are those that the user named, and networks those in the folders that were given.
	namedNetworks, networks []string
}

func (s *search) addGiven(given string) error {
	path, err := filepath.Abs(given)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		s.addFolders([]string{path}, true)
		s.networks = append(s.networks, filesIn(path, subfolderDepth, isNetwork)...)
		return nil
	case isNetwork(path):
		s.namedNetworks = append(s.namedNetworks, path)
		return err
	}
	// A bare name that is not in the working directory may be a command, as in a config.
	if path, err = config.FindCommand(given, "."); err != nil {
		return err
	}
	if path, err = filepath.Abs(path); err == nil {
		s.add(candidate{path: path, given: true, named: true})
	}
	return err
}

// addFolders adds the programs that are safe to start: all that lie directly in a folder
// of the user's own choosing, below it those that look like engines, and elsewhere only known engines.
func (s *search) addFolders(folders []string, given bool) {
	var paths []string
	for _, folder := range folders {
		own := given && !slices.ContainsFunc(s.system, func(system string) bool { return sameFile(system, folder) })
		if own {
			paths = append(paths, programs(folder, 0, func(string) bool { return true })...)
			paths = append(paths, programs(folder, subfolderDepth, func(path string) bool { return looksLikeEngine(path, folder) })...)
		} else {
			paths = append(paths, programs(folder, 0, isSurelyEngine)...)
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return repute(a) - repute(b) })
	for _, path := range paths {
		s.add(candidate{path: path, given: given})
	}
}

// add keeps a candidate, unless it is one already found under another name.
func (s *search) add(next candidate) {
	if !slices.ContainsFunc(s.candidates, func(other candidate) bool { return sameFile(other.path, next.path) }) {
		next.args = uciArgs[recognise(next.path)]
		s.candidates = append(s.candidates, next)
	}
}

// programs lists the wanted programs in a folder and so many levels below.
func programs(folder string, depth int, wanted func(path string) bool) []string {
	return filesIn(folder, depth, func(path string) bool { return wanted(path) && isProgram(path) })
}

func filesIn(folder string, depth int, wanted func(path string) bool) []string {
	entries, _ := os.ReadDir(folder) // PATH often names folders that do not exist
	var paths []string
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if entry.IsDir() && depth > 0 {
			paths = append(paths, filesIn(path, depth-1, wanted)...)
		} else if wanted(path) {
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
