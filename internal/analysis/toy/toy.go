// Package toy has members for the tests of analysis. They run in the test's own process, and say what
// they are told to or count material.
package toy

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/analysis"
	"github.com/quorum/quorum/internal/analysis/session"
	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
	"github.com/quorum/quorum/voters"
)

// LongSearch is the number of nodes beyond which an engine says what follows a "|".
const LongSearch = 400

// Engine is a toy. Under a limit of time it takes that long, so tests with one need testing/synctest.
type Engine struct {
	Name string
	// Says has its answers after some moves in SAN, from the position of From. An answer is a line in SAN
	// and the mover's score, which may be missing or end in "+" for a lower bound: "e4 e5 30", "d4 #2". A ";"
	// parts the lines of MultiPV. After a "|" may follow what it says in a long search.
	Says map[string]string
	From string
	// Human makes it the human member.
	Human bool
	// Plies is how deep it counts material elsewhere. With none it finds the first legal move level.
	Plies int
	// OnStart and OnSearch, if set, are called first, and may fail.
	OnStart  func() error
	OnSearch func(at *board.Position, req engine.Request) error
}

// Members returns a committee of toys under "majority". The first is the master.
func Members(engines ...*Engine) session.Members {
	cfg := config.Config{Policy: voters.Majority, Master: engines[0].Name, Rules: config.Chess}
	for _, e := range engines {
		if e.Human {
			cfg.Human = &config.Engine{Name: e.Name, Role: config.Human}
		} else {
			cfg.Engines = append(cfg.Engines, config.Engine{Name: e.Name, Weight: 1, Time: 1})
		}
	}
	start := func(_ context.Context, _ config.Config, entry config.Engine) (host.Member, error) {
		e := engines[slices.IndexFunc(engines, func(e *Engine) bool { return e.Name == entry.Name })]
		if e.OnStart != nil {
			if err := e.OnStart(); err != nil {
				return nil, err
			}
		}
		return &process{Engine: e, lines: 1}, nil
	}
	return session.Members{Config: cfg, Start: start, Notify: func(string) {}}
}

// Path returns the path of moves in SAN from a FEN, which is empty for the start. It panics if they are wrong.
func Path(fen, moves string) *analysis.Path {
	path, err := analysis.ParseFlags(fen, moves, false)
	if err != nil {
		panic(err)
	}
	return path
}

// Lines reads an answer, as [Engine.Says] has them.
func Lines(at *board.Position, answer string) (lines []analysis.Line) {
	for text := range strings.SplitSeq(answer, ";") {
		words, line := strings.Fields(text), analysis.Line{Depth: 3, Bound: analysis.NoScore}
		last, bounded := strings.CutSuffix(words[len(words)-1], "+")
		if value, err := strconv.Atoi(strings.TrimPrefix(last, "#")); err == nil {
			words, line.Score, line.Bound = words[:len(words)-1], analysis.ScoreOf(engine.Score{Value: value, Mate: last[0] == '#'}), analysis.Exact
			if bounded {
				line.Bound = analysis.LowerBound
			}
		}
		_, line.PV = Path(at.FEN(), strings.Join(words, " ")).Moves()
		lines = append(lines, line)
	}
	return lines
}

type process struct {
	*Engine
	lines int
}

func (p *process) Identity() engine.Identity {
	return engine.Identity{Name: "toy " + p.Name, Options: []engine.Option{
		{Name: "MultiPV", Type: engine.Spin, Default: "1", Min: 1, Max: board.MaxMoves},
		{Name: "Hash", Type: engine.Spin, Default: "16", Min: 1, Max: 1024},
		{Name: "Contempt", Type: engine.Spin, Default: "0", Max: 100},
		{Name: "UCI_Chess960", Type: engine.Check, Default: "false"},
	}}
}

func (p *process) SetOption(_ context.Context, name, value string) (err error) {
	if name == "MultiPV" {
		p.lines, err = strconv.Atoi(value)
	}
	return err
}

func (*process) Ready(context.Context) error   { return nil }
func (*process) NewGame(context.Context) error { return nil }
func (*process) Close() error                  { return nil }
func (*process) Exited() <-chan struct{}       { return nil }
func (*process) Err() error                    { return nil }
func (*process) CPU() time.Duration            { return 0 }

func (p *process) Search(ctx context.Context, req engine.Request) (engine.Result, error) {
	game, _, err := board.Replay(req.Position.FEN, req.Position.Moves)
	if err == nil && p.OnSearch != nil {
		err = p.OnSearch(game.Position(), req)
	}
	if err != nil {
		return engine.Result{}, fmt.Errorf("fails: %w", err)
	}
	var nodes int64
	if limit := req.Limits.Nodes; limit != nil {
		nodes = *limit
	}
	lines := p.answer(game.Position(), nodes)
	for i, line := range lines[:min(len(lines), p.lines)] {
		info := engine.Info{MultiPV: i + 1, Depth: line.Depth, Nodes: nodes, PV: analysis.Spell(line.PV, true)}
		if line.Bound != analysis.NoScore {
			info.Score = new(line.Score.UCI())
		}
		if line.Bound == analysis.LowerBound {
			info.Score.Bound = engine.LowerBound
		}
		req.Report(info)
	}
	if limit := req.Limits.MoveTime; limit != nil {
		select {
		case <-ctx.Done():
		case <-time.After(*limit):
		}
	}
	return engine.Result{Move: engine.Move(lines[0].PV[0].String())}, nil
}

func (p *process) answer(at *board.Position, nodes int64) (lines []analysis.Line) {
	for moves, answer := range p.Says {
		if Path(p.From, moves).Board().Key() == at.Key() {
			short, long, changes := strings.Cut(answer, "|")
			if changes && nodes > LongSearch {
				return Lines(at, long)
			}
			return Lines(at, short)
		}
	}
	for _, move := range analysis.LegalMoves(at) {
		line := analysis.Line{PV: []board.Move{move}, Depth: 3}
		if p.Plies > 0 {
			line.Score = material(at.After(move), p.Plies-1).Up()
		}
		lines = append(lines, line)
	}
	slices.SortStableFunc(lines, func(a, b analysis.Line) int { return int(b.Score - a.Score) })
	return lines
}

func material(at board.Position, plies int) (best analysis.Score) {
	switch canMove, mover := at.HasLegalMove(), at.SideToMove(); {
	case !canMove && at.InCheck():
		return -analysis.Mate
	case canMove && plies == 0:
		for piece, worth := range []int{100, 300, 300, 500, 900} {
			best += analysis.Score(worth * (at.Pieces(mover, board.PieceType(piece)).Count() - at.Pieces(mover.Other(), board.PieceType(piece)).Count()))
		}
	case canMove:
		best = -analysis.Mate
		for _, move := range analysis.LegalMoves(&at) {
			best = max(best, material(at.After(move), plies-1).Up())
		}
	}
	return best
}
