package main

import (
	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/tool/inspect"
	"github.com/quorum/quorum/internal/uci"
	"github.com/quorum/quorum/plugins"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/lmr"
)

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
			RunE:    func(cmd *cobra.Command, _ []string) error { return inspect.Bench(cmd.Context(), cmd.OutOrStdout()) },
		},
	}
}

func runNative(cmd *cobra.Command, _ []string) error {
	native := lmr.New()
	frontend := uci.Frontend{Engine: versioned{native}, Commands: inspect.Commands(native), CheckPosition: inspect.CheckPosition}
	return frontend.Serve(cmd.Context(), cmd.InOrStdin(), uci.NewOutput(cmd.OutOrStdout(), nil))
}

func runPlugin(*cobra.Command, []string) error {
	var team lmr.Team
	return plugins.ServeTeam(func() engine.Engine { return versioned{team.Join()} })
}
