package lineup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/plugins/engine"
)

// Offer is all that a worker runs: the members of its own config, and the native engine.
type Offer struct {
	cfg   config.Config
	start roster.Starter

	mu      sync.Mutex
	engines []offered
}

// offered is one of a worker's engines, as it was when it was last looked at.
type offered struct {
	entry    config.Engine
	digest   string
	declared engine.Identity
	fault    error
}

// NewOffer starts each of a config's members once, to learn its name.
func NewOffer(ctx context.Context, cfg config.Config, start roster.Starter) *Offer {
	o := &Offer{cfg: cfg, start: start}
	for _, entry := range append(slices.Clip(cfg.Members()), config.Engine{Name: config.BuiltinPlugin, Plugin: config.BuiltinPlugin}) {
		o.engines = append(o.engines, offered{entry: entry})
	}
	o.current(ctx)
	return o
}

// current returns the engines. It starts those again that have been rebuilt, or that failed.
func (o *Offer) current(ctx context.Context) []offered {
	o.mu.Lock()
	defer o.mu.Unlock()
	for i, known := range o.engines {
		p := program{o.cfg, known.entry, o.start}
		now := offered{entry: known.entry}
		if now.digest, now.fault = p.digest(); now.fault == nil && known.fault == nil && now.digest == known.digest {
			continue
		}
		if now.fault == nil {
			var found probed
			found, now.fault = p.probe(ctx, 0)
			now.declared = found.declared
		}
		o.engines[i] = now
	}
	return slices.Clone(o.engines)
}

// String names the engines, and says which do not start.
func (o *Offer) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	var names []string
	for _, own := range o.engines {
		name := own.declared.Name
		if own.fault != nil {
			name = fmt.Sprintf("not %s (%v)", own.entry.Name, own.fault)
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// Tables returns the worker's folders of endgame tables, if the largest there is of so many men. None are needed for zero.
func (o *Offer) Tables(men int) ([]string, error) {
	if men == 0 {
		return nil, nil
	}
	if own := largestTable(o.cfg.Syzygy); own != men {
		return nil, fmt.Errorf("it needs endgame tables of up to %d men, and its config's syzygy has %d", men, own)
	}
	return o.cfg.Syzygy, nil
}

// Configs returns a config of the worker's own engines for each lineup, or says why it has none.
func (o *Offer) Configs(ctx context.Context, lineups ...Lineup) (configs []config.Config, err error) {
	c := choice{Offer: o, engines: o.current(ctx), standsFor: map[string]Member{}}
	for _, l := range lineups {
		cfg, err := c.config(ctx, l)
		if err != nil {
			return nil, err
		}
		configs = append(configs, cfg)
	}
	return configs, nil
}

// choice is the picking of a worker's engines for one task.
type choice struct {
	*Offer
	engines []offered
	// standsFor has the member for which each executable was chosen, by its digest.
	standsFor map[string]Member
}

func (c choice) config(ctx context.Context, l Lineup) (cfg config.Config, err error) {
	cfg = config.Config{
		Path: c.cfg.Path, Policy: l.Policy, Master: l.Master, Parallel: l.Parallel, Threads: l.Threads, Rules: l.Rules,
		TrustMates: l.TrustMates, Settings: l.Settings, Seed: l.Seed, Phases: l.Phases,
	}
	var faults [3]error
	cfg.Syzygy, faults[0] = c.Tables(l.Tables)
	cfg.Script, faults[1] = ownFile("script", c.cfg.Script, l.Script)
	cfg.Book, faults[2] = ownFile("book", c.cfg.Book, l.Book)
	if err := cmp.Or(faults[:]...); err != nil {
		return cfg, err
	}
	for _, wanted := range l.Members {
		entry, err := c.member(ctx, wanted)
		if err != nil {
			return cfg, err
		}
		if wanted.Role == config.Human {
			cfg.Human = &entry
		} else {
			cfg.Engines = append(cfg.Engines, entry)
		}
	}
	// What comes from another machine is checked as a file is.
	text, err := config.Marshal(cfg, cfg.Path, config.Comments{})
	if err != nil {
		return cfg, fmt.Errorf("the committee is not valid: %w", errors.Unwrap(err))
	}
	return config.Parse(text, cfg.Path)
}

// ownFile returns the path of the worker's script or book, if one is wanted and it has that digest.
func ownFile(what, path, wanted string) (string, error) {
	if wanted == "" {
		return "", nil
	}
	if own, err := digest(path); err != nil || own != wanted {
		return "", cmp.Or(err, fmt.Errorf("its config does not have the committee's %s", what))
	}
	return path, nil
}

// member finds the engine that has a member's identity. It starts none that has another name.
func (c choice) member(ctx context.Context, wanted Member) (config.Engine, error) {
	var firstFault error
	for _, own := range c.candidates(wanted) {
		entry, err := c.try(ctx, own, wanted)
		if err == nil {
			c.standsFor[own.digest] = wanted
			return entry, nil
		}
		firstFault = cmp.Or(firstFault, err)
	}
	return config.Engine{}, cmp.Or(firstFault, fmt.Errorf("its config has no %q; it offers %v", wanted.Identity.Name, c.Offer))
}

// candidates lists the engines of a member's "id name": first the very same executable, then one that the config calls the same.
func (c choice) candidates(wanted Member) []offered {
	rank := func(own offered) int {
		sameFile, sameName := own.digest == wanted.Digest, strings.EqualFold(own.entry.Name, wanted.Name)
		return slices.Index([]bool{sameFile && sameName, sameFile, sameName, true}, true)
	}
	named := slices.DeleteFunc(slices.Clone(c.engines), func(own offered) bool { return own.fault != nil || own.declared.Name != wanted.Identity.Name })
	slices.SortStableFunc(named, func(a, b offered) int { return rank(a) - rank(b) })
	return named
}

// try returns an engine with a member's settings, if it then searches as that member does.
func (c choice) try(ctx context.Context, own offered, wanted Member) (entry config.Engine, err error) {
	entry = own.entry
	entry.Name, entry.Role, entry.Isolated, entry.Standby = wanted.Name, wanted.Role, wanted.Isolated, wanted.Standby
	entry.Weight, entry.Time, entry.Scale, entry.Limit = wanted.Weight, wanted.Time, wanted.Scale, wanted.Limit
	if entry.Options, err = arrived(own.declared, wanted.Options, own.entry.Options); err != nil {
		return entry, err
	}
	identity := wanted.Identity
	if identity.Nodes == 0 && fileNames(wanted.Options, entry.Options) != identity.Files {
		return entry, fmt.Errorf("the options of its %s name other files", identity.Name)
	}
	if identity.Nodes > 0 {
		found, err := program{c.cfg, entry, c.start}.probe(ctx, slowest*probeLimit)
		if err != nil {
			return entry, fmt.Errorf("%s %w", own.entry.Name, err)
		}
		if found.nodes != identity.Nodes {
			return entry, fmt.Errorf("its %s is not the same engine: a fixed search takes %d nodes, not %d", identity.Name, found.nodes, identity.Nodes)
		}
	}
	// Two builds may differ only in their speed or their use of time, and a match between them must not be played by one.
	if other, taken := c.standsFor[own.digest]; taken && other.Digest != wanted.Digest {
		return entry, fmt.Errorf("%s and %s are two executables, and it has only one for both: its config needs a member with each name", other.Name, wanted.Name)
	}
	return entry, nil
}
