package tune

import (
	"context"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/files"
	"github.com/quorum/quorum/internal/results"
	"github.com/quorum/quorum/internal/tool/match"
	"github.com/quorum/quorum/proxy"
)

const twoLines = "Margin, int, 30, 0, 100, 10, 0.03\nScale, float, 1.1, 0, 2, 0.15, 0.03\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func content(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

// newRun is a run of the simulated engine.
func newRun(t *testing.T, lines string, games int) Settings {
	t.Helper()
	t.Setenv(asEngine, "1")
	self, err := os.Executable()
	must(t, err)
	dir := t.TempDir()
	return Settings{Params: write(t, filepath.Join(dir, "params"), lines), Match: match.Settings{
		A: match.Entry{Engine: self}, Limits: results.Limits{Nodes: 1}, Patience: match.DefaultPatience,
		Games: games, Seed: 1, Openings: write(t, filepath.Join(dir, "race.epd"), race), Out: filepath.Join(dir, "out"),
	}}
}

func try(t *testing.T, s Settings) (stdout, log string, err error) {
	t.Helper()
	var printed, told strings.Builder
	err = s.Run(t.Context(), proxy.Environment{}, &printed, &told)
	return printed.String(), told.String(), err
}

func TestItConverges(t *testing.T) {
	s := newRun(t, twoLines, 1000)
	s.Match.Out = os.DevNull
	stdout, log, err := try(t, s)
	must(t, err)
	tuned, err := read(stdout)
	must(t, err)
	t.Log(log, stdout)
	if math.Abs(tuned[0].Start-bestMargin) > 10 || math.Abs(tuned[1].Start-bestScale) > 0.15 {
		t.Errorf("want a Margin near %v and a Scale near %v, and got\n%s", bestMargin, bestScale, stdout)
	}
	if strings.Count(log, "\n") != reports || !strings.Contains(log, "500 of 1000 games") {
		t.Errorf("want %d reports of progress, and got\n%s", reports, log)
	}
}

func TestAResumedRunEqualsAnUnbrokenOne(t *testing.T) {
	s := newRun(t, twoLines, 12)
	want, _, err := try(t, s)
	must(t, err)
	whole := content(t, s.Match.Out)
	endOfHeader := strings.Index(whole, "\n") + 1
	for _, size := range []int{5, endOfHeader, (endOfHeader + len(whole)) / 2, len(whole) - 1, len(whole)} {
		write(t, s.Match.Out, whole[:size])
		got, _, err := try(t, s)
		must(t, err)
		if got != want || content(t, s.Match.Out) != whole {
			t.Errorf("after a kill at byte %d: got\n%swant\n%s", size, got, want)
		}
		s.Match.Games = 0 // From here on the file has the length.
	}
}

func TestMoreGamesExtendARunAndFillItsGaps(t *testing.T) {
	s := newRun(t, twoLines, 6)
	_, _, err := try(t, s)
	must(t, err)
	lines := strings.SplitAfter(content(t, s.Match.Out), "\n")
	write(t, s.Match.Out, lines[0]+lines[2])
	s.Match.Games, s.Match.Concurrency = 16, 3
	_, log, err := try(t, s)
	must(t, err)
	out := content(t, s.Match.Out)
	if strings.Count(out, `{"pair":`) != 8 || strings.Count(out, `{"pair":1,`) != 1 || strings.Count(out, `{"pair":2,`) != 1 {
		t.Errorf("want each of 8 pairs once, and got\n%s", out)
	}
	if !strings.Contains(log, "after 2 games") || !strings.Contains(log, "scheduled, for 6 games") {
		t.Errorf("it said\n%s", log)
	}
}

// interrupter ends a context when it is written to.
type interrupter context.CancelFunc

func (cancel interrupter) Write(text []byte) (int, error) {
	cancel()
	return len(text), nil
}

func TestAnInterruptedRunPrintsItsValues(t *testing.T) {
	s := newRun(t, twoLines, 40)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var stdout strings.Builder
	wantError(t, s.Run(ctx, proxy.Environment{}, &stdout, interrupter(cancel)), "the same command resumes")
	if got, err := read(stdout.String()); err != nil || len(got) != 2 {
		t.Errorf("it printed %q", &stdout)
	}
}

func TestValuesThatCrashTheEngineLose(t *testing.T) {
	stdout, log, err := try(t, newRun(t, "fragile, 5, 0, 10, 2, 0.3", 4))
	must(t, err)
	tuned, err := read(stdout)
	must(t, err)
	if p := tuned[0]; p.Name != "Fragile" || p.Type != whole || p.Start >= 5 || !strings.Contains(log, "games ended in a forfeit") {
		t.Errorf("it printed %q and said %q", stdout, log)
	}
}

func TestParametersThatTheEngineCannotTake(t *testing.T) {
	for line, want := range map[string]string{
		"Margn, int, 30, 0, 100, 5, 0.002":    `params:2: Simulated has no option "Margn": did you mean "Margin"?`,
		"Margin, int, 30, 0, 101, 5, 0.002":   "its range, 0 to 101, goes outside the engine's, 0 to 100",
		"Margin, float, 30, 0, 100, 5, 0.002": "give it the type int",
		"Margin, int, 30, 0.5, 100, 5, 0.002": "cannot be 0.5 to 100",
		"Verbose, int, 0, 0, 1, 1, 0.002":     "Verbose is a check option",
		"Fragile, int, 0, 0, 1, 1, 0.002":     "also set by --option",
	} {
		s := newRun(t, "Scale, 1, 0, 2, 0.1, 0.002\n"+line, 2)
		s.Match.A.Options = []config.Option{{Name: "fragile", Value: "1"}}
		_, _, err := try(t, s)
		wantError(t, err, want)
		if _, err := os.Stat(s.Match.Out); err == nil {
			t.Errorf("%s: a run was begun", line)
		}
	}
}

func TestOtherRunsAndOtherFilesAreLeftAlone(t *testing.T) {
	first := newRun(t, twoLines, 2)
	_, _, err := try(t, first)
	must(t, err)
	good := content(t, first.Match.Out)
	for want, change := range map[string]func(s *Settings){
		"the seed: 1, not 2":              func(s *Settings) { s.Match.Seed = 2 },
		"the limits of the engine":        func(s *Settings) { s.Match.Limits.Nodes = 2 },
		`not "Margin, int, 31, 0, 100,`:   func(s *Settings) { write(t, s.Params, strings.Replace(twoLines, "30", "31", 1)) },
		"2 parameters, not 3":             func(s *Settings) { write(t, s.Params, twoLines+"Fragile, 1, 0, 2, 1, 1") },
		"the same file as the input":      func(s *Settings) { s.Match.Out = s.Params },
		"not a file of quorum tune":       func(s *Settings) { write(t, s.Match.Out, twoLines) },
		"has version 2":                   func(s *Settings) { write(t, s.Match.Out, strings.Replace(good, `"version":1`, `"version":2`, 1)) },
		"line 3 is damaged: it has 1 val": func(s *Settings) { write(t, s.Match.Out, good+`{"pair":2,"values":[1]}`+"\n") },
	} {
		s := newRun(t, twoLines, 4)
		write(t, s.Match.Out, good)
		change(&s)
		before := content(t, s.Match.Out)
		wantError(t, s.Run(t.Context(), proxy.Environment{}, io.Discard, io.Discard), want)
		if content(t, s.Match.Out) != before {
			t.Errorf("%s: the file was changed", want)
		}
	}
}

func TestASecondRunOnOneFileIsRefused(t *testing.T) {
	s := newRun(t, twoLines, 2)
	held, err := files.OpenExclusive(s.Match.Out)
	must(t, err)
	defer held.Close()
	if _, _, err := try(t, s); !errors.Is(err, files.ErrBusy) {
		t.Errorf("got %v", err)
	}
}
