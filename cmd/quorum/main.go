// Quorum is a UCI chess engine that is a committee of engines.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/files"
)

// Exit statuses.
const (
	exitFailure = 1
	exitUsage   = 2
	// These are what a shell reports of a program that SIGINT or SIGPIPE has killed.
	exitInterrupted = 130
	exitNoReader    = 141
)

// usageError is a mistake on the command line.
type usageError struct{ error }

func main() {
	os.Exit(run())
}

func run() int {
	root := newCommandTree()
	root.PersistentPreRun = guardStreams
	cmd, err := root.ExecuteContextC(watchSignals())
	switch {
	case err == nil:
		return 0
	case isOnly(err, files.ErrNoReader):
		return exitNoReader
	case isOnly(err, context.Canceled):
		err = errors.New("interrupted")
	}
	fmt.Fprintln(root.ErrOrStderr(), "quorum:", err)
	if errors.As(err, new(usageError)) || errors.As(err, new(files.Refusal)) {
		fmt.Fprintf(root.ErrOrStderr(), "Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	return exitFailure
}

// isOnly is errors.Is, but false if another error is joined to the target.
func isOnly(err, target error) bool {
	var joined interface{ Unwrap() []error }
	if errors.As(err, &joined) {
		return !slices.ContainsFunc(joined.Unwrap(), func(part error) bool { return !isOnly(part, target) })
	}
	return errors.Is(err, target)
}

func newCommandTree() *cobra.Command {
	root := newRootCommand()
	root.AddCommand(slices.Concat(nativeCommands(), networkCommands(), setupCommands(), matchCommands(), packagingCommands())...)
	root.AddCommand(newVotesCommand(), newRepertoireCommand())
	root.AddCommand(newAnalyseCommand(), newExploreCommand(), newOpenCommand(), newHubCommand(), newWorkerCommand())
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
