// Package setup helps a user to a working committee: it finds installed engines,
// writes a config for them, and tries out the members of a config.
package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/conformance"
	"github.com/quorum/quorum/internal/spelling"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
)

// How long each step of a trial may take.
const (
	startTime = 10 * time.Second
	// loadTime is long because a large network or hash table loads slowly.
	loadTime = time.Minute
	moveTime = 200 * time.Millisecond
	// lateness is how far past its time a search may run before it is told to stop.
	lateness = 200 * time.Millisecond
	stopTime = 2 * time.Second
)

// trialFEN is a quiet middlegame that is in no opening book, and in which nobody can castle.
const trialFEN = "r4rk1/1pq1bpp1/p1npbn1p/4p3/P3P3/1NN1BP1P/1PPQB1P1/R2R3K w - - 4 17"

const (
	threadsOption  = "Threads"
	chess960Option = "UCI_Chess960"
)

// Starter starts one member of a committee. The end of ctx abandons the start.
type Starter func(ctx context.Context, cfg config.Config, member config.Engine) (host.Member, error)

// Trial is what came of starting a member, setting its options, timing a move, and holding it
// to the core of the engine contract.
type Trial struct {
	// Member is its name in the config, and Engine the name that it gives itself.
	Member, Engine string
	// Threads is the number of threads that the config gives it.
	Threads int
	// Used is the time that the search took, or zero if it gave no move.
	Used time.Duration
	// Depth is the greatest that it reported.
	Depth int
	// NPS is its speed in nodes a second, or zero if unknown.
	NPS int64
	// Faults would cost the member its vote. Warnings would not.
	Faults, Warnings []string
}

// try puts a member through a trial. Every step has a deadline, so it always returns.
func try(ctx context.Context, start Starter, cfg config.Config, member config.Engine) Trial {
	trial := Trial{Member: member.Name, Threads: 1}
	if err := trial.run(ctx, start, cfg, member); err != nil {
		trial.Faults = append(trial.Faults, err.Error())
	}
	return trial
}

func (t *Trial) run(ctx context.Context, start Starter, cfg config.Config, settings config.Engine) error {
	member, err := t.open(ctx, start, cfg, settings)
	if err != nil {
		return err
	}
	defer func() { _ = member.Close() }()
	err = within(ctx, moveTime+lateness+stopTime, member, func(ctx context.Context) error { return t.search(ctx, member, cfg.Rules) })
	if err != nil {
		return fmt.Errorf("does not search: %w", err)
	}

	for _, clause := range conformance.Core() {
		breach := clause.Check(ctx, conformance.Subject{Engine: member, Patience: stopTime, OtherGame: cfg.Rules != config.Chess})
		if breach == nil {
			continue
		}
		if clause.Rank == conformance.Vital || ctx.Err() != nil {
			return fmt.Errorf("fails the test of %s: %w", clause.Name, breach)
		}
		t.Warnings = append(t.Warnings, fmt.Sprintf("fails the test of %s, which the committee can work around: %v", clause.Name, breach))
		// It may be busy still. A trial of its own keeps the options' faults from being noted twice.
		_ = member.Close()
		fresh, err := new(Trial).open(ctx, start, cfg, settings)
		if err != nil {
			return err
		}
		member = fresh
	}
	return nil
}

// open starts a member and gets it ready.
func (t *Trial) open(ctx context.Context, start Starter, cfg config.Config, settings config.Engine) (host.Member, error) {
	starting, cancel := withPatience(ctx, startTime)
	defer cancel()
	member, err := start(starting, cfg, settings)
	if err != nil {
		return nil, fmt.Errorf("does not start: %w", err)
	}
	t.Engine = member.Identity().Name

	err = within(ctx, loadTime, member, func(ctx context.Context) error { return t.prepare(ctx, member, settings.Options) })
	if err != nil {
		_ = member.Close()
		return nil, fmt.Errorf("does not get ready: %w", err)
	}
	return member, nil
}

func withPatience(ctx context.Context, patience time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, patience, fmt.Errorf("no answer within %v", patience))
}

// within runs a step, and ends the member if the step takes too long: a frozen one heeds nothing less.
func within(ctx context.Context, patience time.Duration, member host.Member, step func(context.Context) error) error {
	ctx, cancel := withPatience(ctx, patience)
	defer cancel()
	spare := context.AfterFunc(ctx, func() { _ = member.Close() })
	err := step(ctx)
	if !spare() {
		return context.Cause(ctx)
	}
	return err
}

// prepare sets the options that the member accepts, and notes the others as faults.
func (t *Trial) prepare(ctx context.Context, member engine.Engine, options []config.Option) error {
	identity := member.Identity()
	// Some engines take every core unless told otherwise, as the committee would tell them.
	oneThread := config.Option{Name: threadsOption, Value: "1"}
	if _, err := accepted(identity, oneThread); err == nil {
		options = append([]config.Option{oneThread}, options...)
	}
	for _, option := range options {
		value, err := accepted(identity, option)
		if err != nil {
			t.Faults = append(t.Faults, err.Error())
			continue
		}
		if strings.EqualFold(option.Name, chess960Option) {
			continue // The trial spells castling as standard chess does.
		}
		if err := member.SetOption(ctx, option.Name, value); err != nil {
			return err
		}
		if threads, err := strconv.Atoi(value); err == nil && strings.EqualFold(option.Name, threadsOption) {
			t.Threads = max(threads, 1)
		}
	}
	if err := member.NewGame(ctx); err != nil {
		return err
	}
	return member.Ready(ctx)
}

// accepted returns an option's value as the engine spells it, or why the engine would not take it.
func accepted(identity engine.Identity, option config.Option) (string, error) {
	declared, err := spelling.Option(identity, option.Name)
	if err != nil {
		return "", err
	}
	return declared.Normalize(option.Value)
}

func (t *Trial) search(ctx context.Context, member engine.Engine, rules config.Rules) error {
	var lastWords string
	request := engine.Request{
		Limits: engine.Limits{MoveTime: new(moveTime)},
		OnInfo: func(info engine.Info) {
			t.hear(info)
			lastWords = cmp.Or(info.Text, lastWords)
		},
	}
	if rules == config.Chess { // of any other game we know only that it has a start
		request.Position.FEN = trialFEN
	}

	ctx, cancel := context.WithTimeout(ctx, moveTime+lateness)
	defer cancel()
	began := time.Now()
	result, err := member.Search(ctx, request)
	switch {
	case err != nil && lastWords != "":
		return fmt.Errorf("%w, after saying %q", err, lastWords)
	case err != nil:
		return err
	case result.Move == engine.NoMove:
		return errors.New("it gave no move")
	}
	t.Used = time.Since(began)
	return t.judge(result.Move, rules)
}

func (t *Trial) hear(info engine.Info) {
	t.Depth = max(t.Depth, info.Depth)
	switch {
	case info.NPS > 0:
		t.NPS = info.NPS
	case info.Nodes > 0 && info.Time > 0:
		t.NPS = int64(float64(info.Nodes) / info.Time.Seconds())
	}
}

// judge refuses an illegal move, and notes what is wrong with a search's timing.
func (t *Trial) judge(move engine.Move, rules config.Rules) error {
	if rules == config.Chess {
		if _, _, err := board.Replay(trialFEN, []engine.Move{move}); err != nil {
			return fmt.Errorf("it played %q, which is illegal", move)
		}
	}
	switch used := t.Used.Round(time.Millisecond); {
	case t.Used >= moveTime+lateness:
		t.Warnings = append(t.Warnings, fmt.Sprintf("took %v when given %v, so in games it will be stopped and its latest line counted", used, moveTime))
	case t.Used < moveTime/2:
		t.Warnings = append(t.Warnings, fmt.Sprintf("used only %v of %v, so it will be weak in fast games; see if it has a move overhead to lower", used, moveTime))
	}
	return nil
}
