package engine

import (
	"fmt"
	"strconv"
	"strings"
)

// Option is a setting that an engine declares.
type Option struct {
	Name string
	Type OptionType
	// Default is the value at the start, as UCI text. A button has none.
	Default string
	// Min and Max bound a spin.
	Min, Max int64
	// Choices are the values of a combo.
	Choices []string
}

// OptionType is one of UCI's five kinds of option.
type OptionType string

// The kinds of option.
const (
	Check  OptionType = "check"
	Spin   OptionType = "spin"
	Combo  OptionType = "combo"
	Button OptionType = "button"
	String OptionType = "string"
)

// Option finds a declared option by name, in any case.
func (id Identity) Option(name string) (Option, bool) {
	for _, option := range id.Options {
		if strings.EqualFold(option.Name, name) {
			return option, true
		}
	}
	return Option{}, false
}

// Normalize returns value as the option spells it, or says why the option cannot take it.
func (o Option) Normalize(value string) (string, error) {
	switch o.Type {
	case Check:
		return o.choose(value, []string{"true", "false"})
	case Combo:
		return o.choose(value, o.Choices)
	case Spin:
		n, err := strconv.ParseInt(value, 10, 64)
		if err != nil || n < o.Min || n > o.Max {
			return "", fmt.Errorf("option %s takes a whole number from %d to %d, not %q", o.Name, o.Min, o.Max, value)
		}
		return strconv.FormatInt(n, 10), nil
	case Button:
		return "", nil
	default:
		if strings.ContainsAny(value, "\r\n") {
			return "", fmt.Errorf("option %s cannot hold a line break", o.Name)
		}
		return value, nil
	}
}

func (o Option) choose(value string, choices []string) (string, error) {
	for _, choice := range choices {
		if strings.EqualFold(choice, value) {
			return choice, nil
		}
	}
	return "", fmt.Errorf("option %s takes one of %s, not %q", o.Name, strings.Join(choices, ", "), value)
}
