package host_test

import (
	"context"
	"slices"
	"sync"
	"testing"

	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/host"
)

// transcript keeps what was sent to a member.
type transcript struct {
	mu   sync.Mutex
	sent []string
}

func (*transcript) Enabled() bool { return true }

func (l *transcript) Trace(direction host.Direction, line string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if direction == host.Sent {
		l.sent = append(l.sent, line)
	}
}

// testTeam is a team of the plugin in testdata.
type testTeam struct {
	host.Team
	path string
}

func newTeam(t *testing.T) *testTeam {
	t.Helper()
	return &testTeam{path: testenv.Build(t, "plugins/host/testdata/team")}
}

func (team *testTeam) join(t *testing.T, args ...string) (host.Member, *transcript) {
	t.Helper()
	log := new(transcript)
	member, err := team.Join(t.Context(), host.Command{Path: team.path, Args: args, Tracer: log})
	check(t, err)
	t.Cleanup(func() { check(t, member.Close()) })
	return member, log
}

// whoAnswers returns the process and session that a search names.
func whoAnswers(t *testing.T, member host.Member) engine.Result {
	t.Helper()
	stopped, stop := context.WithCancel(t.Context())
	stop()
	result, err := member.Search(stopped, engine.Request{})
	check(t, err)
	return result
}

// closeMidSearch closes a member once its search has begun, and returns when both have ended.
func closeMidSearch(t *testing.T, member host.Member) {
	t.Helper()
	var closing sync.WaitGroup
	defer closing.Wait()
	_, _ = member.Search(t.Context(), engine.Request{OnInfo: func(engine.Info) { closing.Go(func() { _ = member.Close() }) }})
}

func TestTeammatesShareAProcessUntilTheLastLeaves(t *testing.T) {
	team := newTeam(t)
	a, _ := team.join(t)
	b, log := team.join(t)
	check(t, a.NewGame(t.Context()))
	if !slices.Equal(log.sent, []string{"uci"}) {
		t.Errorf("the second member's log has %q", log.sent)
	}
	first, second := whoAnswers(t, a), whoAnswers(t, b)
	if first.Move != second.Move || first.Ponder == second.Ponder {
		t.Errorf("want one process and two engines, got %v and %v", first, second)
	}

	check(t, a.Close())
	<-a.Exited()
	wantError(t, a.Err(), "was closed")
	wantError(t, a.Ready(t.Context()), "was closed")
	if got := whoAnswers(t, b); got != second || b.Err() != nil {
		t.Errorf("the other member became %v, %v", got, b.Err())
	}

	check(t, b.Close())
	if c, _ := team.join(t); whoAnswers(t, c).Move == first.Move {
		t.Error("the process outlived its members")
	}
}

func TestAMemberThatWillNotStopKillsItsProcess(t *testing.T) {
	team := newTeam(t)
	stuck, _ := team.join(t, "deaf")
	other, _ := team.join(t, "deaf")
	closeMidSearch(t, stuck)
	<-other.Exited()
	wantError(t, other.Err(), "did not stop")

	again, _ := team.join(t)
	check(t, other.Close())
	check(t, again.Ready(t.Context()))
}
