package match

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/internal/spelling"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy"
)

const configFileOption = "Config File"

// namesFile matches the options whose values are paths, such as EvalFile and SyzygyPath.
var namesFile = regexp.MustCompile(`(?i)file|path`)

// Entry is a side as the user asks for it.
type Entry struct {
	// Engine is a committee's file, "lmr" or a UCI executable.
	Engine string
	// Name, if set, replaces the name that is made from Engine and Options.
	Name    string
	Limits  results.Limits
	Options []config.Option
	// Ponder lets it think on the opponent's time, if it can.
	Ponder bool
}

func (e Entry) isCommittee() bool {
	return strings.EqualFold(filepath.Ext(e.Engine), ".toml")
}

// find finds the side's files, and starts nothing.
func (e Entry) find(env proxy.Environment) (*Side, error) {
	if e.isCommittee() {
		cfg, err := config.Load(e.Engine)
		if err != nil {
			return nil, err
		}
		return CommitteeSide(env, strings.TrimSuffix(filepath.Base(e.Engine), filepath.Ext(e.Engine)), cfg)
	}

	// The native engine runs as a plugin, which can refuse an option. UCI has no way to.
	entry := config.Engine{Name: strings.TrimSuffix(filepath.Base(e.Engine), ".exe")}
	var err error
	if e.Engine == config.BuiltinPlugin {
		entry.Plugin = config.BuiltinPlugin
	} else if entry.Command, err = config.FindCommand(e.Engine, "."); err != nil {
		return nil, err
	}
	return engineSide(env, config.Config{Rules: config.Chess}, entry)
}

// engineSide prepares one engine to play by itself, with no committee around it.
func engineSide(env proxy.Environment, cfg config.Config, entry config.Engine) (*Side, error) {
	executable, err := identifyMember(cfg, entry)
	if err != nil {
		return nil, err
	}
	cfg.Strict = true
	side := &Side{
		Side:     results.Side{Name: entry.Name, Digest: executable.digest},
		spec:     roster.Spec(cfg, entry, env.Start, env.Notify),
		programs: []program{executable},
		threads:  1,
	}
	if entry.Time = 1; config.CheckName(entry.Name) != nil {
		entry.Name = "engine"
	}
	side.cfg = Alone(cfg, entry)
	side.spec.StartLimit = handshakeLimit
	return side, nil
}

// enter gives the side its options, tries it with them, and completes its entry in the conditions.
func (e Entry) enter(ctx context.Context, side *Side, chess960 bool) error {
	chosen, err := e.settings(side)
	if err != nil {
		return UsageError{err}
	}
	if side.options.Chosen = chosen; chess960 {
		side.options.Chosen = chosen.With(member.Chess960, "true")
	}
	if e.Ponder {
		side.options.Offered = side.options.Offered.With(member.Ponder, "true")
	}
	if threads, err := strconv.Atoi(chosen.Value(member.Threads)); err == nil {
		side.threads = max(side.threads, threads)
	}
	side.Weakened = side.Weakened || limitsStrength(chosen)
	identity, fault := side.Try(ctx)
	if identity != nil {
		identity.Name = cmp.Or(identity.Name, side.Name)
		if side.Options, err = spellOptions(*identity, e.Options); err != nil {
			return UsageError{err}
		}
		if _, declared := identity.Option(member.Chess960); chess960 && !declared {
			return fmt.Errorf("%s cannot play Chess960: it has no option %s", identity.Name, member.Chess960)
		}
		side.identity = *identity
		_, canPonder := identity.Option(member.Ponder)
		side.Engine, side.Ponder = cmp.Or(side.Engine, identity.Name), e.Ponder && canPonder
	}
	if fault != nil {
		return fmt.Errorf("%s: %w", e.Engine, fault)
	}
	side.Name = storable(cmp.Or(e.Name, strings.TrimSpace(side.Name+" "+side.Options.String())))
	side.Limits = e.Limits
	return nil
}

// settings are the options as the side is sent them.
func (e Entry) settings(side *Side) (settings member.Settings, err error) {
	for _, option := range e.Options {
		switch {
		case strings.EqualFold(option.Name, member.Chess960):
			return nil, fmt.Errorf("%s is set by --chess960", member.Chess960)
		case e.Ponder && strings.EqualFold(option.Name, member.Ponder) && !strings.EqualFold(option.Value, "true"):
			return nil, fmt.Errorf("%s is set by --ponder; for one side to ponder, use --a-ponder or --b-ponder", member.Ponder)
		case strings.EqualFold(option.Name, configFileOption):
			return nil, fmt.Errorf("instead of setting %s, give that .toml file as the side", configFileOption)
		case namesFile.MatchString(option.Name) && !e.isCommittee():
			option.Value = locate(option.Value, filepath.Dir(side.programs[0].path))
		}
		settings = settings.With(option.Name, option.Value)
	}
	return settings, nil
}

// locate spells out a relative path that the user's folder has, if the engine's own folder lacks it.
func locate(path, engineFolder string) string {
	exists := func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	}
	if absolute, err := filepath.Abs(path); err == nil && exists(path) && !exists(filepath.Join(engineFolder, path)) {
		return absolute
	}
	return path
}

// spellOptions spells options as the engine does, or says why it cannot take them.
func spellOptions(identity engine.Identity, given []config.Option) (results.Options, error) {
	options := results.Options{}
	for _, wanted := range given {
		option, err := spelling.Option(identity, wanted.Name)
		if err != nil {
			return nil, fmt.Errorf("%s %w", identity.Name, err)
		}
		value, err := option.Normalize(wanted.Value)
		if err != nil {
			return nil, err
		}
		options[option.Name] = storable(value)
	}
	return options, nil
}

// storable replaces bytes that are not UTF-8. JSON would, and a resumed match would then differ from its file.
func storable(text string) string {
	return strings.ToValidUTF8(text, "?")
}

// tellApart gives two sides of one name different ones.
func tellApart(a, b *Side) {
	switch {
	case a.Name != b.Name:
	case a.Limits != b.Limits:
		a.Name, b.Name = a.Name+" ("+a.Limits.String()+")", b.Name+" ("+b.Limits.String()+")"
	case a.Ponder && !b.Ponder:
		a.Name += " (ponder)"
	case b.Ponder && !a.Ponder:
		b.Name += " (ponder)"
	default:
		a.Name, b.Name = a.Name+" (A)", b.Name+" (B)"
	}
}
