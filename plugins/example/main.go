// Greedy is a Quorum plugin, and a UCI engine, that takes the most valuable piece in reach.
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/notnil/chess"
	"github.com/quorum/quorum/plugins"
	"github.com/quorum/quorum/plugins/engine"
)

var worth = map[chess.PieceType]int{chess.Pawn: 100, chess.Knight: 300, chess.Bishop: 300, chess.Rook: 500, chess.Queen: 900}

type greedy struct{ engine.Stateless }

func (greedy) Identity() engine.Identity { return engine.Identity{Name: "Greedy", Author: "You"} }

func (greedy) Search(_ context.Context, req engine.Request) (best engine.Result, err error) {
	position := chess.StartingPosition()
	if err := position.UnmarshalText([]byte(cmp.Or(req.Position.FEN, position.String()))); err != nil {
		return best, err
	}
	for _, played := range req.Position.Moves {
		i := slices.IndexFunc(position.ValidMoves(), func(m *chess.Move) bool { return m.String() == string(played) })
		if i < 0 {
			return best, fmt.Errorf("%s is not a legal move", played)
		}
		position = position.Update(position.ValidMoves()[i])
	}
	most, only := -1, req.Limits.SearchMoves
	for _, m := range position.ValidMoves() {
		move, gain := engine.Move(m.String()), worth[position.Board().Piece(m.S2()).Type()]
		if gain > most && (len(only) == 0 || slices.Contains(only, move)) {
			best.Move, most = move, gain
			req.Report(engine.Info{Depth: 1, Score: &engine.Score{Value: gain}, PV: []engine.Move{move}})
		}
	}
	return best, nil
}

func main() {
	if err := plugins.Serve(greedy{}); err != nil {
		log.Fatal(err)
	}
}
