package syzygy

import (
	"testing"

	"github.com/quorum/quorum/internal/chess/board"
	"github.com/quorum/quorum/internal/testenv"
)

func TestResult(t *testing.T) {
	all, wdlOnly := allTables(t), openSound(t, copyTables(t, "*.rtbw"))
	for _, tc := range []struct {
		name, fen string
		want      WDL
		known     bool
		noDTZ     bool // whether it is also known without DTZ files
	}{
		{"bare kings", "k7/8/1K6/8/8/8/8/8 w - - 0 1", Draw, true, true},
		{"a fresh count", "2k5/4K2R/8/8/8/6n1/8/8 w - - 0 1", Win, true, true},
		{"just in time", "2k5/4K2R/8/8/8/6n1/8/8 w - - 71 90", Win, true, false},
		{"a rounded ply decides", "2k5/4K2R/8/8/8/6n1/8/8 w - - 72 90", Draw, false, false},
		{"too late", "2k5/4K2R/8/8/8/6n1/8/8 w - - 73 90", CursedWin, true, false},
		{"saved", "2k5/4KR2/8/8/8/6n1/8/8 b - - 74 90", BlessedLoss, true, false},
		{"mate on the last ply", "k7/8/1K6/8/8/8/8/7R w - - 99 90", Win, true, true},
		{"mated on the last ply", "k6R/8/1K6/8/8/8/8/8 b - - 100 90", Loss, true, true},
		{"the count has run out", "k7/8/1K6/8/8/8/8/7R w - - 100 90", CursedWin, true, true},
		{"en passant wins", "k7/8/8/8/6pP/8/8/K7 b - h3 0 1", Win, true, true},
		{"White may castle", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", Draw, false, false},
		{"Black may castle later", "r3k3/8/8/8/8/8/8/4K3 w q - 0 1", Draw, false, false},
		{"Black may castle", "r3k3/8/8/8/8/8/8/4K3 b q - 0 1", Draw, false, false},
		{"no one may castle", "r3k3/8/8/8/8/8/8/4K3 b - - 0 1", Win, true, true},
		{"too many men", "4k3/8/8/8/8/8/PPP5/4K3 w - - 0 1", Draw, false, false},
	} {
		p := position(t, tc.fen)
		if got, known := all.Result(p); got != tc.want || known != tc.known {
			t.Errorf("%s: %s, %t; want %s, %t", tc.name, got, known, tc.want, tc.known)
		}
		if got, known := wdlOnly.Result(p); known != tc.noDTZ || known && got != tc.want {
			t.Errorf("%s, without DTZ: %s, %t; want %s, %t", tc.name, got, known, tc.want, tc.noDTZ)
		}
	}
}

func TestNilTablesKnowNothing(t *testing.T) {
	var none *Tables
	p := position(t, "k7/8/1K6/8/8/8/8/8 w - - 0 1")
	_, wdl := none.WDL(p)
	_, dtz := none.DTZ(p)
	_, result := none.Result(p)
	_, best := none.Best(board.NewGame(*p), nil)
	if wdl || dtz || result || best || none.MaxPieces() != 0 || none.Faults() != nil || none.Close() != nil {
		t.Error("nil tables have an answer")
	}
}

// sample returns some positions of every ending.
func sample(tb testing.TB, each int) (positions []board.Position) {
	tb.Helper()
	r, endings := seeded(), allEndings(tb)
	for i := range each * len(endings) {
		positions = append(positions, randomPosition(r, endings[i%len(endings)], 0))
	}
	return positions
}

func TestWDLAllocatesNothing(t *testing.T) {
	tables, positions := allTables(t), sample(t, 10)
	allocations := testing.AllocsPerRun(1, func() {
		for i := range positions {
			tables.WDL(&positions[i])
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkWDL(b *testing.B) {
	tables, positions := allTables(b), sample(b, 100)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		tables.WDL(&positions[i%len(positions)])
	}
}

func BenchmarkBest(b *testing.B) {
	tables, positions := allTables(b), sample(b, 100)
	for i := 0; b.Loop(); i++ {
		tables.Best(board.NewGame(positions[i%len(positions)]), nil)
	}
}

func BenchmarkOpen(b *testing.B) {
	folders := []string{testenv.SyzygyPath(b)}
	for b.Loop() {
		if tables, errs := Open(folders); len(errs) > 0 || tables.Close() != nil {
			b.Fatal(errs)
		}
	}
}
