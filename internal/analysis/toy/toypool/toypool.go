// Package toypool puts toy members on a pool, for the tests of analysis.
package toypool

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis/runner"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/pool/lineup"
	"github.com/quorum/quorum/internal/pool/pooltest"
	"github.com/quorum/quorum/plugins/host"
)

// Command returns members whose searches go to the pool.
func Command(tb testing.TB, members session.Members, rig *pooltest.Rig) session.Members {
	members.Config, members.Pool = installed(tb, members.Config), rig.Pool()
	return members
}

// Work starts a worker that has these members, and takes one job at a time.
func Work(tb testing.TB, members session.Members, rig *pooltest.Rig, name string) {
	start := func(ctx context.Context, cfg config.Config, entry config.Engine) (host.Member, error) {
		if entry.Plugin == config.BuiltinPlugin {
			return nil, errors.New("is no toy")
		}
		return members.Start(ctx, cfg, entry)
	}
	rig.Work(name, 1, runner.Kind, runner.Service(start, lineup.NewOffer(tb.Context(), installed(tb, members.Config), start)))
}

// installed gives each member an executable, as a pool expects. None is run.
func installed(tb testing.TB, cfg config.Config) config.Config {
	path := filepath.Join(tb.TempDir(), "toy.exe")
	if err := os.WriteFile(path, nil, 0o700); err != nil {
		tb.Fatal(err)
	}
	cfg.Engines = slices.Clone(cfg.Engines)
	for i := range cfg.Engines {
		cfg.Engines[i].Command = path
	}
	return cfg
}
