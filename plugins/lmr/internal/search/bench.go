package search

import (
	"context"
	_ "embed"
	"strings"

	"github.com/quorum/quorum/internal/chess/board"
)

// benchFENs are forty positions from quick engine games, from move 7 to move 46.
//
//go:embed bench.fen
var benchFENs string

// Bench searches each of a fixed set of positions afresh, and passes on each result.
// On one thread, under a limit of depth or nodes, the results are the same on every machine.
func (s *Searcher) Bench(ctx context.Context, limits Limits, each func(*board.Position, Result)) error {
	if err := s.Prepare(); err != nil {
		return err
	}
	for fen := range strings.Lines(benchFENs) {
		position, err := board.ParseFEN(fen)
		if err != nil {
			return err
		}
		s.Clear()
		result, err := s.Search(ctx, board.NewGame(position), limits, nil)
		if err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		each(&position, result)
	}
	return nil
}
