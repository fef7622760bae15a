package lmr

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/lmr/internal/nnue"
	"github.com/quorum/quorum/plugins/lmr/internal/search"
)

const (
	defaultOverhead = 10 * time.Millisecond
	maxOverhead     = 5 * time.Second
	maxHashMB       = 1 << 16
	maxThreads      = 512
	// leastLMRDepth is the least depth that a reduction leaves short of quiescence.
	leastLMRDepth = 2
	// builtInNetwork is the value of EvalFile that names no file. So does an empty one.
	builtInNetwork = "<built-in>"
)

// setting is an option with the means to apply a value that the option has accepted.
type setting struct {
	engine.Option
	apply func(e *Engine, value string) error
}

func settings() []setting {
	defaults := search.DefaultOptions()
	return append([]setting{
		spin("Hash", search.DefaultHashMB, 1, maxHashMB, func(e *Engine, n int) { e.team.searchers.SetHash(n) }),
		spin("Threads", defaults.Threads, 1, maxThreads, func(e *Engine, n int) { e.searcher.Options.Threads = n }),
		spin("MultiPV", defaults.MultiPV, 1, board.MaxMoves, func(e *Engine, n int) { e.searcher.Options.MultiPV = n }),
		spin("Move Overhead", int(defaultOverhead.Milliseconds()), 0, int(maxOverhead.Milliseconds()),
			func(e *Engine, n int) { e.overhead = time.Duration(n) * time.Millisecond }),
		check("Ponder", false, func(*Engine, bool) {}), // only tells the GUI that it may send "go ponder"
		check("UCI_Chess960", false, func(e *Engine, on bool) { e.chess960 = on }),
		check("UCI_ShowWDL", false, func(e *Engine, on bool) { e.showWDL = on }),
		check("UCI_LimitStrength", false, func(e *Engine, on bool) { e.strength.limited = on }),
		spin("UCI_Elo", defaultElo, leastElo, mostElo, func(e *Engine, n int) { e.strength.elo = n }),
		spin("Skill Level", fullSkill, 0, fullSkill, func(e *Engine, n int) { e.strength.skill = n }),
		{engine.Option{Name: "Clear Hash", Type: engine.Button}, (*Engine).clearHash},
		{engine.Option{Name: "EvalFile", Type: engine.String, Default: builtInNetwork}, (*Engine).loadNetwork},
		{engine.Option{Name: "SyzygyPath", Type: engine.String}, (*Engine).loadTables},
		spin("SyzygyProbeLimit", defaults.ProbeLimit, 0, defaults.ProbeLimit, func(e *Engine, n int) { e.searcher.Options.ProbeLimit = n }),
		spin("SyzygyProbeDepth", defaults.ProbeDepth, 1, search.MaxDepth, func(e *Engine, n int) { e.searcher.Options.ProbeDepth = n }),
		check("LMR", defaults.LMR, func(e *Engine, on bool) { e.searcher.Options.LMR = on }),
		spin("LMRMinDepth", defaults.LMRMinDepth, leastLMRDepth, search.MaxDepth, func(e *Engine, n int) { e.searcher.Options.LMRMinDepth = n }),
		spin("LMRMinMove", defaults.LMRMinMove, 1, board.MaxMoves, func(e *Engine, n int) { e.searcher.Options.LMRMinMove = n }),
		check("History", defaults.History, func(e *Engine, on bool) { e.searcher.Options.History = on }),
		check("PVS", defaults.PVS, func(e *Engine, on bool) { e.searcher.Options.PVS = on }),
	}, tuningSettings()...)
}

func spin(name string, initial, least, most int, set func(*Engine, int)) setting {
	option := engine.Option{Name: name, Type: engine.Spin, Default: strconv.Itoa(initial), Min: int64(least), Max: int64(most)}
	return setting{option, func(e *Engine, value string) error {
		n, err := strconv.Atoi(value)
		if err == nil {
			set(e, n)
		}
		return err
	}}
}

func check(name string, initial bool, set func(*Engine, bool)) setting {
	option := engine.Option{Name: name, Type: engine.Check, Default: strconv.FormatBool(initial)}
	return setting{option, func(e *Engine, value string) error {
		set(e, value == "true")
		return nil
	}}
}

func (e *Engine) clearHash(string) error {
	e.searcher.Clear()
	return nil
}

func (e *Engine) loadNetwork(path string) error {
	var network *nnue.Network
	if path != builtInNetwork && path != "" {
		var err error
		if network, err = nnue.Load(path); err != nil {
			return fmt.Errorf("option EvalFile: %w", err)
		}
		network = e.team.share(network)
	}
	if network != e.searcher.Options.Network {
		e.searcher.Options.Network = network
		e.searcher.Clear() // the hash table holds the old network's evaluations
	}
	return nil
}

// Identity gives the engine's name and options.
func (*Engine) Identity() engine.Identity {
	identity := engine.Identity{Name: "Quorum LMR", Author: "the Quorum authors"}
	for _, s := range settings() {
		identity.Options = append(identity.Options, s.Option)
	}
	return identity
}

// SetOption sets an option. A value that is refused changes nothing.
func (e *Engine) SetOption(_ context.Context, name, value string) error {
	all := settings()
	i := slices.IndexFunc(all, func(s setting) bool { return strings.EqualFold(s.Name, name) })
	if i < 0 {
		return fmt.Errorf("there is no option %q", name)
	}
	value, err := all[i].Normalize(value)
	if err != nil {
		return err
	}
	return e.use(func() error { return all[i].apply(e, value) })
}
