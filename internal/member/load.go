package member

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/quorum/quorum/plugins/engine"
)

// How long an engine may take to get ready before it is killed.
const (
	loadLimit    = 5 * time.Minute
	newGameLimit = 15 * time.Second
)

// instance is one process of a member, and what it has been told.
type instance struct {
	Process
	identity engine.Identity
	settings Settings // the declared options that it has been sent
	margins  []engine.Option
	// usualLines is its MultiPV, unless a job asks for another.
	usualLines int
	// started says that it has had its unlisted options. Warm says that it has begun a game since
	// its options last changed: some engines load only then.
	started, warm bool
}

func (p *instance) kill() {
	_ = p.Close() // How it takes that no longer matters.
}

// change is an option that is about to be sent.
type change struct {
	Setting
	unlisted bool
}

// loadCrash is the exit of an engine that had just been sent options.
type loadCrash struct {
	error
	options Options
}

func (c *loadCrash) Unwrap() error { return c.error }

// load brings the engine up to date, and waits until it is ready.
func (s *supervisor) load(ctx context.Context, p *instance, todo preparation, options Options) error {
	changes, mistakes := s.changes(p, options)
	if s.spec.Strict && len(mistakes) > 0 {
		return errors.Join(mistakes...)
	}
	for _, mistake := range mistakes {
		s.say("%v", mistake)
	}
	changed := len(changes) > 0
	for _, button := range todo.buttons {
		changes = append(changes, change{Setting: Setting{Name: button}})
	}
	err := s.send(ctx, p, changes, todo.newGame)
	if changed && err != nil && exitError(p.Process) != nil && !errors.Is(err, ErrHung) {
		return &loadCrash{err, options}
	}
	return err
}

// changes returns what the engine must be sent to have these options, and counts it as sent.
func (s *supervisor) changes(p *instance, options Options) (changes []change, mistakes []error) {
	options.Offered = slices.Concat(s.spec.Defaults, options.Offered)
	wanted, mistakes := options.Resolve(p.identity, s.spec.Options)
	p.usualLines = linesUnder(wanted)
	p.margins = ownMargins(p.identity, wanted)
	for _, margin := range p.margins {
		wanted = wanted.With(margin.Name, marginValue(margin, engine.Limits{}))
	}
	isWithheld := func(setting Setting) bool { return slices.Contains(s.withheld, setting) }
	wanted = slices.DeleteFunc(wanted, isWithheld)
	for _, setting := range wanted.since(p.settings, p.identity) {
		changes = append(changes, change{Setting: setting})
	}
	for _, setting := range s.spec.Unlisted {
		if !p.started && !isWithheld(setting) {
			changes = append(changes, change{Setting: setting, unlisted: true})
		}
	}
	p.settings, p.started = wanted, true
	return changes, mistakes
}

// send sends options, starts a new game if asked, and waits until the engine is ready.
func (s *supervisor) send(ctx context.Context, p *instance, changes []change, newGame bool) (err error) {
	limit := loadLimit
	if p.warm = p.warm && len(changes) == 0; p.warm {
		limit = newGameLimit
	}
	watchdog := time.AfterFunc(limit, p.kill)
	defer func() {
		if !watchdog.Stop() {
			err = s.quoteError(fmt.Errorf("%w: not ready within %v", ErrHung, limit))
		}
	}()

	s.takeError()
	for _, change := range changes {
		switch err := p.set(ctx, change); {
		case err == nil:
		case exitError(p.Process) != nil || ctx.Err() != nil:
			return err
		case s.spec.Strict:
			return fmt.Errorf("refused an option: %w", err)
		default:
			s.say("refused an option: %v", err)
		}
	}
	if newGame {
		if err := p.NewGame(ctx); err != nil {
			return err
		}
		p.warm = true
	}
	if err := p.Ready(ctx); err != nil {
		return err
	}
	if line := s.takeError(); line != "" && s.spec.Strict {
		return fmt.Errorf("failed to get ready, saying %q", line)
	}
	return nil
}

func (p *instance) set(ctx context.Context, c change) error {
	if c.unlisted {
		return setUnlisted(p.Process, c.Setting)
	}
	return p.SetOption(ctx, c.Name, c.Value)
}

// suit sets the options that depend on the search: the engine's own safety margins, its number
// of lines, and Ponder, without which some engines refuse to ponder.
func (p *instance) suit(ctx context.Context, limits engine.Limits, lines int) {
	if option, _ := p.identity.Option(MultiPV); lines != linesUnder(p.settings) {
		p.ensure(ctx, option.Name, strconv.Itoa(lines))
	}
	for _, margin := range p.margins {
		p.ensure(ctx, margin.Name, marginValue(margin, limits))
	}
	if option, _ := p.identity.Option(Ponder); limits.Ponder && option.Type == engine.Check {
		p.ensure(ctx, option.Name, "true")
	}
}

// linesUnder is the number of lines that an engine shows under some settings.
func linesUnder(settings Settings) int {
	lines, _ := strconv.Atoi(settings.Value(MultiPV))
	return max(lines, 1)
}

// linesFor is the number of lines that the engine can show of those that a job asks for.
func (p *instance) linesFor(job Job) int {
	option, _ := p.identity.Option(MultiPV)
	if job.MultiPV == 0 || option.Type != engine.Spin {
		return p.usualLines
	}
	return int(max(1, min(int64(job.MultiPV), option.Max)))
}

func (p *instance) ensure(ctx context.Context, name, value string) {
	if p.settings.Value(name) != value {
		p.settings = p.settings.With(name, value)
		_ = p.SetOption(ctx, name, value) // If it has gone, the search will show it.
	}
}

// withholdCause starts the engine again and sends it one option at a time. If one kills it, that
// is never sent again and the result is nil. Otherwise the crash stands as its fault.
func (s *supervisor) withholdCause(ctx context.Context, crash *loadCrash) error {
	var cause *Setting
	exit := s.live(ctx, func(ctx context.Context, p *instance) error {
		changes, _ := s.changes(p, crash.options)
		if err := s.send(ctx, p, nil, true); err != nil {
			return err
		}
		for _, next := range changes {
			if err := s.send(ctx, p, []change{next}, true); err != nil {
				if exitError(p.Process) != nil && ctx.Err() == nil {
					cause = &next.Setting
				}
				return err
			}
		}
		return nil
	})
	if cause == nil {
		return crash.error
	}
	fault := fmt.Errorf("cannot take the option %s = %q: it %w", cause.Name, cause.Value, exit)
	if s.spec.Strict && slices.Concat(s.spec.Options, s.spec.Unlisted, crash.options.Chosen).Has(cause.Name) {
		return fault
	}
	s.withheld = append(s.withheld, *cause)
	s.say("%v; it plays on without that option", fault)
	return nil
}
