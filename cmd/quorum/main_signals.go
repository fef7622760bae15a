package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/quorum/quorum/internal/files"
)

const (
	// quietTime is how long an interrupted command may take before the user is told how to end it.
	quietTime = 2 * time.Second
	// echoTime is how soon after a signal another is taken for the same: timeout(1) sends each twice.
	echoTime = 50 * time.Millisecond
	// lastWordsTime is how long a blocked standard error may delay a forced exit.
	lastWordsTime = 50 * time.Millisecond
)

// watchSignals returns a context that the first signal ends. The command may take as long as it needs
// to save its work. At a second signal the program exits without it, and its engines die with it.
func watchSignals() context.Context {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, interrupt := context.WithCancel(context.Background())
	go func() {
		<-signals
		interrupt()
		first := time.Now()
		time.AfterFunc(quietTime, func() {
			fmt.Fprintln(os.Stderr, "quorum: still finishing; a second Ctrl-C ends it at once, and loses what is not saved")
		})
		for range signals {
			if time.Since(first) > echoTime {
				exitNow()
			}
		}
	}()
	return ctx
}

func exitNow() {
	files.Abandon()
	time.AfterFunc(lastWordsTime, func() { os.Exit(exitInterrupted) })
	fmt.Fprintln(os.Stderr, "quorum: interrupted")
	os.Exit(exitInterrupted)
}

// guardStreams keeps the standard streams from blocking an interrupted command, and a closed one
// from killing it. An engine has no files to finish, and is left to die with its GUI.
func guardStreams(cmd *cobra.Command, _ []string) {
	if speaksUCI := !cmd.HasParent() || cmd.Name() == "lmr" || cmd.Name() == pluginCommand; speaksUCI {
		return
	}
	// The signal is caught and not ignored, as children would inherit that.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, root := cmd.Context(), cmd.Root()
	root.SetIn(files.Reader(ctx, os.Stdin))
	root.SetOut(files.Writer(ctx, os.Stdout))
	root.SetErr(files.Writer(ctx, os.Stderr))
}
