package main

import "github.com/spf13/cobra"

func newRootCommand() *cobra.Command {
	return &cobra.Command{
		Use:           "quorum",
		Short:         "A UCI chess engine that is a committee of engines",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
}
