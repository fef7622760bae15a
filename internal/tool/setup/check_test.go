package setup_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/tool/setup"
)

const cores = 2

func parse(t *testing.T, text string) config.Config {
	t.Helper()
	cfg, err := config.Parse([]byte(text), "my.toml")
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

func check(t *testing.T, text string) (report setup.Report) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		var fakes launcher
		var err error
		if report, err = setup.Check(t.Context(), fakes.start, parse(t, text), cores); err != nil {
			t.Fatal(err)
		}
		for _, member := range fakes.started {
			if member.closed.Err() == nil {
				t.Errorf("%s was left running", member.behaviour)
			}
		}
	})
	return report
}

func TestReport(t *testing.T) {
	report := check(t, `engine = [{command = "good"}, {command = "missing"}, {command = "hasty"}]`)
	const want = `my.toml: policy majority, master good

Member   Engine  Nodes/s  Depth  Used of 200ms  Result
good     Fake 1  5000     9      200ms          ok
missing  -       -        -      -              FAULT
hasty    Fake 1  5000     9      1ms            warning

fault: missing: does not start: no such file
warning: hasty: used only 1ms of 200ms, so it will be weak in fast games; see if it has a move overhead to lower
warning: 3 threads search at once on 2 cores: lower Threads, or set parallel to let members take turns
`
	if got := report.String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if err := report.Err(); err == nil || err.Error() != "1 of 3 members failed the check" {
		t.Errorf("got %v", err)
	}
}

func TestFaultsAndWarnings(t *testing.T) {
	const none = ""
	for text, want := range map[string]string{
		`engine = [{command = "mute"}]`:                                              "fault: mute: does not start: no answer within 10s",
		`engine = [{command = "unready"}]`:                                           "fault: unready: does not get ready: no answer within 1m0s",
		`engine = [{command = "frozen"}]`:                                            "fault: frozen: does not search: no answer within 2.4s",
		`engine = [{command = "crashing"}]`:                                          `fault: crashing: does not search: exit status 1, after saying "no network"`,
		`engine = [{command = "resigning"}]`:                                         "fault: resigning: does not search: it gave no move",
		`engine = [{command = "illegal"}]`:                                           `fault: illegal: does not search: it played "a1a8", which is illegal`,
		`engine = [{command = "unstoppable"}]`:                                       "fault: unstoppable: fails the test of stop: no answer within 2s",
		`engine = [{command = "uncounting"}]`:                                        "warning: uncounting: fails the test of nodes, which the committee can work around: no answer within 2s",
		`engine = [{command = "a", options = {Treads = 1}}]`:                         `fault: a: has no option "Treads": did you mean "Threads"?`,
		`engine = [{command = "a", options = {Threads = 9}}]`:                        "fault: a: option Threads takes a whole number from 1 to 8",
		`engine = [{command = "endless"}]`:                                           "warning: endless: took 400ms when given 200ms",
		`engine = [{command = "a", options = {threads = 3}}]`:                        "warning: 3 threads search at once on 2 cores",
		`engine = [{command = "a"}, {command = "b"}]`:                                "warning: of two members",
		"log = 'no/such/log'\nengine = [{command = 'a'}]":                            "warning: the vote log cannot be written",
		"rules = 'unchecked'\nengine = [{command = 'illegal'}]":                      none,
		`engine = [{command = "ssh", options = {Threads = 8}}]`:                      none,
		"parallel = 2\nengine = [{command = 'a'}, {command = 'b'}, {command = 'c'}]": none,
		"policy = 'master'\nengine = [{command = 'a', weight = 2}, {command = 'b'}]": "warning: the weights differ",
	} {
		report := check(t, text)
		notes := strings.SplitAfter(report.String()+"\n", "\n\n")[2]
		if !strings.HasPrefix(notes, want) || (want == none && notes != "") || (report.Err() != nil) != strings.HasPrefix(want, "fault") {
			t.Errorf("%s:\n got %q, %v\nwant %q", text, notes, report.Err(), want)
		}
	}
}

func TestCheckCanBeInterrupted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		began := time.Now()
		time.AfterFunc(time.Second, cancel)
		_, err := setup.Check(ctx, new(launcher).start, parse(t, `engine = [{command = "unready"}, {command = "mute"}]`), cores)
		if !errors.Is(err, context.Canceled) || time.Since(began) != time.Second {
			t.Errorf("got %v after %v", err, time.Since(began))
		}
	})
}
