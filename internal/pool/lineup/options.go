package lineup

import (
	"crypto/sha256"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/plugins/engine"
)

var (
	number = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)$`)
	// usesFiles matches the names of options that may have an engine read or write a file.
	usesFiles = regexp.MustCompile(`(?i:file|path|folder|directory|book|learn|save|debug|\blog(s|ging)?\b)|Log(ging)?$`)
	// logFile matches those that only say where it writes a log, which a worker does without.
	logFile = regexp.MustCompile(`(?i)log ?file$`)
)

// Option is one of a member's options.
type Option struct {
	Name, Value string
	// Own says that its value may not travel, so the worker's config must give one.
	Own bool
}

// CheckOptions says why settings may not be sent to an engine from another machine, if any may not.
// Those that may are numbers, switches and choices that the engine declares, and that have no bearing on files.
func CheckOptions(declared engine.Identity, settings member.Settings) error {
	for _, setting := range settings {
		option, known := declared.Option(setting.Name)
		if !known {
			return fmt.Errorf("%s has no option %q", declared.Name, setting.Name)
		}
		if !mayTravel(option, setting.Value) {
			return fmt.Errorf("the option %s may name a file, so a pool does not carry it: a worker takes such options only from its own config", option.Name)
		}
	}
	return nil
}

func mayTravel(option engine.Option, value string) bool {
	switch option.Type {
	case engine.Spin:
		return number.MatchString(value)
	case engine.Check, engine.Combo:
		value, err := option.Normalize(value)
		return err == nil && (!usesFiles.MatchString(option.Name) || value == "false")
	case engine.String: // Engines declare their fractions as text.
		return number.MatchString(value) && number.MatchString(option.Default) && !usesFiles.MatchString(option.Name)
	default:
		return false
	}
}

// travelling returns a member's options without the values that may not travel.
func travelling(declared engine.Identity, given []config.Option) (options []Option) {
	for _, setting := range given {
		switch option, known := declared.Option(setting.Name); {
		case !known || logFile.MatchString(setting.Name):
		case mayTravel(option, setting.Value):
			options = append(options, Option{Name: option.Name, Value: setting.Value})
		default:
			options = append(options, Option{Name: option.Name, Own: true})
		}
	}
	return options
}

// arrived returns the options that a worker gives one of its engines, whose own are those of its config.
func arrived(declared engine.Identity, wanted []Option, own []config.Option) (options []config.Option, err error) {
	for _, option := range wanted {
		switch settings := roster.Settings(own); {
		case !option.Own:
			err = CheckOptions(declared, member.Settings{{Name: option.Name, Value: option.Value}})
		case settings.Has(option.Name):
			option.Value = settings.Value(option.Name)
		default:
			err = fmt.Errorf("its config gives %s no option %s, which a pool does not carry", declared.Name, option.Name)
		}
		if err != nil {
			return nil, err
		}
		options = append(options, config.Option{Name: option.Name, Value: option.Value})
	}
	return options, nil
}

// fileNames is a digest of the values that do not travel, without their folders. The folders of tables have no name that matters.
func fileNames(options []Option, given []config.Option) string {
	var names []string
	for _, option := range options {
		if option.Own && !strings.EqualFold(option.Name, member.SyzygyPath) {
			names = append(names, path.Base(strings.ReplaceAll(roster.Settings(given).Value(option.Name), `\`, "/")))
		}
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", names)))
}
