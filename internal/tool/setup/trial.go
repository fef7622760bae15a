package setup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/conformance"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/roster"
	"github.com/quorum/quorum/internal/tool/report"
	"github.com/quorum/quorum/plugins/engine"
)

// longLoad is when the user is told that a member is still loading.
const longLoad = 5 * time.Second

// Trial is what came of starting a member, setting its options, timing a move, and holding it
// to clauses of the engine contract.
type Trial struct {
	// Member is its name in the config, and Engine the name that it gives itself.
	Member, Engine string
	// Used is the time that the search took, or zero if it gave no move.
	Used time.Duration
	// Depth is the greatest that it reported.
	Depth int
	// NPS is its speed in nodes a second, or zero if unknown.
	NPS int64
	// Faults would cost the member its vote. Warnings would not, but the user should act on them.
	Faults, Warnings []string
	// Habits are what it does wrong that the committee makes up for, or that the user cannot change.
	Habits []string

	// threaded and takesNetwork say that it has the options Threads and WeightsFile.
	threaded, takesNetwork bool
}

// examiner runs one member's trial.
type examiner struct {
	Machine
	Trial
	rules   config.Rules
	spec    member.Spec
	options member.Options

	mu       sync.Mutex // The member's goroutines set the rest.
	identity *engine.Identity
	startErr error
	messages []string
}

// try puts a member through a trial. The end of ctx ends it at once, with a result of no use.
func (m Machine) try(ctx context.Context, cfg config.Config, entry config.Engine, clauses []conformance.Clause) Trial {
	x := &examiner{Machine: m, Trial: Trial{Member: entry.Name}, rules: cfg.Rules, spec: roster.Spec(cfg, entry, m.Start, nil)}
	// A restart would hide what the trial is to show.
	x.spec.Strict, x.spec.Notify, x.spec.Start = true, x.noteMessage, x.watchStart(x.spec.Start)
	// Some engines take every core unless they are told otherwise.
	x.options.Offered = roster.Offered(cfg).With(member.Threads, "1")

	if err := x.run(ctx, entry, clauses); err != nil {
		x.Faults = append(x.Faults, err.Error())
	}
	for _, message := range x.messages {
		quoted := func(fault string) bool { return strings.Contains(fault, strings.TrimPrefix(message, "says ")) }
		if !slices.ContainsFunc(x.Faults, quoted) {
			x.Warnings = append(x.Warnings, message)
		}
	}
	return x.Trial
}

func (x *examiner) noteMessage(message string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if !slices.Contains(x.messages, message) {
		x.messages = append(x.messages, message)
	}
}

// watchStart keeps the outcome of the handshake, which is of use even if the engine never gets ready.
func (x *examiner) watchStart(start func(context.Context) (member.Process, error)) func(context.Context) (member.Process, error) {
	return func(ctx context.Context) (member.Process, error) {
		process, err := start(ctx)
		x.mu.Lock()
		defer x.mu.Unlock()
		if x.startErr = err; err == nil {
			x.identity = new(process.Identity())
		}
		return process, err
	}
}

func (x *examiner) run(ctx context.Context, entry config.Engine, clauses []conformance.Clause) error {
	subject, err := x.openDespiteMistakes(ctx)
	if err != nil {
		return err
	}
	if entry.Role == config.Human {
		// It is only ever asked what people play, so the other clauses do not concern it.
		return errors.Join(using(ctx, subject, func() error { return x.askForShares(ctx, subject, entry) }), subject.Close())
	}
	if err := using(ctx, subject, func() error { return x.timeMove(ctx, subject) }); err != nil {
		return fmt.Errorf("does not search: %w", err)
	}
	for _, clause := range clauses {
		breach := using(ctx, subject, func() error { return x.hold(ctx, subject, clause) })
		if breach == nil {
			continue
		}
		if clause.Rank == conformance.Vital || ctx.Err() != nil {
			return fmt.Errorf("fails the test of %s: %w", clause.Name, breach)
		}
		x.Habits = append(x.Habits, fmt.Sprintf("fails the test of %s, which the committee works around: %v", clause.Name, breach))
		if subject, err = x.open(ctx); err != nil {
			return err
		}
	}
	return subject.Close()
}

// using takes a step with an engine. It closes the engine if the step fails, as it may be busy
// still, or if ctx ends, as a frozen one reacts to nothing else.
func using(ctx context.Context, subject *member.Engine, step func() error) error {
	defer context.AfterFunc(ctx, func() { _ = subject.Close() })()
	if err := step(); err != nil {
		return errors.Join(err, subject.Close())
	}
	return nil
}

// hold tries a clause on the bare process, since its supervisor would make up for a breach.
func (x *examiner) hold(ctx context.Context, subject *member.Engine, clause conformance.Clause) error {
	process := subject.Process()
	if process == nil {
		return subject.Ready(ctx) // It says why.
	}
	return clause.Check(ctx, conformance.Subject{Engine: process, Patience: member.DefaultGrace, OtherGame: x.rules != config.Chess})
}

// openDespiteMistakes notes each mistake in the member's options as a fault, and goes on as a game would.
func (x *examiner) openDespiteMistakes(ctx context.Context) (*member.Engine, error) {
	given := x.spec.Options
	// The trial spells castling as standard chess does.
	x.spec.Options = given.Without(member.Chess960)
	subject, err := x.open(ctx)
	if x.identity == nil {
		return subject, err
	}
	x.Engine = x.identity.Name
	_, x.threaded = x.identity.Option(member.Threads)
	_, x.takesNetwork = x.identity.Option(weightsOption)

	valid, mistakes := member.Options{}.Resolve(*x.identity, given)
	for _, mistake := range mistakes {
		x.Faults = append(x.Faults, mistake.Error())
	}
	if err == nil || len(mistakes) == 0 {
		return subject, err
	}
	x.spec.Options = valid.Without(member.Chess960)
	return x.open(ctx)
}

func (x *examiner) open(ctx context.Context) (*member.Engine, error) {
	notice := time.AfterFunc(longLoad, func() { fmt.Fprintf(x.Progress, "Waiting for %s to load.\n", report.Printable(x.Member)) })
	defer notice.Stop()
	subject, err := member.Open(ctx, x.spec, x.options)
	switch {
	case err == nil:
		return subject, nil
	case x.startErr != nil:
		return nil, fmt.Errorf("does not start: %w", x.startErr)
	default:
		return nil, fmt.Errorf("does not get ready: %w", err)
	}
}
