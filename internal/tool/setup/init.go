package setup

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/progress"
	"github.com/quorum/quorum/internal/tool/report"
)

// DefaultBudget is the time that engines are measured for unless the user says otherwise.
const DefaultBudget = 30 * time.Second

// Init is the command "quorum init".
type Init struct {
	Machine
	Referee Referee
	// Paths are the engines, networks and folders that the user gave, and System the folders that are always searched.
	Paths, System []string
	// Budget is the most time to spend on games. Zero goes by repute.
	Budget time.Duration
	// Out is the file to write. Force lets it replace one.
	Out   string
	Force bool
	// Ask, if set, puts a question to the user and returns the answer.
	Ask func(ctx context.Context, question string) (string, error)
	// Default is the config for a machine with no engines.
	Default []byte
}

// Run writes the config, and says on stdout what it has found. If ctx ends first, it writes nothing.
func (i Init) Run(ctx context.Context, stdout io.Writer) error {
	plan := files.Plan{Stdout: stdout, Outputs: []files.Output{{Path: i.Out}}, Force: i.Force}
	found, err := gather(i.Paths, i.System)
	if err != nil {
		return err
	}
	plan.Inputs = slices.Concat(found.namedNetworks, found.networks)
	for _, c := range found.candidates {
		plan.Inputs = append(plan.Inputs, c.path)
	}
	if err := plan.Check(); err != nil {
		return err
	}
	stdout = plan.Printer()
	candidates, err := i.discover(ctx, found)
	if err != nil {
		return err
	}
	for _, c := range candidates {
		fmt.Fprintln(stdout, c)
	}
	text, err := i.compose(ctx, stdout, slices.DeleteFunc(candidates, candidate.failed))
	if err != nil {
		return err
	}
	cfg, err := config.Parse(text, i.Out)
	if err != nil {
		return err
	}
	// A file of that name may have appeared while the games were played.
	if err := plan.Check(); err != nil {
		return err
	}
	if err := files.WriteFile(i.Out, text); err != nil {
		return err
	}
	fmt.Fprintf(stdout, "Wrote %s: %s, with %s as master. Try it with: quorum check --config %q\n",
		i.Out, count(len(cfg.Members()), "member"), cfg.Master, i.Out)
	return nil
}

// discover tries the candidates, and gives a network to those that take one. A program that was
// named by its own path must work.
func (i Init) discover(ctx context.Context, found search) ([]candidate, error) {
	i.tryAll(ctx, found.candidates)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	candidates, err := i.giveNetworks(ctx, found)
	for _, c := range candidates {
		if err == nil && c.failed() && (c.named || slices.Contains(found.namedNetworks, c.network)) {
			err = fmt.Errorf("%s cannot be a member: it %s", c.path, report.Printable(c.trial.Faults[0]))
		}
	}
	return candidates, err
}

// compose measures the engines that work, and returns their config.
func (i Init) compose(ctx context.Context, stdout io.Writer, working []candidate) ([]byte, error) {
	if len(working) == 0 {
		fmt.Fprintln(stdout, "Found no engines, so the members are the built-in ones. To add others: quorum init --force PATH...")
		return i.Default, nil
	}
	entrants := enter(working)
	contest, bar := newContest(entrants.field, i.Budget), progress.NewBudget(i.Progress, i.Budget)
	contest.run(ctx, i.Referee, i.Cores, bar.Show)
	bar.Clear()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	seating := contest.seat(i.Cores, entrants)
	fmt.Fprintf(stdout, "\n%s\n", seating.findings())
	return seating.file(i.Out)
}

// entrants are the engines that work, with the native one.
type entrants struct {
	// field plays for the votes. The unmeasured can only stand by.
	field, unmeasured []*contender
	// human is the model of people, or nil.
	human *contender
}

// enter names the engines. If the user has named any, the field is those that the user gave.
// If the user's folders fill the seats, it is those and the native engine.
func enter(working []candidate) (all entrants) {
	players := slices.DeleteFunc(slices.Clone(working), candidate.isHuman)
	anyNamed := slices.ContainsFunc(players, func(c candidate) bool { return c.named })
	full := len(players) >= seats && players[seats-1].given // Those that were given come first.

	native := &contender{
		entry:  config.Engine{Name: nativeName, Plugin: config.BuiltinPlugin, Weight: 1, Time: 1},
		engine: "Quorum's own engine", rank: nativeRank, records: map[*contender]record{},
	}
	if anyNamed {
		all.unmeasured = append(all.unmeasured, native)
	} else {
		all.field = append(all.field, native)
	}
	names := []string{nativeName}
	for _, found := range working {
		name := memberName(found.path, names)
		if found.isHuman() {
			name = memberName("maia", names)
		}
		names = append(names, name)
		next := &contender{
			entry: found.entry(name), engine: report.Printable(found.trial.Engine), given: found.given, named: found.named,
			rank: repute(found.trial.Engine, found.path), records: map[*contender]record{},
		}
		switch {
		case found.isHuman():
			all.human = next
		case (anyNamed || full) && !found.given:
			all.unmeasured = append(all.unmeasured, next)
		default:
			all.field = append(all.field, next)
		}
	}
	return all
}
