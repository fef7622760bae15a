package main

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
	"github.com/quorum/quorum/internal/tool/match"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
)

const (
	chess960Option   = "UCI_Chess960"
	configFileOption = "Config File"
)

// matchSide is a side's entry in the conditions, and the way to start it.
type matchSide struct {
	results.Side
	launch   match.Starter
	programs []matchProgram
	// inConfig are the options that a committee's file sets for its members.
	inConfig []optionFlag
	// settings are the side's options, over those that every match sets.
	settings results.Options
}

func openSides(ctx context.Context, flags *matchFlags, aArg, bArg string) (a, b *matchSide, err error) {
	if a, err = openSide(ctx, aArg, flags.a, flags.chess960); err != nil {
		return nil, nil, fmt.Errorf("side A: %w", err)
	}
	if b, err = openSide(ctx, bArg, flags.b, flags.chess960); err != nil {
		return nil, nil, fmt.Errorf("side B: %w", err)
	}
	switch {
	case a.Name != b.Name:
	case a.Limits != b.Limits:
		a.Name, b.Name = a.Name+" ("+a.Limits.String()+")", b.Name+" ("+b.Limits.String()+")"
	default:
		a.Name, b.Name = a.Name+" (A)", b.Name+" (B)"
	}
	return a, b, nil
}

// openSide finds a side, and starts it once to learn its options.
func openSide(ctx context.Context, arg string, flags sideFlags, chess960 bool) (*matchSide, error) {
	find := findEngineSide
	if strings.EqualFold(filepath.Ext(arg), ".toml") {
		find = findCommitteeSide
	}
	side, err := find(arg)
	if err != nil {
		return nil, err
	}
	identity, err := side.introduce(ctx)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", arg, err)
	}
	// In a GUI a committee only warns of these, but a match would measure the wrong thing.
	for _, option := range side.inConfig {
		if _, err := spelling.Option(identity, option.name); err != nil {
			return nil, fmt.Errorf("%s: %s %w", arg, identity.Name, err)
		}
	}
	if side.Options, err = checkOptions(identity, flags.options); err != nil {
		return nil, usageError{err}
	}
	if side.settings, err = matchSettings(identity, chess960); err != nil {
		return nil, err
	}
	maps.Copy(side.settings, side.Options)
	side.Engine = cmp.Or(side.Engine, identity.Name)
	side.Name = cmp.Or(flags.name, strings.TrimSpace(side.Name+" "+side.Options.String()))
	side.Limits = flags.limits
	// JSON would replace bytes that are not UTF-8, and a resumed match would then differ from its file.
	side.Name = strings.ToValidUTF8(side.Name, "?")
	for name, value := range side.Options {
		side.Options[name] = strings.ToValidUTF8(value, "?")
	}
	return side, nil
}

// findEngineSide takes the native engine's name, or else a UCI executable.
func findEngineSide(arg string) (*matchSide, error) {
	var command host.Command
	var err error
	if arg == config.BuiltinPlugin {
		command.Path, err = os.Executable()
		command.Args = []string{config.BuiltinPlugin}
	} else {
		command.Path, err = config.FindCommand(arg, ".")
	}
	if err != nil {
		return nil, err
	}
	program, err := identifyProgram(command.Path)
	if err != nil {
		return nil, err
	}
	return &matchSide{
		Side:     results.Side{Name: strings.TrimSuffix(filepath.Base(arg), ".exe"), Digest: program.digest},
		programs: []matchProgram{program},
		launch:   func(ctx context.Context) (match.Player, error) { return host.StartUCI(ctx, command) },
	}, nil
}

// introduce starts the side, only to see it get ready and hear its options.
func (s *matchSide) introduce(ctx context.Context) (engine.Identity, error) {
	ctx, cancel := context.WithTimeout(ctx, match.ReadyTimeout)
	defer cancel()
	player, err := s.launch(ctx)
	if err != nil {
		return engine.Identity{}, err
	}
	err = player.Ready(ctx)
	return player.Identity(), errors.Join(err, player.Close())
}

// start launches the side and sets its options.
func (s *matchSide) start(ctx context.Context) (match.Player, error) {
	for _, program := range s.programs {
		if err := program.checkUnchanged(); err != nil {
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
func checkOptions(identity engine.Identity, given []optionFlag) (results.Options, error) {
	options := results.Options{}
	for _, flag := range given {
		option, err := spelling.Option(identity, flag.name)
		if err != nil {
			return nil, fmt.Errorf("%s %w", identity.Name, err)
		}
		switch option.Name {
		case chess960Option:
			return nil, fmt.Errorf("%s is set by --chess960", option.Name)
		case configFileOption:
			return nil, fmt.Errorf("instead of setting %s, give that .toml file as the side", option.Name)
		}
		value, err := option.Normalize(flag.value)
		if err != nil {
			return nil, err
		}
		options[option.Name] = value
	}
	return options, nil
}

// matchSettings are the options that a fair match needs.
func matchSettings(identity engine.Identity, chess960 bool) (results.Options, error) {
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
