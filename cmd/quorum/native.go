package main

import "github.com/spf13/cobra"

func nativeCommands() []*cobra.Command {
	return nil
}
