// Package inspect holds what the native engine offers its developers beside UCI: "go perft", "d",
// "eval" and the bench.
package inspect

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/lmr"
)

// maxPerftDepth bounds "go perft", far beyond what anyone could wait for.
const maxPerftDepth = 20

// Commands returns the extra commands of a frontend that serves native.
func Commands(native *lmr.Engine) map[string]uci.Command {
	return map[string]uci.Command{
		"go perft": printPerft,
		"d":        printBoard,
		"eval": func(w io.Writer, position engine.Position, _ string) error {
			centipawns, err := native.Evaluate(position)
			if err == nil {
				_, err = fmt.Fprintf(w, "Evaluation: %v for the side to move\n", engine.Score{Value: centipawns})
			}
			return err
		},
	}
}

// CheckPosition says why a position cannot be played from, if it cannot.
func CheckPosition(position engine.Position) error {
	_, _, err := board.Replay(position.FEN, position.Moves)
	return err
}

// printPerft counts the sequences of legal moves, for each first move and in all.
func printPerft(w io.Writer, position engine.Position, args string) error {
	word, _ := uci.Cut(args)
	depth, err := strconv.Atoi(word)
	if err != nil || depth < 1 || depth > maxPerftDepth {
		return fmt.Errorf("go perft takes a depth from 1 to %d, not %q", maxPerftDepth, word)
	}
	game, chess960, err := board.Replay(position.FEN, position.Moves)
	if err != nil {
		return err
	}
	var moves board.MoveList
	game.Position().LegalMoves(&moves)
	var total int64
	for _, m := range moves.Moves() {
		next := game.Position().After(m)
		count := next.Perft(depth - 1)
		total += count
		if _, err := fmt.Fprintf(w, "%s: %d\n", m.UCI(chess960), count); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintf(w, "\nNodes searched: %d\n", total)
	return err
}

func printBoard(w io.Writer, position engine.Position, _ string) error {
	game, _, err := board.Replay(position.FEN, position.Moves)
	if err != nil {
		return err
	}
	p := game.Position()
	_, err = fmt.Fprintf(w, "%s\n\nFen: %s\nKey: %016X\n", p.Diagram(), p.FEN(), p.Key())
	return err
}

// Bench runs the fixed search, and ends with the line that OpenBench reads.
func Bench(ctx context.Context, out io.Writer) error {
	started := time.Now()
	var total int64
	err := lmr.Bench(ctx, func(fen string, nodes int64) {
		total += nodes
		fmt.Fprintf(out, "%9d  %s\n", nodes, fen)
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%d nodes %.0f nps\n", total, float64(total)/time.Since(started).Seconds())
	return err
}
