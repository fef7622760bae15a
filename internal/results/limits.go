package results

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

// MaxTime is the longest clock, increment or time for a move.
const MaxTime = 1000 * time.Hour

// Limits bound one side's thinking. A limit that is zero is absent.
type Limits struct {
	Clock    TimeControl   `json:"clock,omitzero"`
	MoveTime time.Duration `json:"movetime,omitzero"`
	Nodes    int64         `json:"nodes,omitzero"`
	Depth    int           `json:"depth,omitzero"`
}

// Timed reports whether time is among the limits, so that games do not repeat exactly.
func (l Limits) Timed() bool {
	return l.Clock.Base > 0 || l.MoveTime > 0
}

// Scaled returns the limits with a multiple of their times, in whole milliseconds.
func (l Limits) Scaled(factor float64) Limits {
	for _, limit := range []*time.Duration{&l.Clock.Base, &l.Clock.Increment, &l.MoveTime} {
		if *limit > 0 {
			*limit = max(time.Duration(float64(*limit)*factor).Round(time.Millisecond), time.Millisecond)
		}
	}
	return l
}

// PerMove returns the limits other than the clock, as an engine is given them.
func (l Limits) PerMove() engine.Limits {
	return engine.Limits{MoveTime: IfSet(l.MoveTime), Nodes: IfSet(l.Nodes), Depth: IfSet(l.Depth)}
}

// FirstMove returns the limits as an engine is given them while both clocks are full.
func (l Limits) FirstMove() engine.Limits {
	limits := l.PerMove()
	limits.WhiteTime, limits.WhiteInc, limits.MovesToGo = IfSet(l.Clock.Base), IfSet(l.Clock.Increment), IfSet(l.Clock.Moves)
	limits.BlackTime, limits.BlackInc = limits.WhiteTime, limits.WhiteInc
	return limits
}

// IfSet turns a limit that is absent when zero into one that is absent when nil.
func IfSet[T ~int | ~int64](limit T) *T {
	if limit == 0 {
		return nil
	}
	return &limit
}

func (l Limits) String() string {
	var limits []string
	if l.Clock.Base > 0 {
		limits = append(limits, "tc "+l.Clock.String())
	}
	if l.MoveTime > 0 {
		limits = append(limits, fmt.Sprintf("%d ms a move", l.MoveTime.Milliseconds()))
	}
	if l.Nodes > 0 {
		limits = append(limits, fmt.Sprintf("%d nodes", l.Nodes))
	}
	if l.Depth > 0 {
		limits = append(limits, fmt.Sprintf("depth %d", l.Depth))
	}
	return strings.Join(limits, ", ")
}

// TimeControl is a chess clock's setting.
type TimeControl struct {
	// Moves is how many moves Base must last before it is given again, or zero for the whole game.
	Moves     int           `json:"moves,omitzero"`
	Base      time.Duration `json:"base"`
	Increment time.Duration `json:"increment,omitzero"`
}

var timeControlSyntax = regexp.MustCompile(`^(?:([1-9]\d{0,3})/)?(\d*\.?\d+)(?:\+(\d*\.?\d+))?$`)

// ParseTimeControl reads [MOVES/]SECONDS[+INCREMENT], such as "2+0.02" or "40/60".
func ParseTimeControl(text string) (TimeControl, error) {
	parts := timeControlSyntax.FindStringSubmatch(text)
	if parts == nil {
		return TimeControl{}, errors.New("want [MOVES/]SECONDS[+INCREMENT], such as 2+0.02 or 40/60")
	}
	moves, movesErr := strconv.Atoi("0" + parts[1])
	base, baseErr := time.ParseDuration(parts[2] + "s")
	increment, incrementErr := time.ParseDuration("0" + parts[3] + "s")
	if errors.Join(movesErr, baseErr, incrementErr) != nil || base < time.Millisecond || max(base, increment) > MaxTime {
		return TimeControl{}, fmt.Errorf("a clock holds from 1 ms to %.0f hours", MaxTime.Hours())
	}
	return TimeControl{Moves: moves, Base: base, Increment: increment}, nil
}

// String gives the form that ParseTimeControl reads, which is also PGN's.
func (tc TimeControl) String() string {
	seconds := func(d time.Duration) string {
		return strconv.FormatFloat(float64(d)/float64(time.Second), 'f', -1, 64)
	}
	text := seconds(tc.Base)
	if tc.Moves > 0 {
		text = fmt.Sprintf("%d/%s", tc.Moves, text)
	}
	if tc.Increment > 0 {
		text += "+" + seconds(tc.Increment)
	}
	return text
}

// Patience says how long the referee waits for a side.
type Patience struct {
	// Margin is how far a side may overdraw its clock before it loses, or overrun its time
	// for a move before it is told to stop.
	Margin time.Duration `json:"margin"`
	// Stall is how long a side with no time limit may report no progress before it is told to stop.
	Stall time.Duration `json:"stall"`
	// Grace is how long a side has to answer once it is told to stop.
	Grace time.Duration `json:"grace"`
}

func (p Patience) String() string {
	return fmt.Sprintf("margin %v, stall %v, grace %v", p.Margin, p.Stall, p.Grace)
}
