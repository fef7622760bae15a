package datagen

import (
	"encoding/csv"
	"fmt"
	"strings"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/plugins/engine"
)

// splitOptions cuts a flag's text at each comma that is followed by a name and "=", unless it is
// within double quotes. Each part has an "=".
func splitOptions(text string) ([]string, error) {
	fields := strings.Split(text, ",")
	if quoted, err := csv.NewReader(strings.NewReader(text)).Read(); err == nil {
		fields = quoted
	}
	var parts []string
	for _, field := range fields {
		switch name, _, assigns := strings.Cut(field, "="); {
		case assigns && strings.TrimSpace(name) != "":
			parts = append(parts, field)
		case len(parts) > 0:
			parts[len(parts)-1] += "," + field
		default:
			return nil, fmt.Errorf("--option takes NAME=VALUE, not %q", text)
		}
	}
	return parts, nil
}

// parseOptions reads the options of a command line. In "A=x,B=y", B is an option of its own unless
// A takes text and the engine has no B. Only that question calls identity, which starts the engine.
func parseOptions(texts []string, identity func() engine.Identity, say func(string)) (member.Settings, error) {
	var settings member.Settings
	for _, text := range texts {
		parts, err := splitOptions(text)
		if err != nil {
			return nil, err
		}
		var last string
		for _, part := range parts {
			name, value, _ := strings.Cut(part, "=")
			if name = strings.TrimSpace(name); last != "" && continues(identity(), last, name) {
				say(fmt.Sprintf("has no option %q, so %q is part of the value of %s", name, part, last))
				name, value = last, settings.Value(last)+","+part
			}
			settings, last = settings.With(name, value), name
		}
	}
	return settings, nil
}

// continues reports whether what looks like the next option belongs to the value of the last.
func continues(identity engine.Identity, last, next string) bool {
	option, known := identity.Option(last)
	_, declared := identity.Option(next)
	return known && option.Type == engine.String && !declared
}
