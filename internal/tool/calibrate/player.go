package calibrate

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/policy"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/internal/tool/match"
	"github.com/quorum/quorum/proxy"
	"github.com/quorum/quorum/voters"
)

// player is a side of a calibration game.
type player struct {
	name     string
	config   config.Config
	moveTime time.Duration
	// cores, if set, is how many it needs: more than the plan's concurrency allows for.
	cores int
}

func (p player) side(env proxy.Environment) (*match.Side, error) {
	side, err := match.CommitteeSide(env, p.name, p.config)
	if err == nil {
		side.Limits = results.Limits{MoveTime: p.moveTime}
	}
	return side, err
}

// alone is a member on the threads that its own options give it, and none of the committee's.
func (p *Plan) alone(entry config.Engine) player {
	cfg := match.Alone(p.Config, entry)
	cfg.Threads = 0
	return player{name: entry.Name, config: cfg, moveTime: p.MoveTime}
}

// committee gives each voter a core to itself, and as long to think as an engine alone. Voters
// search one after another, which stands for that on any machine. But those who share a table
// would then play another game than the real one, so they search at once if there are the cores.
func (p *Plan) committee(cfg config.Config, name voters.Name) player {
	cfg.Policy, cfg.Parallel, cfg.Threads, cfg.Log = name, 1, 0, ""
	side := player{name: fmt.Sprintf("policy %s", name)}
	if !policy.Uses(cfg, policy.Script) {
		cfg.Script = "" // An edit of it leaves these games valid.
	}
	searches := len(voting(cfg))
	natives := slices.DeleteFunc(voting(cfg), func(entry config.Engine) bool { return entry.Plugin != config.BuiltinPlugin || entry.Isolated })
	if len(natives) > 1 && coresOf(cfg) <= p.Cores {
		cfg.Parallel, searches, side.cores = 0, 1, coresOf(cfg)
	}
	side.config, side.moveTime = cfg, scaled(p.MoveTime, float64(searches)/policy.Load(cfg).Voter(name, nil).Pace().Typical)
	return side
}

// grant is the way in which the master is given what the whole committee uses.
type grant struct {
	// cores is what the committee uses.
	cores int
	// threads is how many of them the master can use here. Unless that is all, it gets time instead.
	threads int
	// lack says why it cannot use all.
	lack string
}

// wholeMaster is the master with all of a committee's cores or, where the machine or the engine
// lacks the threads, with the time in which it uses as much CPU. It takes mostThreads at most.
func (p *Plan) wholeMaster(cfg config.Config, master config.Engine, mostThreads int) (player, grant) {
	g := grant{cores: coresOf(cfg)}
	g.threads = min(g.cores, mostThreads, p.Cores)
	switch {
	case mostThreads < g.cores:
		g.lack = fmt.Sprintf("it cannot use %d threads", g.cores)
	case p.Cores < g.cores:
		g.lack = fmt.Sprintf("this machine lacks %d cores", g.cores)
	default:
		whole := p.alone(withThreads(master, g.cores))
		whole.name, whole.cores = fmt.Sprintf("%s on %d threads", master.Name, g.cores), g.cores
		return whole, g
	}
	whole := p.alone(master)
	whole.moveTime = scaled(p.MoveTime, float64(g.cores)/float64(threadsOf(master)))
	whole.name = fmt.Sprintf("%s at %v a move", master.Name, whole.moveTime)
	return whole, g
}

func scaled(d time.Duration, by float64) time.Duration {
	return time.Duration(by * float64(d)).Round(time.Millisecond)
}

// voting lists the members that are not on standby.
func voting(cfg config.Config) []config.Engine {
	return slices.DeleteFunc(slices.Clone(cfg.Engines), func(entry config.Engine) bool { return entry.Standby })
}

// allVoting returns a copy of cfg in which no member is on standby.
func allVoting(cfg config.Config) config.Config {
	cfg.Engines = slices.Clone(cfg.Engines)
	for i := range cfg.Engines {
		cfg.Engines[i].Standby = false
	}
	return cfg
}

// coresOf is the number of threads that a committee's voters have between them.
func coresOf(cfg config.Config) (cores int) {
	for _, voter := range voting(cfg) {
		cores += threadsOf(voter)
	}
	return cores
}

// threadsOf is the number of threads that the file gives a member.
func threadsOf(entry config.Engine) int {
	threads, _ := strconv.Atoi(roster.Settings(entry.Options).Value(member.Threads))
	return max(threads, 1)
}

// withThreads sets them before the other options, as engines clear a new table with all that they have.
func withThreads(entry config.Engine, threads int) config.Engine {
	others := roster.Settings(entry.Options).Without(member.Threads)
	entry.Options = []config.Option{{Name: member.Threads, Value: strconv.Itoa(threads)}}
	for _, option := range others {
		entry.Options = append(entry.Options, config.Option(option))
	}
	return entry
}
