package spelling

import (
	"fmt"

	"github.com/quorum/quorum/plugins/engine"
)

// Option finds an option that an engine has declared. The error reads on from the engine's name.
func Option(identity engine.Identity, name string) (engine.Option, error) {
	option, found := identity.Option(name)
	switch {
	case found:
		return option, nil
	case len(identity.Options) == 0:
		return option, fmt.Errorf("has no option %q, nor any other", name)
	default:
		return option, fmt.Errorf("has no option %q: %s", name, Advice(name, OptionNames(identity.Options)))
	}
}

// OptionNames lists the names of options.
func OptionNames(options []engine.Option) []string {
	names := make([]string, len(options))
	for i, option := range options {
		names[i] = option.Name
	}
	return names
}
