package lmr_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/testenv"
	"github.com/quorum/quorum/plugins/engine"
	"github.com/quorum/quorum/plugins/lmr"
)

const (
	knightDraws = "fen 8/4N3/k7/4r3/8/K7/8/8 w - -"
	rookWins    = "fen 2k5/4K2R/8/8/8/6n1/8/8 w - -"
)

// reports searches, and returns the messages and the last set of lines.
func reports(t *testing.T, e engine.Engine, position, limits string) (messages []string, lines []engine.Info) {
	t.Helper()
	req := request(t, position, limits)
	req.OnInfo = func(info engine.Info) {
		if info.Text != "" {
			messages = append(messages, info.Text)
		} else {
			lines = append(lines[:info.MultiPV-1], info)
		}
	}
	if _, err := e.Search(t.Context(), req); err != nil {
		t.Fatal(err)
	}
	return messages, lines
}

func TestTablesDecideTheMoveAndTheScore(t *testing.T) {
	tables := "SyzygyPath=" + testenv.SyzygyPath(t)
	for _, c := range []struct {
		name, position, limits string
		move                   engine.Move
		score                  string
	}{
		{"the only draw", knightDraws, "depth 12", "e7c6", "+0.00"},
		{"the only draw, unsearched", knightDraws, "depth 1", "e7c6", "+0.00"},
		{"the only win", rookWins, "depth 12", "h7f7", "+200.00"},
		{"searchmoves without the draw", knightDraws, "depth 4 searchmoves e7g6", "e7g6", "-200.00"},
		{"searchmoves without the win", rookWins, "depth 4 searchmoves e7f6", "e7f6", "+0.00"},
		{"a win that the fifty-move rule spoils", "fen 8/8/8/3k4/8/8/8/R3K3 w - - 90 80", "depth 4", "", "+0.00"},
		{"a mate is still a mate", "fen 7k/8/5K2/8/8/8/8/R7 w - -", "depth 8", "", "#2"},
		{"a mate that is slower than a pawn move", "fen 7k/8/5K2/8/8/8/1P6/R7 w - -", "mate 2 depth 20", "", "#2"},
		{"a capture into a long win", "fen 8/8/3k4/7p/8/8/8/1N1BK3 w - -", "depth 6", "d1h5", "+199.99"},
		{"a capture into a draw", "fen 8/8/3k4/7p/8/6N1/8/1N2K3 w - -", "depth 6 searchmoves g3h5", "g3h5", "+0.00"},
		{"a capture that mates", "fen r6k/8/6K1/8/8/8/1P6/R7 w - -", "depth 6", "a1a8", "#1"},
	} {
		result, info := think(t, newEngine(t, tables), c.position, c.limits)
		if c.move != "" && result.Move != c.move || info.Score.String() != c.score || info.TBHits == 0 {
			t.Errorf("%s: got %q %v with %d hits, want %q %s", c.name, result.Move, info.Score, info.TBHits, c.move, c.score)
		}
	}
}

func TestProbeOptionsHoldTheTablesBack(t *testing.T) {
	const fiveMen = "fen 8/8/3k4/7p/8/8/8/1N1BK3 w - -"
	hits := func(position string, options ...string) int64 {
		_, info := think(t, newEngine(t, append(options, "SyzygyPath="+testenv.SyzygyPath(t))...), position, "depth 8")
		return info.TBHits
	}
	if none, root := hits(fiveMen, "SyzygyProbeLimit=0"), hits(rookWins, "SyzygyProbeLimit=3", "SyzygyProbeDepth=100"); none != 0 || root != 0 {
		t.Errorf("got %d hits with no men allowed, and %d with fewer than the position has", none, root)
	}
	if all, deep := hits(fiveMen), hits(fiveMen, "SyzygyProbeDepth=100"); all == 0 || deep == all {
		t.Errorf("got %d hits at any depth, and %d with the largest tables held back", all, deep)
	}
}

func TestTablesRankEveryLine(t *testing.T) {
	_, lines := reports(t, newEngine(t, "SyzygyPath="+testenv.SyzygyPath(t), "MultiPV=3", "Threads=2"), knightDraws, "depth 6")
	var scores []string
	for _, line := range lines {
		scores = append(scores, line.Score.String())
	}
	if want := []string{"+0.00", "-200.00", "-200.00"}; !slices.Equal(scores, want) {
		t.Errorf("got %v, want %v", scores, want)
	}
}

func TestTablesWinAtDepthOne(t *testing.T) {
	e := newEngine(t, "SyzygyPath="+testenv.SyzygyPath(t))
	for _, fen := range []string{"8/8/8/3k4/8/8/8/1NB1K3 w - -", "8/8/2r5/3k4/8/8/8/Q3K3 w - -"} {
		for position := "fen " + fen + " moves"; ; {
			result, _ := think(t, e, position, "depth 1")
			position += " " + string(result.Move)
			game, _, err := board.Replay(fen, request(t, position, "").Position.Moves)
			if err != nil || game.Outcome() != board.Ongoing && game.Outcome() != board.Checkmate {
				t.Fatalf("%s: no win (%v)", position, err)
			}
			if game.Outcome() == board.Checkmate {
				break
			}
		}
	}
}

func TestBadTablesAreNamedOnceAndLeftOut(t *testing.T) {
	empty, damaged := t.TempDir(), t.TempDir()
	if err := os.WriteFile(filepath.Join(damaged, "KRvKN.rtbw"), []byte("cut off"), 0o600); err != nil {
		t.Fatal(err)
	}
	missing := filepath.Join(empty, "missing")
	for path, names := range map[string][]string{
		"": nil, "<empty>": nil, empty: {empty}, missing + string(filepath.ListSeparator) + damaged: {missing, "KRvKN.rtbw"},
	} {
		e := newEngine(t, "SyzygyPath="+path, "SyzygyPath="+path)
		messages, lines := reports(t, e, rookWins, "depth 3")
		if !slices.EqualFunc(messages, names, strings.Contains) || lines[0].TBHits != 0 {
			t.Errorf("%q: got %q and %d hits, want to hear of %q", path, messages, lines[0].TBHits, names)
		}
		if again, _ := reports(t, e, rookWins, "depth 3"); len(again) > 0 {
			t.Errorf("%q: said again: %q", path, again)
		}
	}
}

func TestTeammatesKeepTheTablesThatOneGivesUp(t *testing.T) {
	var team lmr.Team
	path := t.TempDir() + string(filepath.ListSeparator) + " " + testenv.SyzygyPath(t)
	a, b := configure(t, team.Join(), "SyzygyPath="+path), configure(t, team.Join(), "SyzygyPath="+path)
	if messages, _ := reports(t, a, rookWins, "depth 2"); len(messages) != 1 {
		t.Errorf("got %q, want to hear of the empty folder", messages)
	}
	if _, info := think(t, configure(t, a, "SyzygyPath=<empty>"), rookWins, "depth 2"); info.TBHits != 0 {
		t.Errorf("%d hits with no tables", info.TBHits)
	}
	if messages, lines := reports(t, b, rookWins, "depth 2"); len(messages) > 0 || lines[0].PV[0] != "h7f7" {
		t.Errorf("the teammate says %q and plays %v", messages, lines[0].PV)
	}
}
