package policy

import (
	"errors"
	"fmt"
	"time"

	"go.starlark.net/starlark"
)

// How long a script may run. The limit on steps ends a loop far sooner; this is for work inside one step.
const (
	longestRun = time.Second
	// shortestRun lets a script answer when the move is already due.
	shortestRun = 50 * time.Millisecond
)

var errStalled = errors.New("the script has still not returned from an earlier move")

// timeUntil returns how long a script may take over a move that is due at some time, or at none.
func timeUntil(deadline time.Time) time.Duration {
	if deadline.IsZero() {
		return longestRun
	}
	return max(shortestRun, min(time.Until(deadline).Round(time.Millisecond), longestRun))
}

// within runs a part of a script, and gives it up after some time. Nothing can interrupt one of
// Starlark's steps, so a script that is stuck in one is not run again until that has ended.
func within[T any](s *script, limit time.Duration, printLine func(string), run func(*starlark.Thread) (T, error)) (none T, _ error) {
	if s.stalled.Load() > 0 {
		return none, errStalled
	}
	var printed []string
	thread := &starlark.Thread{
		Print:      func(_ *starlark.Thread, text string) { printed = append(printed, oneLine(text)) },
		OnMaxSteps: func(thread *starlark.Thread) { thread.Cancel(errSteps.Error()) },
	}
	thread.SetMaxExecutionSteps(maxSteps)

	var result T
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		result, err = run(thread)
	}()
	select {
	case <-done:
	case <-time.After(limit):
		thread.Cancel("too late")
		s.stalled.Add(1)
		go func() {
			<-done
			s.stalled.Add(-1)
		}()
		return none, fmt.Errorf("the script did not answer within %v", limit)
	}
	for _, line := range printed {
		if printLine != nil {
			printLine(line)
		}
	}
	return result, err
}
