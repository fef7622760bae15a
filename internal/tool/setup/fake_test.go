package setup_test

import (
	"context"
	"errors"
	"path/filepath"
	"sync"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
)

// A fake is a member whose command names its behaviour. Tests run it on synctest's clock.
type fake struct {
	host.Member
	behaviour string
	closed    context.Context
	close     context.CancelFunc
}

// A launcher starts fakes, and remembers which.
type launcher struct {
	mu      sync.Mutex
	started []*fake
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
	f.closed, f.close = context.WithCancel(context.Background())
	l.mu.Lock()
	defer l.mu.Unlock()
	l.started = append(l.started, f)
	return f, nil
}

func (f *fake) Identity() engine.Identity {
	name := "Fake\t1"
	if f.behaviour == "twin" {
		name = "Quorum 1"
	}
	return engine.Identity{Name: name, Options: []engine.Option{{Name: "Threads", Type: engine.Spin, Min: 1, Max: 8}}}
}

func (*fake) SetOption(context.Context, string, string) error { return nil }
func (*fake) NewGame(context.Context) error                   { return nil }
func (f *fake) Close() error                                  { f.close(); return nil }

func (f *fake) freeze() error {
	<-f.closed.Done()
	return errors.New("closed")
}

func (f *fake) Ready(context.Context) error {
	if f.behaviour == "unready" {
		return f.freeze()
	}
	return nil
}

func (f *fake) Search(ctx context.Context, req engine.Request) (engine.Result, error) {
	req.Report(engine.Info{Depth: 9, Nodes: 500, Time: time.Second / 10})
	result := engine.Result{Move: anyMove(req)}
	switch f.behaviour {
	case "frozen":
		return engine.Result{}, f.freeze()
	case "crashing":
		req.Report(engine.Info{Text: "no network"})
		return engine.Result{}, errors.New("exit status 1")
	case "endless":
		<-ctx.Done()
		return result, nil
	case "hasty":
		time.Sleep(time.Millisecond)
		return result, nil
	case "illegal":
		result.Move = "a1a8"
	case "resigning":
		result.Move = engine.NoMove
	case "unstoppable":
		if req.Limits.Infinite {
			return engine.Result{}, f.freeze()
		}
	case "uncounting":
		if req.Limits.Nodes != nil {
			return engine.Result{}, f.freeze()
		}
	}
	if req.Limits.MoveTime != nil {
		time.Sleep(*req.Limits.MoveTime)
	}
	return result, f.closed.Err()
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
