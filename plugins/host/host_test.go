package host_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"

	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

type starter func(context.Context, host.Command) (host.Member, error)

func startPlugin(ctx context.Context, command host.Command) (host.Member, error) {
	return host.StartPlugin(ctx, command, "")
}

func (start starter) must(t *testing.T, path string, args ...string) host.Member {
	t.Helper()
	member, err := start(t.Context(), host.Command{Path: path, Args: args})
	check(t, err)
	t.Cleanup(func() { check(t, member.Close()) })
	return member
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

// onlyMove is a position whose one legal move is h8g8.
var onlyMove = engine.Position{FEN: "7k/8/6K1/8/8/8/8/R7 w - - 0 1", Moves: []engine.Move{"a1b1"}}

func TestMembers(t *testing.T) {
	puppet := testenv.Build(t, "internal/testenv/puppet")
	for kind, start := range map[string]starter{"binary": host.StartUCI, "plugin": startPlugin} {
		t.Run(kind+" carries text and signals", func(t *testing.T) { testConversation(t, start.must(t, puppet)) })
		t.Run(kind+" is killed mid-search by Close", func(t *testing.T) {
			member := start.must(t, puppet)
			req := engine.Request{Limits: engine.Limits{Infinite: true}}
			req.OnInfo = func(engine.Info) { go func() { _ = member.Close() }() }
			_, _ = member.Search(t.Context(), req)
			<-member.Exited()
			wantError(t, member.Err(), "was closed")
			if member.CPU() <= 0 {
				t.Error("its CPU time is forgotten")
			}
		})
	}
	t.Run("binary", func(t *testing.T) { testBinary(t, puppet) })
	t.Run("plugin", func(t *testing.T) { testPlugin(t, puppet) })
}

func testConversation(t *testing.T, member host.Member) {
	t.Helper()
	const path = "C:\\\xc9checs\\my  tb"
	check(t, member.SetOption(t.Context(), "echo", path))
	wantError(t, member.SetOption(t.Context(), "Hash", "1"), `no option "Hash"`)
	wantError(t, member.SetOption(t.Context(), "Echo", "x\nquit"), "line break")
	check(t, member.NewGame(t.Context()))
	check(t, member.Ready(t.Context()))

	stopped, stop := context.WithCancel(t.Context())
	stop()
	hit := make(chan struct{})
	close(hit)
	for _, c := range []struct {
		ctx    context.Context
		limits engine.Limits
	}{
		{t.Context(), engine.Limits{MoveTime: new(time.Millisecond)}},
		{stopped, engine.Limits{Infinite: true}},
		{t.Context(), engine.Limits{Ponder: true}},
	} {
		var text string
		result, err := member.Search(c.ctx, engine.Request{
			Position: onlyMove, Limits: c.limits, PonderHit: hit, OnInfo: func(info engine.Info) { text += info.Text },
		})
		if err != nil || result.Move != "h8g8" || text != path {
			t.Errorf("%+v: got %+v, %v and the text %q", c.limits, result, err, text)
		}
	}
	if member.CPU() <= 0 || member.Err() != nil {
		t.Errorf("CPU %v, error %v", member.CPU(), member.Err())
	}
}

func testBinary(t *testing.T, puppet string) {
	t.Helper()
	start := starter(host.StartUCI)
	want := engine.Identity{Name: "Puppet", Author: "Tests", Options: []engine.Option{
		{Name: "Setup", Type: engine.String},
		{Name: "Use max nodes", Type: engine.Spin, Default: "1", Max: 9},
	}}
	member := start.must(t, puppet, "-move=e2e4", "-on-go=twice")
	if diff := cmp.Diff(want, member.Identity()); diff != "" {
		t.Error(diff)
	}

	stopped, stop := context.WithCancel(t.Context())
	stop()
	for range 20 {
		if result, err := member.Search(stopped, engine.Request{Limits: engine.Limits{Infinite: true}}); result.Move != "e2e4" {
			t.Fatalf("a second answer to one search passed for the next: %+v, %v", result, err)
		}
	}

	for fault, want := range map[string]string{
		"crash":        `exited (exit status 3) after saying "out of cheese"`,
		"flood":        "flooded its output",
		"endless-line": "longer than the limit of 1 MB",
	} {
		_, err := start.must(t, puppet, "-on-go="+fault).Search(t.Context(), engine.Request{})
		wantError(t, err, want)
	}

	_, err := start.must(t, puppet, "-on-go=flood").Search(stopped, engine.Request{})
	wantError(t, err, "flooded its output")

	_, err = start(t.Context(), host.Command{Path: puppet, Dir: filepath.Join(t.TempDir(), "gone")})
	wantError(t, err, "working directory")
	_, err = start(stopped, host.Command{Path: testenv.Program(t, "sleep"), Args: []string{"60"}})
	wantError(t, err, `did not answer "uci"`)
}

func TestEtherealSurvivesAnEarlyStop(t *testing.T) {
	member := starter(host.StartUCI).must(t, testenv.Program(t, "ethereal-chess"))
	defer time.AfterFunc(time.Minute, func() { _ = member.Close() }).Stop()
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for range 10 {
		if result, err := member.Search(stopped, engine.Request{Limits: engine.Limits{Infinite: true}}); result.Move == engine.NoMove {
			t.Fatalf("no move: %v", err)
		}
	}
}

func testPlugin(t *testing.T, puppet string) {
	t.Helper()
	contents, err := os.ReadFile(puppet)
	check(t, err)
	_, err = host.StartPlugin(t.Context(), host.Command{Path: puppet}, strings.Repeat("0", 64))
	wantError(t, err, fmt.Sprintf("has the sha256 %x", sha256.Sum256(contents)))
	wantError(t, err, "put its checksum in the key sha256")

	_, err = starter(startPlugin).must(t, puppet).Search(t.Context(), engine.Request{Limits: engine.Limits{Extra: []string{"shout"}}})
	wantError(t, err, "larger than max")

	// A host that is itself a plugin inherits these, and TMPDIR may be anything.
	sockets := t.TempDir()
	t.Setenv("PLUGIN_CLIENT_CERT", "stale")
	for _, dir := range []string{sockets, filepath.Join(sockets, "missing"), strings.Repeat("/.", 60) + sockets} {
		t.Setenv("TMPDIR", dir)
		member, err := host.StartPlugin(t.Context(), host.Command{Path: puppet}, fmt.Sprintf("%x", sha256.Sum256(contents)))
		check(t, err)
		if left, _ := os.ReadDir(sockets); len(left) > 0 {
			t.Errorf("a kill now would leave %v behind", left)
		}
		_, err = member.Search(t.Context(), engine.Request{Limits: engine.Limits{Extra: []string{"fail"}}})
		wantError(t, err, "asked to fail")
		check(t, member.Ready(t.Context()))
		check(t, member.Close())
	}
}
