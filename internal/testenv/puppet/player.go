package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/plugins/engine"
)

// player picks a random legal move, and sleeps through its thinking time. It speaks UCI or, as
// a plugin, gRPC. It reports its option Echo as text, fails a search with the word "fail", and
// reports 5 MB at the word "shout".
type player struct {
	echo string
}

func (*player) Identity() engine.Identity {
	return engine.Identity{Name: "Puppet", Author: "Tests", Options: []engine.Option{{Name: "Echo", Type: engine.String}}}
}

func (p *player) SetOption(_ context.Context, _, value string) error {
	p.echo = value
	return nil
}

func (*player) Ready(context.Context) error   { return nil }
func (*player) NewGame(context.Context) error { return nil }
func (*player) Close() error                  { return nil }

func (p *player) Search(ctx context.Context, req engine.Request) (engine.Result, error) {
	if slices.Contains(req.Limits.Extra, "fail") {
		return engine.Result{}, errors.New("asked to fail")
	}
	if slices.Contains(req.Limits.Extra, "shout") {
		req.Report(engine.Info{Text: strings.Repeat("!", 5<<20)})
	}
	game, _, err := board.Replay(req.Position.FEN, req.Position.Moves)
	if err != nil {
		return engine.Result{}, err
	}
	var legal board.MoveList
	if game.Position().LegalMoves(&legal); legal.Len() == 0 {
		return engine.Result{}, nil
	}
	move := engine.Move(legal.Moves()[rand.IntN(legal.Len())].UCI(false))
	if only := req.Limits.SearchMoves; len(only) > 0 {
		move = only[0]
	}
	info := engine.Info{Depth: 1, Score: &engine.Score{}, PV: []engine.Move{move}, Text: p.echo}
	req.Report(info)
	if *floodOn != "" && os.Remove(*floodOn) == nil {
		for {
			req.Report(info)
		}
	}
	think(ctx, req)
	return engine.Result{Move: move}, nil
}

func think(ctx context.Context, req engine.Request) {
	if req.Limits.Ponder {
		select {
		case <-req.PonderHit:
		case <-ctx.Done():
		}
	}
	if req.Limits.Infinite {
		<-ctx.Done()
	} else if req.Limits.MoveTime != nil {
		select {
		case <-time.After(*req.Limits.MoveTime):
		case <-ctx.Done():
		}
	}
}
