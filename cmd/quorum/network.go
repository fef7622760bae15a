package main

import "github.com/spf13/cobra"

func networkCommands() []*cobra.Command {
	return nil
}
