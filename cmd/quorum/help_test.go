package main

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestEveryCommandsHelpHasAnExampleOfIt(t *testing.T) {
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		if _, examples, _ := strings.Cut(cmd.UsageString(), "Examples:"); !strings.Contains(cmd.Example, cmd.CommandPath()) || examples == "" {
			t.Errorf("%s has the example %q", cmd.CommandPath(), cmd.Example)
		}
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(newCommandTree())
}
