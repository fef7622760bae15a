package main

import (
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/lmr"
)

// maxPerftDepth bounds "go perft", far beyond what anyone could wait for.
const maxPerftDepth = 20

func nativeCommands() []*cobra.Command {
	return []*cobra.Command{
		{
			Use:   "lmr",
			Short: "Speak UCI as the native engine alone",
			Long: `Speak UCI as the native engine alone, with no committee and no config file.

Beside UCI it knows "go perft N", which counts the sequences of N legal moves,
"d", which draws the board, and "eval", which gives the static evaluation.`,
			Example: `  quorum lmr
  echo "go perft 5" | quorum lmr`,
			RunE: runNative,
		},
		{
			Use:   "bench",
			Short: "Run the native engine's fixed search, and print its nodes and speed",
			Long: `Search forty positions to a fixed depth on one thread. The count of nodes is
the same on every machine, and changes only when the search or its network does.`,
			Example: "  quorum bench",
			RunE:    runBench,
		},
	}
}

func runNative(cmd *cobra.Command, _ []string) error {
	native := lmr.New()
	frontend := uci.Frontend{
		Engine: versioned{native},
		Commands: map[string]uci.Command{
			"go perft": printPerft,
			"d":        printBoard,
			"eval": func(w io.Writer, position engine.Position, _ string) error {
				centipawns, err := native.Evaluate(position)
				if err == nil {
					_, err = fmt.Fprintf(w, "Evaluation: %v for the side to move\n", engine.Score{Value: centipawns})
				}
				return err
			},
		},
		CheckPosition: func(position engine.Position) error {
			_, _, err := board.Replay(position.FEN, position.Moves)
			return err
		},
	}
	return frontend.Serve(cmd.Context(), cmd.InOrStdin(), uci.NewOutput(cmd.OutOrStdout(), nil))
}

func runPlugin(*cobra.Command, []string) error {
	var team lmr.Team
	return plugins.ServeTeam(func() engine.Engine { return versioned{team.Join()} })
}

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

func runBench(cmd *cobra.Command, _ []string) error {
	out, started := cmd.OutOrStdout(), time.Now()
	var total int64
	err := lmr.Bench(cmd.Context(), func(fen string, nodes int64) {
		total += nodes
		fmt.Fprintf(out, "%9d  %s\n", nodes, fen)
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%d nodes %.0f nps\n", total, float64(total)/time.Since(started).Seconds())
	return err
}
