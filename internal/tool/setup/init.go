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
	// Paths are the engines and folders that the user gave, and System the folders that are always searched.
	Paths, System []string
	// Budget is the most time to spend on games. Zero goes by repute.
	Budget time.Duration
	// Out is the file to write. Force lets it replace one.
	Out   string
	Force bool
	// Default is the config for a machine with no engines.
	Default []byte
}

// Run writes the config, and says on stdout what it has found. If ctx ends first, it writes nothing.
func (i Init) Run(ctx context.Context, stdout io.Writer) error {
	plan := files.Plan{Stdout: stdout, Outputs: []files.Output{{Path: i.Out}}, Force: i.Force}
	candidates, err := gather(i.Paths, i.System)
	if err != nil {
		return err
	}
	for _, found := range candidates {
		plan.Inputs = append(plan.Inputs, found.path)
	}
	if err := plan.Check(); err != nil {
		return err
	}
	stdout = plan.Printer()
	if err := i.tryAll(ctx, candidates); err != nil {
		return err
	}
	for _, found := range candidates {
		fmt.Fprintln(stdout, found)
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
		i.Out, count(len(cfg.Engines), "member"), cfg.Master, i.Out)
	return nil
}

// compose measures the engines that work, and returns their config.
func (i Init) compose(ctx context.Context, stdout io.Writer, working []candidate) ([]byte, error) {
	if len(working) == 0 {
		fmt.Fprintln(stdout, "Found no engines, so the members are the built-in ones. To add others: quorum init --force PATH...")
		return i.Default, nil
	}
	field, unmeasured := enter(working)
	contest, bar := newContest(field, i.Budget), progress.NewBudget(i.Progress, i.Budget)
	contest.run(ctx, i.Referee, i.Cores, bar.Show)
	bar.Clear()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	seating := contest.seat(i.Cores)
	fmt.Fprintf(stdout, "\n%s\n", seating.findings())
	return seating.file(i.Out, unmeasured)
}

// enter names the engines, and adds the native one. If the user has given enough to fill
// the seats, those that were only found on the system stay out.
func enter(working []candidate) (field, unmeasured []*contender) {
	native := config.Engine{Name: nativeName, Plugin: config.BuiltinPlugin, Weight: 1, Time: 1}
	field = []*contender{{entry: native, engine: "Quorum's own engine", rank: nativeRank, records: map[*contender]record{}}}
	names := []string{nativeName}
	// Those that were given come first.
	full := len(working) >= seats && working[seats-1].given
	for _, found := range working {
		name := memberName(found.path, names)
		names = append(names, name)
		next := &contender{
			entry:  config.Engine{Name: name, Command: found.path, Args: found.args, Weight: 1, Time: 1},
			engine: report.Printable(found.trial.Engine), given: found.given,
			rank: repute(found.trial.Engine, found.path), records: map[*contender]record{},
		}
		if full && !found.given {
			unmeasured = append(unmeasured, next)
		} else {
			field = append(field, next)
		}
	}
	return field, unmeasured
}
