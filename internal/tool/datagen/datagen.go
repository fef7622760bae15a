// Package datagen labels positions for the native engine's network, with a supervised engine as
// the teacher.
package datagen

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
	"github.com/quorum/quorum/plugins/lmr"
	"github.com/quorum/quorum/plugins/lmr/train"
)

// startLimit is how long a teacher may take to answer "uci" or a bulk request, as many start at once.
const startLimit = 30 * time.Second

// Teacher is the engine that gives the scores.
type Teacher struct {
	// Command is a UCI executable, or the name of the built-in engine.
	Command string
	// Bulk says that Command speaks the bulk protocol instead.
	Bulk bool
	// Options are as the user typed them: each is NAME=VALUE, or several parted by commas.
	Options []string
	// Notify shows the user a message.
	Notify func(message string)
}

// Check says which option lacks its name or its value.
func (t Teacher) Check() error {
	for _, text := range t.Options {
		if _, err := splitOptions(text); err != nil {
			return err
		}
	}
	return nil
}

// Run is [train.Generate] with one of the teacher for each worker.
func Run(ctx context.Context, teacher Teacher, settings train.GenerateConfig) error {
	if teacher.Bulk {
		path, err := config.FindCommand(teacher.Command, ".")
		if err != nil {
			return err
		}
		settings.OpenBulk = func(ctx context.Context) (train.BulkTeacher, error) { return startBulk(ctx, path, startLimit) }
		return train.Generate(ctx, settings)
	}
	spec, err := teacher.spec(ctx)
	if err != nil {
		return err
	}
	settings.OpenTeacher = func(ctx context.Context) (engine.Engine, error) {
		opened, err := member.Open(ctx, spec, member.Options{})
		if err != nil {
			return nil, fmt.Errorf("%s %w", teacher.Command, err)
		}
		// An unfinished search is of no use, so nobody waits for a frozen teacher to end it.
		context.AfterFunc(ctx, func() { _ = opened.Close() })
		return opened, nil
	}
	return train.Generate(ctx, settings)
}

func (t Teacher) spec(ctx context.Context) (spec member.Spec, err error) {
	spec = member.Spec{StartLimit: startLimit, Strict: true}
	if spec.Start, err = t.starter(); err != nil {
		return spec, err
	}
	var said sync.Map // Every worker's teacher would say the same.
	say := func(message string) {
		if _, known := said.LoadOrStore(message, nil); !known {
			t.Notify(t.Command + " " + message)
		}
	}
	identity := sync.OnceValue(func() engine.Identity { return identify(ctx, spec) })
	spec.Options, err = parseOptions(t.Options, identity, say)
	spec.Notify = say
	return spec, err
}

func (t Teacher) starter() (func(context.Context) (member.Process, error), error) {
	if t.Command == config.BuiltinPlugin {
		return func(context.Context) (member.Process, error) { return lmr.New(), nil }, nil
	}
	path, err := config.FindCommand(t.Command, ".")
	return func(ctx context.Context) (member.Process, error) { return host.StartUCI(ctx, host.Command{Path: path}) }, err
}

// identify returns what an engine declares. If it does not start, the next start will say why.
func identify(ctx context.Context, spec member.Spec) engine.Identity {
	probe := member.Start(spec, member.Options{})
	defer probe.Close()
	select {
	case <-probe.Introduced():
	case <-ctx.Done():
	}
	identity, _ := probe.Identity()
	return identity
}
