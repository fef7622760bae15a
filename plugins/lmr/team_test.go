package lmr_test

import (
	"context"
	"sync"
	"testing"

	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/enginetest"
	"github.com/quorum/quorum/plugins/lmr"
)

func TestAMemberOfATeamKeepsTheContract(t *testing.T) {
	var team lmr.Team
	configure(t, team.Join())
	enginetest.Run(t, func(*testing.T) engine.Engine { return team.Join() })
}

func TestTeammatesComeAndGoWhileOneSearches(t *testing.T) {
	var team lmr.Team
	var teammates sync.WaitGroup
	ctx, stop := context.WithCancel(t.Context())
	for _, limits := range []string{"movetime 5", "movetime 5", "wtime 100 btime 100", "wtime 100 btime 100", "nodes 500"} {
		req := request(t, "startpos", limits)
		teammates.Go(func() {
			for _, hash := range []string{"1", "2", "2"} {
				var last engine.Info
				req.OnInfo = func(info engine.Info) { last = info }
				e := team.Join()
				resized, cleared := e.SetOption(ctx, "Hash", hash), e.NewGame(ctx)
				result, err := e.Search(ctx, req)
				if resized != nil || cleared != nil || err != nil || last.PV[0] != result.Move || last.Score.Bound != engine.Exact {
					t.Errorf("%s: %+v after %+v (%v, %v, %v)", limits, result, last, resized, cleared, err)
				}
				_ = e.Close()
			}
		})
	}
	go func() {
		teammates.Wait()
		stop()
	}()
	if _, err := configure(t, team.Join()).Search(ctx, request(t, "startpos", "infinite")); err != nil || ctx.Err() == nil {
		t.Errorf("the endless search ended by itself, with %v", err)
	}
	teammates.Wait()
}
