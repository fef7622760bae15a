package match

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/proxy"
)

var silentLink = proxy.MemberError{Member: "far", Err: member.ErrHung}

func TestWhichFaultsAreTheLinks(t *testing.T) {
	shell := testenv.Program(t, "sh")
	exit := func(status int, words string) error {
		return fmt.Errorf("exited (%w) after saying %q", exec.CommandContext(t.Context(), shell, "-c", fmt.Sprint("exit ", status)).Run(), words)
	}
	side := Side{remoteMembers: []string{"far"}}
	for _, c := range []struct {
		name    string
		fault   error
		dropped bool
	}{
		{"no fault", nil, false},
		{"ssh fails", proxy.MemberError{Member: "far", Err: exit(255, "")}, true},
		{"the link goes silent", silentLink, true},
		{"ssh fails in a wrapper", exit(255, "Connection to server closed by remote host."), true},
		{"the remote engine exits", proxy.MemberError{Member: "far", Err: exit(3, "")}, false},
		{"the remote engine errs", proxy.MemberError{Member: "far", Err: errors.New("plays an illegal move")}, false},
		{"a local member hangs", proxy.MemberError{Member: "near", Err: member.ErrHung}, false},
		{"a local engine exits as ssh would", exit(255, "out of memory"), false},
	} {
		if got := isDroppedLink(side.blameLink(c.fault)); got != c.dropped {
			t.Errorf("%s: dropped is %t, want %t", c.name, got, c.dropped)
		}
	}
}

func remoteRig(pairs int, habit habit) *rig {
	r := longRig(pairs)
	r.plan.Concurrency, r.plan.A.remoteMembers, r.a.habit = 1, []string{"far"}, habit
	return r
}

func TestAPairIsPlayedAgainAfterADroppedLink(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		searches := 0
		got := remoteRig(4, func(*fakeSearch) error {
			if searches++; searches == 5 || searches == 300 {
				return silentLink
			}
			return nil
		}).run(t).Main
		wantSameGames(t, got, longRig(4).run(t).Main)
		if got.DroppedLinks != 2 || got.A.Forfeits != nil {
			t.Errorf("got %d dropped links and the forfeits %v, want 2 and none", got.DroppedLinks, got.A.Forfeits)
		}
	})
}

func TestALinkThatStaysDownEndsTheMatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, began := remoteRig(4, nil), time.Now()
		r.a.habit = func(*fakeSearch) error { return silentLink }
		r.plan.A.spec.Start = func(ctx context.Context) (member.Process, error) {
			if r.a.started.Load() > 0 {
				return nil, silentLink
			}
			return r.a.start(ctx)
		}
		match, err := r.try(t.Context(), t)
		if err == nil || !strings.Contains(err.Error(), "6 times in a row") || match.Main.Pairs.Total() != 0 || time.Since(began) != 31*time.Second {
			t.Errorf("after %v it gave %v and %v", time.Since(began), match.Main.Pairs, err)
		}
	})
}
