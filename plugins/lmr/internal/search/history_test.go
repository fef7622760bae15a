package search

import (
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
)

func TestSwingCreditsAMoveWithItsEffectOnTheEvaluation(t *testing.T) {
	tuning := defaultTuning()
	for _, c := range []struct {
		name          string
		before, after Score // each for its own side to move
		want          int
	}{
		{"a gain", 20, -50, int(30+tuning.SwingOffset) * tuning.SwingWeight},
		{"a blunder", 20, 900, -tuning.MaxSwing},
		{"a check", 20, noScore, 0},
		{"an escape from check", noScore, -50, 0},
	} {
		w := newWorker(true)
		w.Options = DefaultOptions()
		parent, child := w.frame(0), w.frame(1)
		parent.pos, child.ply = board.Start(), 1
		parent.quietMove = rootMoves(&parent.pos, nil)[0]
		parent.eval, child.eval = c.before, c.after
		w.learnSwing(child)
		if got := int(*w.history.quietTally(parent, parent.quietMove)); got != c.want {
			t.Errorf("%s earns %d, want %d", c.name, got, c.want)
		}
	}
}

func TestFadingShrinksGoodAndBadRecordsAlike(t *testing.T) {
	h := new(history)
	good, bad := &h.quiet[0][1], &h.quiet[7][4095]
	*good, *bad = maxTally, -maxTally
	if h.fade(75); *good != maxTally*3/4 || *bad != -*good {
		t.Errorf("got %d and %d", *good, *bad)
	}
}
