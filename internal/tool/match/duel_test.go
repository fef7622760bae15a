package match

import (
	"testing"

	"github.com/quorum/quorum/internal/results"
)

func TestADuelEndsAtItsLengthOrWhenItIsEnough(t *testing.T) {
	r := newRig()
	r.b.habit = plays("a1a1")
	duel := Duel{A: r.plan.A, B: r.plan.B, Pairs: 3}
	if tally, err := duel.Play(t.Context()); err != nil || tally.Wins != 6 {
		t.Errorf("three pairs give %+v, %v", tally, err)
	}
	duel.Pairs, duel.Enough = 0, func(tally *results.Tally) bool { return tally.Wins >= 4 }
	if tally, err := duel.Play(t.Context()); err != nil || tally.Wins != 4 {
		t.Errorf("playing until four wins gives %+v, %v", tally, err)
	}
}
