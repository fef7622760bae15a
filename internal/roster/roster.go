// Package roster turns the members that a config describes into the specs by which they are run.
package roster

import (
	"context"
	"os"
	"strings"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
	"github.com/quorum/quorum/voters"
)

// Starter starts the process of one of a config's members, as proxy.Environment.Start does.
type Starter func(context.Context, config.Config, config.Engine) (host.Member, error)

// Spec returns the spec of one of cfg's members. Notify may be nil; its messages begin with the member's name.
func Spec(cfg config.Config, entry config.Engine, start Starter, notify func(message string)) member.Spec {
	spec := member.Spec{
		Start:    func(ctx context.Context) (member.Process, error) { return start(ctx, cfg, entry) },
		Options:  Settings(entry.Options),
		Unlisted: Settings(entry.UnlistedOptions),
		Strict:   cfg.Strict,
	}
	if entry.Role == config.Human {
		spec.Defaults = member.HumanDefaults
	}
	if notify != nil {
		spec.Notify = func(message string) { notify(entry.Name + " " + message) }
	}
	return spec
}

// HumanLimits returns the limits of a search by a model of people: one node, unless the config has others.
func HumanLimits(entry config.Engine) engine.Limits {
	if entry.Limit == (config.Limit{}) {
		return engine.Limits{Nodes: new(int64(1))}
	}
	return engine.Limits{Depth: entry.Limit.Depth, Nodes: entry.Limit.Nodes, MoveTime: entry.Limit.MoveTime}
}

// Offered returns what a config offers to each member that declares it: its tables.
func Offered(cfg config.Config) member.Settings {
	if len(cfg.Syzygy) == 0 {
		return nil
	}
	return member.Settings{{Name: member.SyzygyPath, Value: strings.Join(cfg.Syzygy, string(os.PathListSeparator))}}
}

// Settings returns a config's options as a member takes them.
func Settings(options []config.Option) member.Settings {
	settings := make(member.Settings, len(options))
	for i, option := range options {
		settings[i] = member.Setting(option)
	}
	return settings
}

// Files lists the files that a committee depends on.
func Files(cfg config.Config) []string {
	paths := []string{cfg.Path, cfg.Log, cfg.Script, cfg.Book}
	for _, member := range cfg.Members() {
		if path, err := cfg.Executable(member); err == nil {
			paths = append(paths, path)
		}
	}
	return paths
}

// Calibrations returns what each member's centipawns mean, where the config says.
func Calibrations(cfg config.Config) map[string]voters.Scale {
	scales := map[string]voters.Scale{}
	for _, member := range cfg.Engines {
		scales[member.Name] = member.Scale
	}
	return scales
}
