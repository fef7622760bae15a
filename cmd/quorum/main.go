// Quorum is a UCI chess engine that is a committee of engines.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/files"
)

// Exit statuses.
const (
	exitFailure = 1
	exitUsage   = 2
)

// usageError is a mistake on the command line.
type usageError struct{ error }

func main() {
	os.Exit(run())
}

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	cmd, err := newCommandTree().ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "quorum:", err)
	if errors.As(err, new(usageError)) || errors.As(err, new(files.Refusal)) {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	return exitFailure
}

func newCommandTree() *cobra.Command {
	root := newRootCommand()
	root.AddCommand(slices.Concat(nativeCommands(), networkCommands(), setupCommands(), matchCommands(), packagingCommands())...)
	root.AddCommand(newAnalyseCommand())
	addHelpCommands(root)
	markUsageErrors(root)
	return root
}

// markUsageErrors turns cobra's complaints about flags and arguments into usage errors.
func markUsageErrors(cmd *cobra.Command) {
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	checkArgs := cmd.Args
	if checkArgs == nil {
		checkArgs = cobra.NoArgs
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if err := errors.Join(checkArgs(cmd, args), cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups()); err != nil {
			return usageError{err}
		}
		return nil
	}
	for _, sub := range cmd.Commands() {
		markUsageErrors(sub)
	}
}
