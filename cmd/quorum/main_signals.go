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
	// cleanUpTime is how long an interrupted command has to return.
	cleanUpTime = 1700 * time.Millisecond
	// echoTime is how soon after a signal another is taken for the same: timeout(1) sends each twice.
	echoTime = 50 * time.Millisecond
	// lastWordsTime is how long a blocked standard error may delay a forced exit.
	lastWordsTime = 50 * time.Millisecond
)

// watchSignals returns a context that the first signal ends. If the command does not return in
// time, or a second signal comes, the program exits without it; its engines die with it.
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
		first, overdue := time.Now(), time.After(cleanUpTime)
		for {
			select {
			case <-signals:
				if time.Since(first) > echoTime {
					exitNow()
				}
			case <-overdue:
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
