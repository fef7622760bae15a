package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/spelling"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
	"github.com/quorum/quorum/proxy"
)

const (
	chess960Option   = "UCI_Chess960"
	configFileOption = "Config File"
)

// Side is a player's entry in the conditions, and the way to start it.
type Side struct {
	results.Side
	launch   Starter
	programs []program
	// inConfig are the options that a committee's file sets for its members.
	inConfig []config.Option
	// settings are the side's options, over those that every match sets.
	settings results.Options
}

// Entry is a side as the user asks for it.
type Entry struct {
	// Engine is a committee's file, "lmr" or a UCI executable.
	Engine string
	// Name, if set, replaces the name that is made from Engine and Options.
	Name    string
	Limits  results.Limits
	Options []config.Option
}

// open finds the side, and starts it once to learn its options.
func (e Entry) open(ctx context.Context, env proxy.Environment, chess960 bool) (*Side, error) {
	find := findEngine
	if strings.EqualFold(filepath.Ext(e.Engine), ".toml") {
		find = findCommittee
	}
	side, err := find(env, e.Engine)
	if err != nil {
		return nil, err
	}
	identity, err := side.introduce(ctx)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e.Engine, err)
	}
	// In a GUI a committee only warns of these, but a match would measure the wrong thing.
	for _, option := range side.inConfig {
		if _, err := spelling.Option(identity, option.Name); err != nil {
			return nil, fmt.Errorf("%s: %s %w", e.Engine, identity.Name, err)
		}
	}
	if side.Options, err = checkOptions(identity, e.Options); err != nil {
		return nil, UsageError{err}
	}
	if side.settings, err = fairSettings(identity, chess960); err != nil {
		return nil, err
	}
	maps.Copy(side.settings, side.Options)
	side.Engine = cmp.Or(side.Engine, identity.Name)
	side.Name = cmp.Or(e.Name, strings.TrimSpace(side.Name+" "+side.Options.String()))
	side.Limits = e.Limits
	// JSON would replace bytes that are not UTF-8, and a resumed match would then differ from its file.
	side.Name = strings.ToValidUTF8(side.Name, "?")
	for name, value := range side.Options {
		side.Options[name] = strings.ToValidUTF8(value, "?")
	}
	return side, nil
}

// tellApart gives two sides of one name different ones.
func tellApart(a, b *Side) {
	switch {
	case a.Name != b.Name:
	case a.Limits != b.Limits:
		a.Name, b.Name = a.Name+" ("+a.Limits.String()+")", b.Name+" ("+b.Limits.String()+")"
	default:
		a.Name, b.Name = a.Name+" (A)", b.Name+" (B)"
	}
}

// findEngine takes the native engine's name, or else a UCI executable.
func findEngine(_ proxy.Environment, name string) (*Side, error) {
	var command host.Command
	var err error
	if name == config.BuiltinPlugin {
		command.Path, err = os.Executable()
		command.Args = []string{config.BuiltinPlugin}
	} else {
		command.Path, err = config.FindCommand(name, ".")
	}
	if err != nil {
		return nil, err
	}
	executable, err := identifyProgram(command.Path)
	if err != nil {
		return nil, err
	}
	return &Side{
		Side:     results.Side{Name: strings.TrimSuffix(filepath.Base(name), ".exe"), Digest: executable.digest},
		programs: []program{executable},
		launch:   func(ctx context.Context) (Player, error) { return host.StartUCI(ctx, command) },
	}, nil
}

// introduce starts the side, only to see it get ready and hear its options.
func (s *Side) introduce(ctx context.Context) (engine.Identity, error) {
	ctx, cancel := context.WithTimeout(ctx, readyTimeout)
	defer cancel()
	player, err := s.launch(ctx)
	if err != nil {
		return engine.Identity{}, err
	}
	err = player.Ready(ctx)
	return player.Identity(), errors.Join(err, player.Close())
}

// Start launches the side and sets its options. It is a [Starter].
func (s *Side) Start(ctx context.Context) (Player, error) {
	for _, executable := range s.programs {
		if err := executable.checkUnchanged(); err != nil {
			return nil, err
		}
	}
	player, err := s.launch(ctx)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(s.settings)) {
		if err := player.SetOption(ctx, name, s.settings[name]); err != nil {
			return nil, errors.Join(err, player.Close())
		}
	}
	return player, nil
}

// checkOptions spells options as the engine does, or says why it cannot take them.
func checkOptions(identity engine.Identity, given []config.Option) (results.Options, error) {
	options := results.Options{}
	for _, wanted := range given {
		option, err := spelling.Option(identity, wanted.Name)
		if err != nil {
			return nil, fmt.Errorf("%s %w", identity.Name, err)
		}
		switch option.Name {
		case chess960Option:
			return nil, fmt.Errorf("%s is set by --chess960", option.Name)
		case configFileOption:
			return nil, fmt.Errorf("instead of setting %s, give that .toml file as the side", option.Name)
		}
		value, err := option.Normalize(wanted.Value)
		if err != nil {
			return nil, err
		}
		options[option.Name] = value
	}
	return options, nil
}

// fairSettings are the options that a fair match needs.
func fairSettings(identity engine.Identity, chess960 bool) (results.Options, error) {
	settings := results.Options{}
	if option, ok := identity.Option("OwnBook"); ok {
		settings[option.Name] = "false"
	}
	if chess960 {
		option, ok := identity.Option(chess960Option)
		if !ok {
			return nil, fmt.Errorf("%s cannot play Chess960: it has no option %s", identity.Name, chess960Option)
		}
		settings[option.Name] = "true"
	}
	return settings, nil
}
