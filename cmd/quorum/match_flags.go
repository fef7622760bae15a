package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/internal/tool/match"
)

const (
	defaultGames  = 100
	maxGames      = 2 * results.MaxPairs
	maxConcurrent = 1024
	// stopGrace is how long a side has to answer "stop". Some sound engines take a second.
	stopGrace = 2 * time.Second
)

// defaultClock applies when no limit is given at all.
var defaultClock = results.TimeControl{Base: 2 * time.Second, Increment: 20 * time.Millisecond}

var (
	defaultAdjudication = results.Adjudication{DrawAfter: 35, DrawMoves: 8, DrawScore: 15, ResignMoves: 3, ResignScore: 600}
	defaultPatience     = results.Patience{Margin: 100 * time.Millisecond, Stall: 30 * time.Second, Grace: stopGrace}
)

// matchFlags are the flags of "quorum match". Each is checked as it is read.
type matchFlags struct {
	a, b   sideFlags
	limits results.Limits

	games       int // zero if not given
	sprt        *stats.SPRT
	null        bool
	shard       match.Shard
	concurrency int

	openings string
	seed     uint64
	chess960 bool

	adjudication   results.Adjudication
	noAdjudication bool
	patience       results.Patience

	out, pgn string
	json     bool
}

// sideFlags are the flags that start with --a- or --b-.
type sideFlags struct {
	name    string
	limits  results.Limits
	options []optionFlag
}

type optionFlag struct {
	name, value string
}

func newMatchFlags(set *pflag.FlagSet) *matchFlags {
	f := &matchFlags{concurrency: 1, adjudication: defaultAdjudication, patience: defaultPatience}
	set.SortFlags = false
	addLimitFlags(set, &f.limits, "", "each side")
	f.a.register(set, "a-", "A")
	f.b.register(set, "b-", "B")

	set.Func("games", fmt.Sprintf("play `N` games in all, an even number (default %d, or until --sprt decides)", defaultGames), f.setGames)
	set.Func("sprt", "stop when a test between the nElo bounds `LOW,HIGH` decides", f.setSPRT)
	set.BoolVar(&f.null, "null", false, "first play B against itself")
	set.Func("shard", "play only part `K/N` of the match", f.setShard)
	addNumberFlag(set, &f.concurrency, "concurrency", "play `N` games at once", 1, maxConcurrent)

	set.StringVar(&f.openings, "openings", "", "start games from this EPD or PGN `FILE` (default: a built-in suite)")
	set.Uint64Var(&f.seed, "seed", 1, "shuffle the openings by the number `N`")
	set.BoolVar(&f.chess960, "chess960", false, "play Chess960")

	rules := &f.adjudication
	addNumberFlag(set, &rules.DrawAfter, "draw-after", "adjudicate no draw before move `N`", 0, math.MaxInt32)
	addNumberFlag(set, &rules.DrawMoves, "draw-moves", "adjudicate a draw after `N` level moves, or never with 0", 0, math.MaxInt32)
	addNumberFlag(set, &rules.DrawScore, "draw-score", "call a score within `CP` of zero level", 0, math.MaxInt32)
	addNumberFlag(set, &rules.ResignMoves, "resign-moves", "adjudicate a win after `N` decisive moves, or never with 0", 0, math.MaxInt32)
	addNumberFlag(set, &rules.ResignScore, "resign-score", "call a score beyond `CP` decisive", 1, math.MaxInt32)
	set.BoolVar(&f.noAdjudication, "no-adjudication", false, "play every game to its end")
	addMillisecondsFlag(set, &f.patience.Margin, "margin", "let a side overdraw its time by `MS`", 0)
	addMillisecondsFlag(set, &f.patience.Stall, "stall", "stop a search with no time limit after `MS` without progress", 1)

	set.StringVar(&f.out, "out", "", "save each pair to `FILE`, and resume from it")
	set.StringVar(&f.pgn, "pgn", "", "append the games to `FILE`")
	set.BoolVar(&f.json, "json", false, "print the report as one JSON object")
	return f
}

func (s *sideFlags) register(set *pflag.FlagSet, prefix, who string) {
	addLimitFlags(set, &s.limits, prefix, who)
	set.Func(prefix+"option", "set the UCI option `NAME=VALUE` for "+who+"; may be repeated", func(text string) error {
		name, value, ok := strings.Cut(text, "=")
		if !ok {
			return errors.New("want NAME=VALUE")
		}
		s.options = append(s.options, optionFlag{strings.TrimSpace(name), strings.TrimSpace(value)})
		return nil
	})
	set.StringVar(&s.name, prefix+"name", "", "call "+who+" by this `NAME` in reports and PGN")
}

func addLimitFlags(set *pflag.FlagSet, limits *results.Limits, prefix, who string) {
	set.Func(prefix+"tc", "give "+who+" the clock `[MOVES/]SECONDS[+INC]`", func(text string) (err error) {
		limits.Clock, err = results.ParseTimeControl(text)
		return err
	})
	addMillisecondsFlag(set, &limits.MoveTime, prefix+"movetime", "give "+who+" `MS` milliseconds a move", 1)
	addNumberFlag(set, &limits.Nodes, prefix+"nodes", "give "+who+" `N` nodes a move", 1, math.MaxInt64)
	addNumberFlag(set, &limits.Depth, prefix+"depth", "have "+who+" search `N` plies deep", 1, math.MaxInt16)
}

func addNumberFlag[T int | int64](set *pflag.FlagSet, target *T, name, usage string, low, high T) {
	set.Func(name, withDefault(usage, int64(*target)), func(text string) (err error) {
		*target, err = parseInRange(text, low, high)
		return err
	})
}

func addMillisecondsFlag(set *pflag.FlagSet, target *time.Duration, name, usage string, low int64) {
	set.Func(name, withDefault(usage, target.Milliseconds()), func(text string) error {
		count, err := parseInRange(text, low, results.MaxTime.Milliseconds())
		*target = time.Duration(count) * time.Millisecond
		return err
	})
}

func withDefault(usage string, value int64) string {
	if value == 0 {
		return usage
	}
	return fmt.Sprintf("%s (default %d)", usage, value)
}

func parseInRange[T int | int64](text string, low, high T) (T, error) {
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil || number < int64(low) || number > int64(high) {
		return 0, fmt.Errorf("want a whole number from %d to %d", low, high)
	}
	return T(number), nil
}

func (f *matchFlags) setGames(text string) (err error) {
	if f.games, err = parseInRange(text, 2, maxGames); err == nil && f.games%2 != 0 {
		return errors.New("want an even number, since each opening is played with both colours")
	}
	return err
}

func (f *matchFlags) setSPRT(text string) error {
	low, high, _ := strings.Cut(text, ",")
	elo0, lowErr := strconv.ParseFloat(strings.TrimSpace(low), 64)
	elo1, highErr := strconv.ParseFloat(strings.TrimSpace(high), 64)
	if lowErr != nil || highErr != nil {
		return errors.New("want two bounds, such as 0,10")
	}
	f.sprt = &stats.SPRT{Elo0: elo0, Elo1: elo1}
	return f.sprt.Validate()
}

func (f *matchFlags) setShard(text string) error {
	numberText, countText, _ := strings.Cut(text, "/")
	count, countErr := parseInRange(countText, 1, results.MaxPairs)
	number, numberErr := parseInRange(numberText, 1, count)
	if countErr != nil || numberErr != nil {
		return errors.New("want K/N with K from 1 to N, such as 3/8")
	}
	f.shard = match.Shard{Number: number, Count: count}
	return nil
}

// resolve settles what depends on several flags. A side's own limits replace the common ones.
func (f *matchFlags) resolve() error {
	var none results.Limits
	if f.limits == none && f.a.limits == none && f.b.limits == none {
		f.limits.Clock = defaultClock
	}
	for _, side := range []*sideFlags{&f.a, &f.b} {
		if side.limits == none {
			side.limits = f.limits
		}
		if side.limits == none {
			return errors.New("only one side has a limit: give the other --tc, --movetime, --nodes or --depth")
		}
	}
	if f.noAdjudication {
		f.adjudication = results.Adjudication{}
	}
	if f.out != "" && f.out == f.pgn {
		return errors.New("--out and --pgn need different files")
	}
	return nil
}

// pairs gives the lengths of the match and of its null test.
func (f *matchFlags) pairs() (main, null int) {
	games, nullGames := f.games, f.games
	switch {
	case f.games == 0 && f.sprt != nil:
		games, nullGames = maxGames, defaultGames
	case f.games == 0:
		games, nullGames = defaultGames, defaultGames
	case f.sprt != nil:
		nullGames = min(f.games, defaultGames)
	}
	return games / 2, nullGames / 2
}
