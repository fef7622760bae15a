// Package lineup names a committee's engines by what they are, so that a worker can find the same ones among its own.
//
// A [Lineup] holds no path, command, argument or text option: whoever has the pool's secret must not be able to run
// programs or touch files on a worker. lineup.go describes a config, offer.go makes one from a worker's own engines,
// options.go says which options may travel, and probe.go tells engines apart and measures their speed.
package lineup

import (
	"context"
	"fmt"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/syzygy"
	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/voters"
)

// Lineup is a [config.Config] as it travels. The fields that are not explained here are as they are there.
type Lineup struct {
	Policy            voters.Name
	Master            string
	Parallel, Threads int
	Rules             config.Rules
	TrustMates        bool
	Settings          map[voters.Name]voters.Settings
	Seed              *int64
	Phases            []config.Phase
	// Script and Book are the digests of those files, and Tables is the most men in the endgame tables.
	Script, Book string
	Tables       int
	Members      []Member
}

// Member is a [config.Engine] as it travels.
type Member struct {
	Name              string
	Role              config.Role
	Isolated, Standby bool
	Weight, Time      float64
	Scale             voters.Scale
	Limit             config.Limit
	Options           []Option
	Identity          Identity
	// Digest is its executable's. Builds for other processors differ, so it only helps to choose among engines of one identity.
	Digest string
}

// Describe starts each of a config's members, to find out what it is.
func Describe(ctx context.Context, cfg config.Config, start roster.Starter) (l Lineup, err error) {
	l = Lineup{
		Policy: cfg.Policy, Master: cfg.Master, Parallel: cfg.Parallel, Threads: cfg.Threads, Rules: cfg.Rules,
		TrustMates: cfg.TrustMates, Settings: cfg.Settings, Seed: cfg.Seed, Phases: cfg.Phases, Tables: largestTable(cfg.Syzygy),
	}
	if l.Script, err = digest(cfg.Script); err != nil {
		return l, err
	}
	if l.Book, err = digest(cfg.Book); err != nil {
		return l, err
	}
	for _, entry := range cfg.Members() {
		described, err := describe(ctx, program{cfg, entry, start})
		if err != nil {
			return l, fmt.Errorf("%s %w", entry.Name, err)
		}
		l.Members = append(l.Members, described)
	}
	return l, nil
}

func describe(ctx context.Context, p program) (m Member, err error) {
	entry := p.entry
	m = Member{
		Name: entry.Name, Role: entry.Role, Isolated: entry.Isolated, Standby: entry.Standby,
		Weight: entry.Weight, Time: entry.Time, Scale: entry.Scale, Limit: entry.Limit,
	}
	first, err := p.probe(ctx, probeLimit)
	if err != nil {
		return m, err
	}
	var second probed
	if first.nodes > 0 {
		if second, err = p.probe(ctx, slowest*probeLimit); err != nil {
			return m, err
		}
	}
	m.Options, m.Identity = travelling(first.declared, entry.Options), Identity{Name: first.declared.Name, Nodes: first.nodes}
	if first.nodes == 0 || first.nodes != second.nodes {
		m.Identity.Nodes, m.Identity.Files = 0, fileNames(m.Options, entry.Options)
	}
	m.Digest, err = p.digest()
	return m, err
}

// digest is the SHA-256 of a file, or empty if the path is.
func digest(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	return files.Digest(path)
}

func largestTable(folders []string) int {
	tables, _ := syzygy.Open(folders) // Whoever uses them tells of their faults.
	defer tables.Close()
	return tables.MaxPieces()
}
