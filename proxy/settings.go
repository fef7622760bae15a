package proxy

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/spelling"
	"github.com/quorum/quorum/plugins/engine"
)

// setting is a value for an option.
type setting struct {
	name, value string
}

// settings are values for options, in the order in which they were first given.
// Names match in any case.
type settings []setting

func (s settings) index(name string) int {
	return slices.IndexFunc(s, func(given setting) bool { return strings.EqualFold(given.name, name) })
}

func (s settings) lookup(name string) (value string, found bool) {
	if i := s.index(name); i >= 0 {
		return s[i].value, true
	}
	return "", false
}

func (s settings) value(name string) string {
	value, _ := s.lookup(name)
	return value
}

// with returns a copy in which the option has this value.
func (s settings) with(name, value string) settings {
	s = slices.Clone(s)
	if i := s.index(name); i >= 0 {
		s[i].value = value
		return s
	}
	return append(s, setting{name, value})
}

// without returns a copy in which the option has no value.
func (s settings) without(name string) settings {
	return slices.DeleteFunc(slices.Clone(s), func(given setting) bool { return strings.EqualFold(given.name, name) })
}

func (s settings) multiPV() int {
	lines, _ := strconv.Atoi(cmp.Or(s.value(optionMultiPV), "1"))
	return max(lines, 1)
}

// since returns what an engine that has the old settings must be told.
func (s settings) since(old settings, identity engine.Identity) (changes settings) {
	for _, was := range old {
		if option, _ := identity.Option(was.name); s.index(was.name) < 0 && was.value != option.Default {
			changes = append(changes, setting{was.name, option.Default})
		}
	}
	for _, now := range s {
		if was, found := old.lookup(now.name); !found || was != now.value {
			changes = append(changes, now)
		}
	}
	return changes
}

// wishes are the options that the GUI's choices imply for one member.
type wishes struct {
	// committee comes from the committee's own options. The config file overrides it.
	committee settings
	// overrides were set for this member, or for all at once. They override the config file.
	overrides settings
}

func (w wishes) equal(other wishes) bool {
	return slices.Equal(w.committee, other.committee) && slices.Equal(w.overrides, other.overrides)
}

// resolve returns the options that an engine should have: only those that it declares, in its
// own spelling and range.
func (w wishes) resolve(identity engine.Identity, spec config.Engine, complain func(string)) (resolved settings) {
	apply := func(name, value string, complain func(string)) {
		option, declared := identity.Option(name)
		if !declared {
			complain(fmt.Sprintf("has no option %q%s", name, suggest(name, identity.Options)))
			return
		}
		normal, err := option.Normalize(value)
		if n, notNumber := strconv.ParseInt(value, 10, 64); err != nil && option.Type == engine.Spin && notNumber == nil {
			normal = strconv.FormatInt(max(option.Min, min(n, option.Max)), 10)
			complain(fmt.Sprintf("gets %s instead: %v", normal, err))
		} else if err != nil {
			complain(fmt.Sprintf("keeps its own value: %v", err))
			return
		}
		resolved = resolved.with(option.Name, normal)
	}
	for _, given := range w.committee {
		apply(given.name, given.value, func(string) {})
	}
	for _, given := range slices.Concat(fileSettings(spec), w.overrides) {
		apply(given.name, given.value, complain)
	}
	return resolved
}

func fileSettings(spec config.Engine) settings {
	given := make(settings, len(spec.Options))
	for i, option := range spec.Options {
		given[i] = setting{option.Name, option.Value}
	}
	return given
}

// suggest ends a message about an unknown option with the name that was probably meant.
func suggest(name string, options []engine.Option) string {
	if nearest, found := spelling.Nearest(name, spelling.OptionNames(options)); found {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}
