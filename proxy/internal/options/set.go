package options

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// Effect is what setting an option asks for, beyond new [Values.Assign]ments.
type Effect struct {
	// Changed names the committee's own option that has a new value, if one has.
	Changed string
	// Button is to be pressed on the members in Press, which are named.
	Button string
	Press  []string
	// Messages tell the user what follows.
	Messages []string
}

func (e *Effect) say(format string, args ...any) {
	e.Messages = append(e.Messages, fmt.Sprintf(format, args...))
}

// Set takes one of the committee's own options, a member's as "<member>.<option>", or a member's
// by its plain name, for every member that declares it.
func (v *Values) Set(c Committee, name, value string) (effect Effect, err error) {
	if strings.EqualFold(name, member.Variant) {
		return v.setVariant(c, value)
	}
	if option, own := (engine.Identity{Options: c.own()}).Option(name); own {
		return v.setOwn(c, option, value)
	}
	// A member's name may hold dots, so of those that fit, the longest is meant.
	var named *Member
	for i, m := range c.Members {
		if _, fits := m.unqualify(name); fits && (named == nil || len(m.Name) > len(named.Name)) {
			named = &c.Members[i]
		}
	}
	if named != nil {
		plain, _ := named.unqualify(name)
		if !named.mayDeclare(plain) {
			return effect, fmt.Errorf("%s has no option %q%s", named.Name, plain, member.Suggest(plain, named.Identity.Options))
		}
		return override(&v.forMember, name, plain, value, []Member{*named})
	}
	members := slices.DeleteFunc(slices.Clone(c.Members), func(m Member) bool { return !m.mayDeclare(name) })
	if len(members) == 0 {
		return effect, fmt.Errorf("there is no option %q%s", name, member.Suggest(name, c.Declared()))
	}
	if effect, err = override(&v.forAll, name, name, value, members); !slices.ContainsFunc(members, func(m Member) bool { return m.Known }) {
		effect.say("no member that has started has the option %q%s; it is kept for those that have not", name, member.Suggest(name, c.Declared()))
	}
	return effect, err
}

func (v *Values) setOwn(c Committee, option engine.Option, value string) (effect Effect, err error) {
	if value, err = normalizeOwn(option, value); err != nil {
		return effect, err
	}
	old := option.Default
	if v.own.Has(option.Name) {
		old = v.own.Value(option.Name)
	}
	if value == old {
		return effect, nil
	}
	if v.own = v.own.Without(option.Name); value != option.Default {
		v.own = v.own.With(option.Name, value)
	}
	switch effect.Changed = option.Name; {
	case option.Default == asConfigured && value != asConfigured:
		effect.say("%s is now %s, whatever the config file says", option.Name, value)
	case option.Default == asConfigured:
		effect.say("%s follows the config file again", option.Name)
	case option.Name == member.Threads || option.Name == member.Hash:
		effect.say("%s", v.describeShares(c, option.Name))
	case v.Limited() && slices.Contains(limiting, option.Name):
		effect.say("%s", v.describeStrength(c))
	}
	return effect, nil
}

func normalizeOwn(option engine.Option, value string) (string, error) {
	if option.Type != engine.String || option.Default != asConfigured {
		return option.Normalize(value)
	}
	if value == "" || strings.EqualFold(value, asConfigured) {
		return asConfigured, nil
	}
	if weight, err := strconv.ParseFloat(value, 64); err == nil && voters.MinWeight <= weight && weight <= voters.MaxWeight {
		return value, nil
	}
	return "", fmt.Errorf("option %s takes the word %s or a number from %v to %v, not %q",
		option.Name, asConfigured, voters.MinWeight, voters.MaxWeight, value)
}

// override records the GUI's value for an option of some members, under key in given.
// The engine's own default is no override: it is what a GUI sends when its user chose nothing.
func override(given *member.Settings, key, name, value string, members []Member) (effect Effect, err error) {
	option, value, err := accept(name, value, members)
	switch {
	case err != nil:
		return effect, err
	case option.Type == "": // It is checked when the member has started.
		*given = given.With(key, value)
		return effect, nil
	case option.Type == engine.Button:
		for _, m := range members {
			if m.Known {
				effect.Button, effect.Press = option.Name, append(effect.Press, m.Name)
			}
		}
		return effect, nil
	case given.Has(key) && given.Value(key) == value:
		return effect, nil
	}

	isDefault := value == asOffered(option).Default
	for _, m := range members {
		file, qualified := roster.Settings(m.Options), qualify(m.Name, option.Name)
		switch inFile := file.Value(option.Name); {
		case !file.Has(option.Name) || strings.EqualFold(inFile, value):
		case isDefault:
			effect.say("%s stays %s as in the config file, since %s is the engine's default", qualified, inFile, value)
		default:
			effect.say("%s is now %s, which overrides %s in the config file", qualified, value, inFile)
		}
	}
	if isDefault {
		*given = given.Without(key)
	} else {
		*given = given.With(key, value)
	}
	return effect, nil
}

// accept finds a member whose option takes the value. Their ranges and choices may differ, and one
// is enough. If none of them has started yet, the option is zero.
func accept(name, value string, members []Member) (option engine.Option, normal string, err error) {
	for _, m := range members {
		if option, declared := m.Identity.Option(name); declared {
			if normal, err = option.Normalize(value); err == nil {
				return option, normal, nil
			}
		}
	}
	return option, value, err
}
