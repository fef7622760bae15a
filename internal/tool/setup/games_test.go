package setup_test

import (
	"testing"
	"time"

	"github.com/quorum/quorum/config"
	"github.com/quorum/quorum/internal/stats"
	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/internal/tool/setup"
	"github.com/quorum/quorum/proxy"
)

func TestTheRefereeScoresFromTheFirstSide(t *testing.T) {
	puppet := testenv.Build(t, "internal/testenv/puppet")
	score, err := setup.MatchReferee(proxy.Environment{})(t.Context(), setup.Bout{
		A:     config.Engine{Name: "legal", Command: puppet, Weight: 1, Time: 1},
		B:     config.Engine{Name: "cheat", Command: puppet, Args: []string{"-move", "a1a1"}, Weight: 1, Time: 1},
		Pairs: 9, Played: 1 << 20, MoveTime: time.Second / 10,
		Enough: func(score stats.Pairs) bool { return score.Total() == 2 },
	})
	if want := (stats.Pairs{4: 2}); err != nil || score != want {
		t.Errorf("got %v, %v; want %v", score, err, want)
	}
}
