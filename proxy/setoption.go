package proxy

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/voters"
)

// SetOption implements engine.Engine. It takes one of the committee's own options, a member's as
// "<member>.<option>", or a member's by its plain name, for every member that declares it.
// Members get the new value as soon as they are idle.
func (c *Committee) SetOption(_ context.Context, name, value string) error {
	c.awaitIntroductions()
	if option, own := (engine.Identity{Options: c.ownOptions()}).Option(name); own {
		return c.setOwn(option, value)
	}
	defer c.shareOptions()

	// A member's name may hold dots, so of those that fit, the longest is meant.
	var named *member
	for _, m := range c.members {
		if _, fits := m.unqualify(name); fits && (named == nil || len(m.spec.Name) > len(named.spec.Name)) {
			named = m
		}
	}
	if named != nil {
		return c.setForMember(named, name, value)
	}
	return c.setForAll(name, value)
}

// unqualify is the reverse of qualify, in any case.
func (m *member) unqualify(name string) (option string, fits bool) {
	prefix := m.qualify("")
	if len(name) <= len(prefix) || !strings.EqualFold(name[:len(prefix)], prefix) {
		return "", false
	}
	return name[len(prefix):], true
}

func (c *Committee) setOwn(option engine.Option, value string) error {
	value, err := normalizeOwn(option, value)
	if err != nil {
		return err
	}
	old, set := c.options.own.lookup(option.Name)
	if !set {
		old = option.Default
	}
	if value == old {
		return nil
	}
	if option.Name == optionConfigFile {
		cfg, err := c.env.Load(cmp.Or(value, c.source))
		if err != nil {
			return fmt.Errorf("%w; the committee stays as it was", err)
		}
		c.convene(cfg)
	}
	c.options.own = c.options.own.without(option.Name)
	if value != option.Default {
		c.options.own = c.options.own.with(option.Name, value)
	}
	c.shareOptions()
	c.takeEffect(option, value)
	return nil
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

// takeEffect does what a changed option asks for beyond its value, and tells the user what follows.
func (c *Committee) takeEffect(option engine.Option, value string) {
	switch {
	case option.Default == asConfigured && value != asConfigured:
		c.env.say("%s is now %s, whatever the config file says", option.Name, value)
	case option.Default == asConfigured:
		c.env.say("%s follows the config file again", option.Name)
	case option.Name == optionConfigFile:
		c.env.say("the committee is now that of %s", cmp.Or(c.config.Path, "the built-in config"))
	case option.Name == optionThreads:
		c.announceShares(threads)
	case option.Name == optionHash:
		c.announceShares(hash)
	case option.Name == optionDebugLog && c.env.DebugLog != nil:
		c.env.DebugLog.SetPath(value)
	case option.Name == optionSyzygyPath && value != "" && len(c.declaring(optionSyzygyPath)) == 0:
		c.env.say("no member uses %s", optionSyzygyPath)
	}
}

func (c *Committee) declaring(option string) []*member {
	return slices.DeleteFunc(slices.Clone(c.members), func(m *member) bool {
		_, declared := m.option(option)
		return !declared
	})
}

func (c *Committee) setForMember(m *member, qualified, value string) (err error) {
	name, _ := m.unqualify(qualified)
	identity, known := m.introduction()
	option, declared := identity.Option(name)
	switch {
	case !known:
		// It is checked when the member has started.
		c.options.forMember = c.options.forMember.with(qualified, value)
		return nil
	case !declared:
		return fmt.Errorf("%s has no option %q%s", m.spec.Name, name, suggest(name, identity.Options))
	}
	c.options.forMember, err = c.override(c.options.forMember, qualified, option, value, m)
	return err
}

func (c *Committee) setForAll(name, value string) (err error) {
	members := c.declaring(name)
	if len(members) == 0 {
		return fmt.Errorf("there is no option %q%s", name, suggest(name, c.declaredOptions()))
	}
	// Members' ranges and choices may differ, and one that takes the value is enough.
	for _, m := range members {
		option, _ := m.option(name)
		if c.options.forAll, err = c.override(c.options.forAll, name, option, value, members...); err == nil {
			break
		}
	}
	return err
}

// override records the GUI's value for an option of some members, under key in given.
// The engine's own default is no override: it is what a GUI sends when its user chose nothing.
func (c *Committee) override(given settings, key string, option engine.Option, value string, members ...*member) (settings, error) {
	value, err := option.Normalize(value)
	if err != nil {
		return given, err
	}
	if option.Type == engine.Button {
		for _, m := range members {
			m.press(option.Name)
		}
		return given, nil
	}
	isDefault := value == asOffered(option).Default
	if old, set := given.lookup(key); set && old == value {
		return given, nil
	}
	for _, m := range members {
		switch inFile, set := fileSettings(m.spec).lookup(option.Name); {
		case !set || strings.EqualFold(inFile, value):
		case isDefault:
			c.env.say("%s stays %s as in the config file, since %s is the engine's default", m.qualify(option.Name), inFile, value)
		default:
			c.env.say("%s is now %s, which overrides %s in the config file", m.qualify(option.Name), value, inFile)
		}
	}
	if isDefault {
		return given.without(key), nil
	}
	return given.with(key, value), nil
}
