package main

import "github.com/spf13/cobra"

func matchCommands() []*cobra.Command {
	return nil
}
