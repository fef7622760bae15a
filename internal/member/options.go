package member

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/quorum/quorum/internal/spelling"
	"github.com/quorum/quorum/plugins/engine"
)

// Options that many engines have.
const (
	Threads    = "Threads"
	Hash       = "Hash"
	MultiPV    = "MultiPV"
	Ponder     = "Ponder"
	OwnBook    = "OwnBook"
	SyzygyPath = "SyzygyPath"
	Chess960   = "UCI_Chess960"
	ShowWDL    = "UCI_ShowWDL"
	Variant    = "UCI_Variant"
	Opponent   = "UCI_Opponent"

	LimitStrength = "UCI_LimitStrength"
	Elo           = "UCI_Elo"
	SkillLevel    = "Skill Level"
)

// Setting is a value for an option.
type Setting struct {
	Name, Value string
}

// Settings are values for options, in the order in which they were first given. Names match in any case.
type Settings []Setting

func (s Settings) index(name string) int {
	return slices.IndexFunc(s, func(given Setting) bool { return strings.EqualFold(given.Name, name) })
}

// Has reports whether an option has a value.
func (s Settings) Has(name string) bool {
	return s.index(name) >= 0
}

// Value returns an option's value, which is empty if it has none.
func (s Settings) Value(name string) string {
	if i := s.index(name); i >= 0 {
		return s[i].Value
	}
	return ""
}

// With returns a copy in which the option has this value.
func (s Settings) With(name, value string) Settings {
	s = slices.Clone(s)
	if i := s.index(name); i >= 0 {
		s[i].Value = value
		return s
	}
	return append(s, Setting{name, value})
}

// Without returns a copy in which the option has no value.
func (s Settings) Without(name string) Settings {
	return slices.DeleteFunc(slices.Clone(s), func(given Setting) bool { return strings.EqualFold(given.Name, name) })
}

// since returns what an engine that has the old settings must be told.
func (s Settings) since(old Settings, identity engine.Identity) (changes Settings) {
	for _, was := range old {
		if option, _ := identity.Option(was.Name); !s.Has(was.Name) && was.Value != option.Default {
			changes = append(changes, Setting{was.Name, option.Default})
		}
	}
	for _, now := range s {
		if !slices.Contains(old, now) {
			changes = append(changes, now)
		}
	}
	return changes
}

// Options are what a member is given beside its spec's, and may change while it runs.
type Options struct {
	// Offered go to an engine that declares them, brought into its range. The spec's override them.
	Offered Settings
	// Chosen are the user's latest word. They override the spec's.
	Chosen Settings
}

func (o Options) equal(other Options) bool {
	return slices.Equal(o.Offered, other.Offered) && slices.Equal(o.Chosen, other.Chosen)
}

// Resolve returns the options that an engine should have: only those that it declares, in its own
// spelling and range. Each mistake of the user's reads on from the engine's name.
func (o Options) Resolve(identity engine.Identity, spec Settings) (resolved Settings, mistakes []error) {
	apply := func(given Setting) error {
		option, declared := identity.Option(given.Name)
		if !declared {
			return fmt.Errorf("has no option %q%s", given.Name, Suggest(given.Name, identity.Options))
		}
		value, err := option.Normalize(given.Value)
		if n, notNumber := strconv.ParseInt(given.Value, 10, 64); err != nil && option.Type == engine.Spin && notNumber == nil {
			value = strconv.FormatInt(max(option.Min, min(n, option.Max)), 10)
			err = fmt.Errorf("gets %s instead: %w", value, err)
		} else if err != nil {
			return fmt.Errorf("keeps its own value: %w", err)
		}
		resolved = resolved.With(option.Name, value)
		return err
	}
	// A book move has no score, and no thought behind it.
	for _, given := range slices.Concat(Settings{{OwnBook, "false"}}, o.Offered) {
		_ = apply(given)
	}
	for _, given := range slices.Concat(spec, o.Chosen) {
		if err := apply(given); err != nil {
			mistakes = append(mistakes, err)
		}
	}
	return resolved, mistakes
}

// Suggest ends a message about an unknown option with the name that was probably meant.
func Suggest(name string, options []engine.Option) string {
	if nearest, found := spelling.Nearest(name, spelling.OptionNames(options)); found {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}

// marginName matches the names under which engines keep back some time from every move, such as
// "Move Overhead", Lc0's "MoveOverheadMs" and Rodent's "TimeBuffer".
var marginName = regexp.MustCompile(`(?i)^((move|time|move.?time|gui|network).?(overhead|buffer|margin|lag|delay)|overhead|lag.?(buffer|compensation))\W*(ms)?\W*$`)

// ownMargins returns the engine's margins, but not those that the user has set.
func ownMargins(identity engine.Identity, set Settings) (margins []engine.Option) {
	for _, option := range identity.Options {
		if option.Type == engine.Spin && marginName.MatchString(option.Name) && !set.Has(option.Name) {
			margins = append(margins, option)
		}
	}
	return margins
}

// marginValue leaves a margin to an engine that keeps its own clock. A time for one move is
// meant whole: whoever gave it has allowed for overhead already.
func marginValue(margin engine.Option, limits engine.Limits) string {
	if limits.MoveTime == nil && (limits.WhiteTime != nil || limits.BlackTime != nil) {
		return margin.Default
	}
	return strconv.FormatInt(max(margin.Min, min(0, margin.Max)), 10)
}
