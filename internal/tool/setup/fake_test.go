package setup_test

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/tool/setup"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
)

const cores = 2

// A fake is a member whose command names its behaviour. Tests run it on synctest's clock.
type fake struct {
	behaviour string
	life      context.Context
	exit      context.CancelCauseFunc
	onError   func(line string)
	// options are those that it was sent, as name=value.
	options []string
	loaded  bool
}

// A launcher starts fakes, and remembers which.
type launcher struct {
	mu      sync.Mutex
	started []*fake
}

// machine fails the test if a fake outlives it.
func (l *launcher) machine(t *testing.T) setup.Machine {
	t.Cleanup(func() {
		for _, member := range l.started {
			if member.Err() == nil {
				t.Errorf("%s was left running", member.behaviour)
			}
		}
	})
	return setup.Machine{Start: l.start, Cores: cores, Progress: io.Discard}
}

func (l *launcher) start(ctx context.Context, _ config.Config, member config.Engine) (host.Member, error) {
	f := &fake{behaviour: filepath.Base(member.Command)}
	switch f.behaviour {
	case "missing":
		return nil, errors.New("no such file")
	case "mute":
		<-ctx.Done()
		return nil, context.Cause(ctx)
	}
	f.life, f.exit = context.WithCancelCause(context.Background())
	l.mu.Lock()
	defer l.mu.Unlock()
	l.started = append(l.started, f)
	return f, nil
}

func (f *fake) Identity() engine.Identity {
	identity := engine.Identity{Name: "Fake\t1", Options: []engine.Option{
		{Name: "Threads", Type: engine.Spin, Max: 8},
		{Name: "Ponder", Type: engine.Check},
		{Name: "SyzygyPath", Type: engine.String},
	}}
	switch f.behaviour {
	case "twin":
		identity.Name = "Quorum 1"
	case "renamed":
		identity.Name = "Stockfish 17"
	case "lc0":
		identity.Options = append(identity.Options, engine.Option{Name: "WeightsFile", Type: engine.String})
	case "optionless":
		identity.Options = nil
	}
	return identity
}

func (f *fake) Exited() <-chan struct{}        { return f.life.Done() }
func (f *fake) Err() error                     { return context.Cause(f.life) }
func (*fake) CPU() time.Duration               { return 0 }
func (f *fake) OnError(hear func(line string)) { f.onError = hear }
func (f *fake) NewGame(context.Context) error  { return f.Err() }
func (f *fake) Close() error                   { f.exit(errors.New("was closed")); return nil }

func (f *fake) SetOption(_ context.Context, name, value string) error {
	return f.SetUnlistedOption(name, value)
}

func (f *fake) SetUnlistedOption(name, value string) error {
	f.options = append(f.options, name+"="+value)
	if f.behaviour == "fragile" && name != "Threads" && name != "Ponder" {
		f.exit(errors.New("exited (signal: aborted)"))
	}
	return f.Err()
}

func (f *fake) freeze() error {
	<-f.life.Done()
	return f.Err()
}

func (f *fake) Ready(context.Context) error {
	switch {
	case f.behaviour == "unready":
		return f.freeze()
	case f.behaviour == "slow" && !f.loaded:
		time.Sleep(4 * time.Minute)
	case f.behaviour == "netless", f.behaviour == "lc0" && !slices.ContainsFunc(f.options, func(option string) bool { return strings.HasPrefix(option, "WeightsFile=") }):
		f.onError("error no such network")
	}
	f.loaded = true
	return f.Err()
}

func (f *fake) Search(ctx context.Context, req engine.Request) (engine.Result, error) {
	req.Report(engine.Info{Depth: 9, Nodes: 500, Time: time.Second / 10})
	result, limits := engine.Result{Move: anyMove(req)}, req.Limits
	switch f.behaviour {
	case "frozen":
		return engine.Result{}, f.freeze()
	case "crashing":
		f.exit(errors.New(`exited (exit status 3) after saying "out of cheese"`))
		return engine.Result{}, f.Err()
	case "stuck":
		f.onError("error no backend")
		return engine.Result{}, f.freeze()
	case "grumbling":
		f.onError("error no GPU")
	case "endless":
		<-ctx.Done()
		return result, nil
	case "hasty":
		time.Sleep(time.Millisecond)
		return result, nil
	case "declining":
		return engine.Result{Declined: true}, nil
	case "illegal":
		result.Move = "a1a8"
	case "resigning":
		result.Move = engine.NoMove
	}
	canPonder := slices.Contains(f.options, "Ponder=true") && len(req.Position.Moves) > 0
	if f.behaviour == "unstoppable" && limits.Infinite || f.behaviour == "uncounting" && limits.Nodes != nil ||
		f.behaviour == "particular" && limits.Ponder && !canPonder {
		return engine.Result{}, f.freeze()
	}
	if limits.MoveTime != nil {
		time.Sleep(*limits.MoveTime)
	}
	return result, f.Err()
}

func anyMove(req engine.Request) engine.Move {
	game, _, err := board.Replay(req.Position.FEN, req.Position.Moves)
	if err != nil {
		return engine.NoMove
	}
	if only := req.Limits.SearchMoves; len(only) > 0 {
		return only[0]
	}
	var legal board.MoveList
	game.Position().LegalMoves(&legal)
	return engine.Move(legal.Moves()[0].UCI(false))
}
