package options

import (
	"slices"
	"strings"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/plugins/engine"
)

// chess is the variant whose rules the committee knows.
const chess = "chess"

// chessNames are what engines call it.
var chessNames = []string{chess, "standard", "normal"}

// chess960Names are what GUIs call Chess960, when they send it as a variant.
var chess960Names = []string{"chess960", "fischerandom", "fischerrandom"}

// Variant is the game that the GUI has chosen, or empty if it has left the default.
func (v *Values) Variant() string { return v.own.Value(member.Variant) }

// Rules are the config's, unless the GUI has chosen another game than chess.
func (v *Values) Rules(cfg config.Config) config.Rules {
	if variant := v.Variant(); variant != "" && variant != chess {
		return config.Unchecked
	}
	return cfg.Rules
}

// variantOption returns an option with every member's variants, and whether any member has one.
func (c Committee) variantOption() (all engine.Option, declared bool) {
	all = engine.Option{Name: member.Variant, Type: engine.Combo, Default: chess, Choices: []string{chess}}
	for _, m := range c.Members {
		option, has := m.Identity.Option(member.Variant)
		if !has {
			continue
		}
		if !declared && c.Config.Rules == config.Unchecked {
			all.Default = option.Default
		}
		if declared = true; option.Type == engine.String {
			all.Type = engine.String
		}
		for _, choice := range option.Choices {
			if _, err := all.Normalize(choice); err != nil {
				all.Choices = append(all.Choices, choice)
			}
		}
	}
	if all.Type == engine.String {
		all.Choices = nil
	} else if spelled, err := all.Normalize(all.Default); err == nil {
		all.Default = spelled
	}
	return all, declared
}

// setVariant takes any variant that a member has, or that one which has yet to start may have.
func (v *Values) setVariant(c Committee, value string) (effect Effect, err error) {
	option, _ := c.variantOption()
	name := strings.ToLower(value)
	is960 := slices.Contains(chess960Names, name)
	if is960 || slices.Contains(chessNames, name) {
		value = chess
	}
	if _, err := option.Normalize(value); err != nil && value != "" && slices.ContainsFunc(c.Members, func(m Member) bool { return !m.Known }) {
		option.Choices = append(option.Choices, value)
	}
	if effect, err = v.setOwn(c, option, value); err != nil {
		return effect, err
	}
	if v.variant960 = is960; effect.Changed == "" || v.Variant() == "" {
		return effect, nil
	}
	var players []string
	for i, a := range v.Assign(c) {
		if a.votes() {
			players = append(players, c.Members[i].Name)
		}
	}
	if len(players) == 0 {
		effect.say("no member that has started plays %s; it is kept for those that have not", v.Variant())
	} else {
		effect.say("%s is played by %s", v.Variant(), strings.Join(players, ", "))
	}
	return effect, nil
}

// assignVariant gives the game to the members that have it, and has the others sit out.
func (v *Values) assignVariant(c Committee, all []Assignment) {
	chosen := v.Variant()
	if chosen == "" && c.Config.Rules == config.Unchecked {
		return // Members play whatever the file has set them to.
	}
	for i, m := range c.Members {
		options := &all[i].Options
		option, declared := m.Identity.Option(member.Variant)
		switch spelled, has := spellVariant(option, chosen); {
		case m.Role == config.Human, !declared && (chosen == "" || chosen == chess):
		case !m.Known:
			all[i].Absence = "has not said which variants it plays"
		case !declared || !has:
			all[i].Absence = "does not play " + spelled
		case chosen != "":
			options.Chosen = options.Chosen.With(member.Variant, spelled)
		case spelled != option.Default:
			options.Offered = options.Offered.With(member.Variant, spelled)
		}
	}
}

// spellVariant returns a variant as a member's option has it, if it has. Empty is chess.
func spellVariant(option engine.Option, variant string) (spelled string, has bool) {
	names := []string{variant}
	if variant == "" || variant == chess {
		if names = chessNames; slices.Contains(names, strings.ToLower(option.Default)) || option.Type == engine.String && option.Default == "" {
			return option.Default, true
		}
	}
	for _, name := range names {
		if spelled, err := option.Normalize(name); err == nil {
			return spelled, true
		}
	}
	return names[0], false
}
