package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/policy"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/voters"
)

// warnings says what is amiss with a committee as a whole, given its members' trials.
func warnings(cfg config.Config, trials []Trial, cores int) (found []string) {
	if threads := localThreads(cfg, trials); threads > cores {
		found = append(found, fmt.Sprintf("%d threads search at once on %s: lower Threads, or set parallel to let members take turns",
			threads, count(cores, "core")))
	}
	voting := slices.DeleteFunc(slices.Clone(cfg.Engines), func(e config.Engine) bool { return e.Standby })
	if cfg.Policy == voters.Majority && len(voting) == 2 {
		found = append(found, "of two members the master always has its way: a majority needs a third")
	}
	if weightsAreIdle(cfg, voting) {
		found = append(found, fmt.Sprintf("the weights differ, but the %s policy does not use them", cfg.Policy))
	}
	if cfg.Log != "" {
		if _, err := os.Stat(filepath.Dir(cfg.Log)); err != nil {
			found = append(found, fmt.Sprintf("the vote log cannot be written: %v", err))
		}
	}
	tables, faults := syzygy.Open(cfg.Syzygy)
	_ = tables.Close() // None was probed, so none is mapped.
	for _, fault := range faults {
		found = append(found, fault.Error())
	}
	return found
}

// weightsAreIdle reports whether the user has chosen weights that no policy of the file reads.
// Those beside a scale are calibrate's, which measures them for whichever policy a GUI may pick.
func weightsAreIdle(cfg config.Config, voting []config.Engine) bool {
	weighing := []voters.Name{voters.Weighted, voters.Veto, voters.Cross, policy.Script}
	return slices.ContainsFunc(voting, func(e config.Engine) bool { return e.Weight != voting[0].Weight }) &&
		!slices.ContainsFunc(cfg.Engines, func(e config.Engine) bool { return e.Scale.Lead != 0 }) &&
		!slices.ContainsFunc(weighing, func(name voters.Name) bool { return policy.Uses(cfg, name) })
}

// localThreads is the greatest number of threads that search on this machine at one time in a game.
func localThreads(cfg config.Config, trials []Trial) (total int) {
	threads := make([]int, len(cfg.Engines))
	spare, sharing := cfg.Threads, []int(nil)
	for i, entry := range cfg.Engines {
		own, err := strconv.Atoi(roster.Settings(entry.Options).Value(member.Threads))
		switch {
		case entry.Standby:
		case !trials[i].threaded:
			threads[i] = 1
		case err != nil:
			sharing = append(sharing, i)
		default:
			// Zero is automatic. The engine fits itself to the machine, so it counts as the least.
			threads[i], spare = max(own, 1), spare-own
		}
	}
	if cfg.Threads > 0 {
		sharing = withoutIdleNatives(cfg, sharing, spare)
	}
	for n, i := range sharing {
		threads[i] = max(1, spare/(len(sharing)-n))
		spare -= threads[i]
	}
	for i, entry := range cfg.Engines {
		if programName(entry.Command) == "ssh" {
			threads[i] = 0
		}
	}
	slices.Sort(threads)
	if cfg.Parallel > 0 {
		threads = threads[max(0, len(threads)-cfg.Parallel):]
	}
	for _, n := range threads {
		total += n
	}
	return total
}

// withoutIdleNatives leaves out the native members that sit games out for want of a thread. One always plays.
func withoutIdleNatives(cfg config.Config, sharing []int, threads int) []int {
	lacking, natives := len(sharing)-threads, 0
	return slices.DeleteFunc(sharing, func(i int) bool {
		if cfg.Engines[i].Plugin != config.BuiltinPlugin {
			return false
		}
		natives++
		return natives > 1 && natives-1 <= lacking
	})
}
