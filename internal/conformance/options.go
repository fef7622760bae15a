package conformance

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/quorum/quorum/plugins/engine"
)

func (x *exam) identity() (engine.Identity, error) {
	answer := make(chan engine.Identity, 1)
	if err := x.call("Identity", func() error { answer <- x.Engine.Identity(); return nil }); err != nil {
		return engine.Identity{}, err
	}
	return <-answer, nil
}

// checkIdentity holds an identity to what can be shown to a GUI.
func checkIdentity(x *exam) error {
	identity, err := x.identity()
	if err != nil {
		return err
	}
	if strings.TrimSpace(identity.Name) == "" {
		return errors.New("it has no name")
	}
	types := []engine.OptionType{engine.Check, engine.Spin, engine.Combo, engine.Button, engine.String}
	for i, option := range identity.Options {
		if strings.TrimSpace(option.Name) == "" || strings.ContainsAny(option.Name, "\r\n") {
			return fmt.Errorf("an option has the name %q", option.Name)
		}
		if _, twice := (engine.Identity{Options: identity.Options[:i]}).Option(option.Name); twice {
			return fmt.Errorf("option %s is declared twice", option.Name)
		}
		if !slices.Contains(types, option.Type) {
			return fmt.Errorf("option %s has the unknown type %q", option.Name, option.Type)
		}
		if _, err := option.Normalize(option.Default); err != nil {
			return fmt.Errorf("a default is not allowed: %w", err)
		}
	}
	return nil
}

// checkOptions sets each option to its default, and offers values that must be refused. Other
// values and buttons are left alone: they may take all the memory there is, or write files.
func checkOptions(x *exam) error {
	identity, err := x.identity()
	if err != nil {
		return err
	}
	const nonsense = "no such thing"
	if err := x.refuses(nonsense, "1"); err != nil {
		return err
	}
	for _, option := range identity.Options {
		switch option.Type {
		case engine.Button:
			continue
		case engine.Check, engine.Combo:
			err = x.refuses(option.Name, nonsense)
		case engine.Spin:
			err = x.refuses(option.Name, fmt.Sprint(option.Min-1))
		}
		if err != nil {
			return err
		}
		for _, name := range []string{option.Name, strings.ToUpper(option.Name)} {
			if err := x.accepts(name, option.Default); err != nil {
				return err
			}
		}
	}
	if err := x.Prepare(x.ctx); err != nil {
		return err
	}
	_, err = x.play(x.ordinary(), quickly())
	return err
}

func (x *exam) accepts(name, value string) error {
	return x.call(fmt.Sprintf("SetOption(%q, %q)", name, value), func() error { return x.Engine.SetOption(x.ctx, name, value) })
}

func (x *exam) refuses(name, value string) error {
	return x.call(fmt.Sprintf("SetOption(%q, %q)", name, value), func() error {
		if x.Engine.SetOption(x.ctx, name, value) == nil {
			return errors.New("it should have been refused")
		}
		return nil
	})
}
