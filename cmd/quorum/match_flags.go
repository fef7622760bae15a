package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/internal/tool/match"
)

const maxConcurrent = 1024

// matchFlags are the flags of "quorum match". Each is checked as it is read.
type matchFlags struct {
	match.Settings
	noAdjudication, json bool
}

func newMatchFlags(set *pflag.FlagSet) *matchFlags {
	f := &matchFlags{}
	set.SortFlags = false
	addLimitFlags(set, &f.Limits, "", "each side")
	set.BoolVar(&f.Ponder, "ponder", false, "let each side think on its opponent's time")
	addSideFlags(set, &f.A, "a-", "A")
	addSideFlags(set, &f.B, "b-", "B")

	set.Func("games", fmt.Sprintf("play `N` games in all, an even number (default %d, or until --sprt decides)", match.DefaultGames), f.setGames)
	set.Func("sprt", "stop when a test between the nElo bounds `LOW,HIGH` decides", f.setSPRT)
	set.BoolVar(&f.Null, "null", false, "first play B against itself")
	set.Func("odds", "have A play every game without this `PIECE`: pawn, knight, rook or queen", func(text string) (err error) {
		f.Odds, err = results.ParseOdds(text)
		return err
	})
	set.Func("shard", "play only part `K/N` of the match", f.setShard)
	f.addRuleFlags(set)

	set.StringVar(&f.Out, "out", "", "save each pair to `FILE`, and resume from it")
	set.StringVar(&f.PGN, "pgn", "", "append the games to `FILE`")
	set.BoolVar(&f.json, "json", false, "print the report as one JSON object")
	return f
}

// addRuleFlags adds the flags for how games are played, which the tuner shares.
func (f *matchFlags) addRuleFlags(set *pflag.FlagSet) {
	f.Concurrency, f.Adjudication, f.Patience = 1, match.DefaultAdjudication, match.DefaultPatience
	addNumberFlag(set, &f.Concurrency, "concurrency", "play `N` games at once, unless a pool plays them", 1, maxConcurrent)

	set.StringVar(&f.Openings, "openings", "", "start games from this EPD or PGN `FILE` (default: a built-in suite)")
	set.Uint64Var(&f.Seed, "seed", 1, "shuffle the openings by the number `N`")
	set.BoolVar(&f.Chess960, "chess960", false, "play Chess960")

	rules := &f.Adjudication
	addNumberFlag(set, &rules.DrawAfter, "draw-after", "adjudicate no draw before move `N`", 0, math.MaxInt32)
	addNumberFlag(set, &rules.DrawMoves, "draw-moves", "adjudicate a draw after `N` level moves, or never with 0", 0, math.MaxInt32)
	addNumberFlag(set, &rules.DrawScore, "draw-score", "call a score within `CP` of zero level", 0, math.MaxInt32)
	addNumberFlag(set, &rules.ResignMoves, "resign-moves", "adjudicate a win after `N` decisive moves, or never with 0", 0, math.MaxInt32)
	addNumberFlag(set, &rules.ResignScore, "resign-score", "call a score beyond `CP` decisive", 1, math.MaxInt32)
	set.BoolVar(&f.noAdjudication, "no-adjudication", false, "end no game by its scores")
	set.StringVar(&f.Syzygy, "syzygy", "", "adjudicate by the endgame tables in `FOLDER`")
	addMillisecondsFlag(set, &f.Patience.Margin, "margin", "let a side overdraw its time by `MS`", 0)
	addMillisecondsFlag(set, &f.Patience.Stall, "stall", "stop a search with no time limit after `MS` without progress", 1)
}

// settings are the flags once all are read.
func (f *matchFlags) settings() match.Settings {
	if f.noAdjudication {
		f.Adjudication = results.Adjudication{}
	}
	return f.Settings
}

func addSideFlags(set *pflag.FlagSet, side *match.Entry, prefix, who string) {
	addLimitFlags(set, &side.Limits, prefix, who)
	set.BoolVar(&side.Ponder, prefix+"ponder", false, "let "+who+" think on its opponent's time")
	addOptionFlag(set, side, prefix, who)
	set.StringVar(&side.Name, prefix+"name", "", "call "+who+" by this `NAME` in reports and PGN")
}

func addOptionFlag(set *pflag.FlagSet, side *match.Entry, prefix, who string) {
	set.Func(prefix+"option", "set the UCI option `NAME=VALUE` for "+who+"; may be repeated", func(text string) error {
		name, value, ok := strings.Cut(text, "=")
		if !ok {
			return errors.New("want NAME=VALUE")
		}
		side.Options = append(side.Options, config.Option{Name: strings.TrimSpace(name), Value: strings.TrimSpace(value)})
		return nil
	})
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
	if f.Games, err = parseInRange(text, 2, match.MaxGames); err == nil && f.Games%2 != 0 {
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
	f.SPRT = &stats.SPRT{Elo0: elo0, Elo1: elo1}
	return f.SPRT.Validate()
}

func (f *matchFlags) setShard(text string) error {
	numberText, countText, _ := strings.Cut(text, "/")
	count, countErr := parseInRange(countText, 1, results.MaxPairs)
	number, numberErr := parseInRange(numberText, 1, count)
	if countErr != nil || numberErr != nil {
		return errors.New("want K/N with K from 1 to N, such as 3/8")
	}
	f.Shard = match.Shard{Number: number, Count: count}
	return nil
}
