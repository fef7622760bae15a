package uci

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/quorum/quorum/plugins/engine"
)

// Empty is how UCI spells the empty string. Not every engine knows it.
const Empty = "<empty>"

// ParseSetOption reads what follows "setoption". The value keeps its bytes and inner spacing.
func ParseSetOption(args string) (name, value string, err error) {
	_, _, args = cutAt(args, "name")
	name, _, value = cutAt(args, "value")
	if name == "" {
		return "", "", errors.New(`setoption: expected "name" and the option's name`)
	}
	return name, parseValue(value), nil
}

func parseValue(text string) string {
	if text = trim(text); text != Empty {
		return text
	}
	return ""
}

// AppendSetOption appends a "setoption" line, with the value as it is given.
func AppendSetOption(line []byte, option engine.Option, value string) []byte {
	line = appendText(append(line, "setoption name "...), option.Name)
	if option.Type != engine.Button {
		line = appendText(append(line, " value "...), value)
	}
	return append(line, '\n')
}

func appendValue(line []byte, value string) []byte {
	if value == "" {
		return append(line, Empty...)
	}
	return appendText(line, value)
}

// ParseOption reads what follows "option", and mends what it can: engines leave out defaults
// and ranges, and put defaults outside their own ranges.
func ParseOption(args string) (engine.Option, error) {
	_, _, rest := cutAt(args, "name")
	option, rest := cutNameAndType(rest)
	if option.Name == "" {
		return option, fmt.Errorf("option %q has no name or no known type", trim(args))
	}

	switch option.Type {
	case engine.String:
		_, _, value := cutAt(rest, "default")
		option.Default = parseValue(value)
	case engine.Check:
		option.Default = strconv.FormatBool(strings.EqualFold(field(rest, "default"), "true"))
	case engine.Spin:
		option.Min = numberField(rest, "min", math.MinInt32)
		option.Max = max(option.Min, numberField(rest, "max", math.MaxInt32))
		value := numberField(rest, "default", 0)
		option.Default = strconv.FormatInt(max(option.Min, min(value, option.Max)), 10)
	case engine.Combo:
		return withChoices(option, rest)
	case engine.Button:
	}
	return option, nil
}

// cutNameAndType finds the first "type" that a known type follows: a name may hold any word.
func cutNameAndType(text string) (option engine.Option, rest string) {
	for rest = text; rest != ""; {
		_, _, rest = cutAt(rest, "type")
		word, after := Cut(rest)
		switch kind := engine.OptionType(word); kind {
		case engine.Check, engine.Spin, engine.Combo, engine.Button, engine.String:
			return engine.Option{Name: trim(text[:len(text)-len(rest)-len("type")]), Type: kind}, after
		}
	}
	return option, ""
}

func withChoices(option engine.Option, fields string) (engine.Option, error) {
	for _, keyword, rest := cutAt(fields, "var"); keyword != ""; _, keyword, rest = cutAt(rest, "var") {
		if choice, _, _ := cutAt(rest, "var", "default"); choice != "" {
			option.Choices = append(option.Choices, choice)
		}
	}
	value := field(fields, "default")
	if _, err := option.Normalize(value); err != nil && value != "" {
		option.Choices = append(option.Choices, value)
	}
	if len(option.Choices) == 0 {
		return option, fmt.Errorf("option %q has no choices", option.Name)
	}
	if option.Default, _ = option.Normalize(value); option.Default == "" {
		option.Default = option.Choices[0]
	}
	return option, nil
}

func field(fields, keyword string) string {
	_, _, rest := cutAt(fields, keyword)
	value, _, _ := cutAt(rest, "default", "min", "max", "var")
	return value
}

func numberField(fields, keyword string, absent int64) int64 {
	if n, ok := parseNumber(field(fields, keyword)); ok {
		return n
	}
	return absent
}

// AppendIdentity appends the whole answer to "uci".
func AppendIdentity(out []byte, identity engine.Identity) []byte {
	out = appendText(append(out, "id name "...), identity.Name)
	out = appendText(append(out, "\nid author "...), identity.Author)
	for _, option := range identity.Options {
		out = appendText(append(out, "\noption name "...), option.Name+" type "+string(option.Type))
		if option.Type != engine.Button {
			out = appendValue(append(out, " default "...), option.Default)
		}
		if option.Type == engine.Spin {
			out = appendNumber(appendNumber(out, "min", option.Min), "max", option.Max)
		}
		for _, choice := range option.Choices {
			out = appendText(append(out, " var "...), choice)
		}
	}
	return append(out, "\nuciok\n"...)
}
