//go:build manual

package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
)

// packagingCommands are for making a release, and are not in the executable that it ships.
func packagingCommands() []*cobra.Command {
	return []*cobra.Command{{
		Use:     "manual FOLDER",
		Short:   "Write a man page for each command",
		Example: "  quorum manual man",
		Hidden:  true,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			cmd.Root().DisableAutoGenTag = true
			return doc.GenManTree(cmd.Root(), &doc.GenManHeader{Source: "Quorum " + version(), Manual: "Quorum Manual"}, args[0])
		},
	}}
}
