package round_test

import (
	"testing"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/member"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/proxy/internal/position"
	"github.com/quorum/quorum/proxy/internal/proof"
	"github.com/quorum/quorum/proxy/internal/round"
	"github.com/quorum/quorum/voters"
)

// answered is a search that is nothing but its last snapshot.
type answered engine.Move

func (a answered) Snapshot() member.Snapshot {
	return member.Snapshot{Began: time.Now(), Ended: time.Now(), Result: engine.Result{Move: engine.Move(a)}}
}
func (answered) PonderHit() {}
func (answered) Stop()      {}
func (answered) Abandon()   {}

func (a answered) run(member.Job) round.Search { return a }

func setUp(t *testing.T, fen string, proposals ...answered) round.Setup {
	t.Helper()
	var game position.Game
	if err := game.Set(engine.Position{FEN: fen}); err != nil {
		t.Fatal(err)
	}
	root := game.Root(nil)
	setup := round.Setup{Began: time.Now(), Root: root, Proof: proof.New(root, nil), MultiPV: 1, Voter: voters.New(voters.Majority, nil)}
	for _, proposal := range proposals {
		setup.Members = append(setup.Members, round.Member{Engine: config.Engine{Time: 1}, Habits: new(round.Habits), Run: proposal.run})
	}
	return setup
}

func TestARoundThatBeginsTooLateStillAsksSomeone(t *testing.T) {
	setup := setUp(t, "", "d2d4", "", "e2e4")
	setup.Master, setup.Strict = 1, true
	setup.Began, setup.Request.Limits.MoveTime = time.Now().Add(-time.Second), new(time.Millisecond)
	if got, err := round.Run(t.Context(), setup); err != nil || got.Move != "d2d4" {
		t.Errorf("got %q, %v; want the first move that a member has, the master being asked first", got.Move, err)
	}
}

// The scenes of package proxy cover a round's timing. This holds the order of its sources.
func TestWhereTheMoveComesFrom(t *testing.T) {
	const backRank = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
	for _, c := range []struct {
		fen       string
		proposals []answered
		want      engine.Move
		reason    string
	}{
		{"7k/8/6K1/8/8/8/8/1R6 b - - 0 1", []answered{""}, "h8g8", "the only legal move"},
		{backRank, []answered{"a1a2", "a1a2", "a1a8"}, "a1a8", "mate in one"},
		{backRank, []answered{"a1a3", "a1a2", "a1a2"}, "a1a2", "2 of 3 agree"},
		{backRank, []answered{"", ""}, "a1b1", "no member has a move, so the built-in engine plays"},
	} {
		setup := setUp(t, c.fen, c.proposals...)
		setup.StandIn = answered("a1b1").run
		got, err := round.Run(t.Context(), setup)
		if err != nil || got.Move != c.want || got.Vote.Reason != c.reason {
			t.Errorf("%v in %s give %s, %+v, %v; want %s because %q", c.proposals, c.fen, got.Move, got.Vote, err, c.want, c.reason)
		}
	}
}
