package match

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/quorum/quorum/plugins/engine"
)

func (r *rig) pgnText(t *testing.T) string {
	t.Helper()
	r.pgn = filepath.Join(t.TempDir(), "pgn")
	r.run(t)
	games, err := os.ReadFile(r.pgn)
	must(t, err)
	return strings.Join(strings.Fields(string(games)), " ")
}

func TestMatesAreWrittenInPlies(t *testing.T) {
	for moves, want := range map[int]string{1: "+M1/9", 3: "+M5/9", -1: "-M2/9", -4: "-M8/9", 0: "-M0/9"} {
		if got := evaluation(&engine.Score{Mate: true, Value: moves}, 9); got != want {
			t.Errorf("a mate in %d is %s, want %s", moves, got, want)
		}
	}
}

func TestAMoveHasOneComment(t *testing.T) {
	r := newRig()
	r.startFrom(t, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
	r.a.habit, r.b.habit = plays("a1a8"), plays("a1a8")
	if text := r.pgnText(t); strings.Count(text, "{") != 2 || strings.Count(text, "s, White mates}") != 2 {
		t.Error(text)
	}
}

func TestAnUnknownScoreIsNotWritten(t *testing.T) {
	r := newRig()
	r.a.habit, r.b.habit = losesItsScore, losesItsScore
	if text := r.pgnText(t); strings.Contains(text, "+0.00") {
		t.Error(text)
	}
	if a := r.run(t).Main.A; a.Depth != 9*a.Moves {
		t.Errorf("%d moves have the depth %d", a.Moves, a.Depth)
	}
}

func TestChess960HasCuteChessName(t *testing.T) {
	if text := longRig(1).pgnText(t); strings.Count(text, `[Variant "fischerandom"]`) != 2 || strings.Count(text, "[Variant") != 2 {
		t.Error(text)
	}
}
