package main

import "github.com/spf13/cobra"

func setupCommands() []*cobra.Command {
	return nil
}
