package tune

import (
	"fmt"
	"math"
	"strconv"

	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/spelling"
	"github.com/quorum/quorum/plugins/engine"
)

// numberType says whether an option takes fractions.
type numberType string

const (
	whole      numberType = "int"
	fractional numberType = "float"
)

// parameter is an option to be tuned.
type parameter struct {
	Name  string     `json:"name"`
	Type  numberType `json:"type"`
	Start float64    `json:"start"`
	Min   float64    `json:"min"`
	Max   float64    `json:"max"`
	// CEnd is how far each side is from the value in the last pair. A game that is won then moves
	// the value by REnd of that.
	CEnd float64 `json:"c_end"`
	REnd float64 `json:"r_end"`
}

func (p parameter) validate() error {
	switch {
	case p.Min >= p.Max:
		return fmt.Errorf("%s: its min, %s, must be below its max, %s", p.Name, decimal(p.Min), decimal(p.Max))
	case p.Start < p.Min || p.Start > p.Max:
		return fmt.Errorf("%s: its value, %s, is outside its range, %s to %s", p.Name, decimal(p.Start), decimal(p.Min), decimal(p.Max))
	case p.CEnd <= 0 || p.REnd <= 0:
		return fmt.Errorf("%s: its c_end and r_end must be above 0, not %s and %s", p.Name, decimal(p.CEnd), decimal(p.REnd))
	}
	return nil
}

// fit gives the parameter the engine's spelling, and a type if it has none, or says why the engine
// cannot take all of its values. Fixed are the options that the user has set.
func (p *parameter) fit(identity engine.Identity, fixed results.Options) error {
	option, err := spelling.Option(identity, p.Name)
	if err != nil {
		return fmt.Errorf("%s %w", identity.Name, err)
	}
	p.Name = option.Name
	if p.Type == "" && option.Type == engine.Spin {
		p.Type = whole
	} else if p.Type == "" {
		p.Type = fractional
	}
	_, isFixed := fixed[p.Name]
	switch {
	case isFixed:
		return fmt.Errorf("%s is also set by --option", p.Name)
	case option.Type != engine.Spin && option.Type != engine.String:
		return fmt.Errorf("%s is a %s option, and only a spin or a string takes a number", p.Name, option.Type)
	case option.Type == engine.Spin && p.Type == fractional:
		return fmt.Errorf("%s is a spin option, which takes whole numbers: give it the type %s", p.Name, whole)
	case p.Type == whole && (p.Min != math.Trunc(p.Min) || p.Max != math.Trunc(p.Max)):
		return fmt.Errorf("%s takes whole numbers, so its range cannot be %s to %s", p.Name, decimal(p.Min), decimal(p.Max))
	case option.Type == engine.Spin && (p.Min < float64(option.Min) || p.Max > float64(option.Max)):
		return fmt.Errorf("%s: its range, %s to %s, goes outside the engine's, %d to %d", p.Name, decimal(p.Min), decimal(p.Max), option.Min, option.Max)
	}
	return nil
}

func (p parameter) clamp(value float64) float64 {
	return min(max(value, p.Min), p.Max)
}

// spell gives a value as an engine is sent it. For a whole number, dither is added and the sum is
// rounded down, so a half gives the nearest.
func (p parameter) spell(value, dither float64) string {
	if p.Type == whole {
		return strconv.FormatInt(int64(p.clamp(math.Floor(value+dither))), 10)
	}
	return decimal(p.clamp(value))
}

// line is the parameter as a file has it, but with this value.
func (p parameter) line(value float64) string {
	return fmt.Sprintf("%s, %s, %s, %s, %s, %s, %s",
		quote(p.Name), p.Type, p.spell(value, 0.5), decimal(p.Min), decimal(p.Max), decimal(p.CEnd), decimal(p.REnd))
}

// decimal writes no exponent, which not every engine reads.
func decimal(number float64) string {
	return strconv.FormatFloat(number, 'f', -1, 64)
}
