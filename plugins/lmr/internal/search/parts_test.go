package search

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/quorum/quorum/internal/chess/board"
)

func TestExchange(t *testing.T) {
	for _, c := range []struct {
		name, fen, move string
		want            Score
	}{
		{"a free pawn", "4k3/8/8/4p3/8/8/8/K3R3 w - -", "e1e5", 100},
		{"a guarded pawn", "4k3/8/3p4/4p3/8/8/8/K3R3 w - -", "e1e5", -400},
		{"a rook behind a rook", "k3r3/8/8/4p3/8/8/4R3/K3R3 w - -", "e2e5", 100},
		{"a king may not recapture into check", "8/8/4k3/4p3/8/8/4R3/K3R3 w - -", "e2e5", 100},
		{"a quiet move to an attacked square", "4k3/8/3p4/8/8/5N2/8/K7 w - -", "f3e5", -300},
		{"en passant opens the file", "3r3k/8/8/3pP3/8/8/8/K2R4 w - d6", "e5d6", 100},
		{"a promotion that is taken", "7r/P7/7k/8/8/8/8/1K6 w - -", "a7a8q", -100},
	} {
		p := replay(t, c.fen, "").Position()
		m, err := p.ParseUCI(c.move)
		if err != nil || !seeIsAtLeast(p, m, c.want) || seeIsAtLeast(p, m, c.want+1) {
			t.Errorf("%s: not worth exactly %d (%v)", c.name, c.want, err)
		}
	}
}

func TestPickerGivesEachLegalMoveOnce(t *testing.T) {
	w, random := newWorker(true), rand.New(rand.NewPCG(1, 1))
	w.Options = DefaultOptions()
	f := w.frame(0)
	for fen := range strings.Lines(benchFENs) {
		f.pos = *replay(t, fen, "").Position()
		var earlier [2]board.Move // the mover's last move makes a killer that is often illegal
		for ply := 0; ply < 40 && f.pos.HasLegalMove(); ply++ {
			want := rootMoves(&f.pos, nil)
			pick := func() board.Move { return want[random.IntN(len(want))] }
			hashMove, killer := pick(), earlier[ply%2]
			w.evaluator.Reset(w.network(), &f.pos)
			w.prepareOrdering(f)
			f.picker.start(hashMove, killer, false)
			var got []board.Move
			for m := w.nextMove(f); m != board.NoMove; m = w.nextMove(f) {
				got = append(got, m)
			}
			if slices.Sort(want); got[0] != hashMove || !slices.Equal(slices.Sorted(slices.Values(got)), want) {
				t.Fatalf("%s: got %v, want %v with %v first", f.pos.FEN(), got, want, hashMove)
			}
			earlier[ply%2] = pick()
			f.pos.Play(pick())
		}
	}
}

func newTable(t *testing.T) *table {
	t.Helper()
	var hash table
	if err := hash.resize(1); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(hash.free)
	return &hash
}

func TestTableKeepsAnEntryUntilCleared(t *testing.T) {
	const key, move = 0xfeed << 40, board.Move(1234)
	hash := newTable(t)
	hash.store(key, newEntry(move, matedAt(9).closerBy(4), -77, 12, Upper, true))
	hash.store(key, newEntry(move+1, 0, 0, 1, Lower, false)) // too shallow to replace it
	e := hash.probe(key)
	if e.move() != move || e.score(2) != matedAt(7) || e.eval() != -77 || e.depth() != 12 || e.bound() != Upper || !e.wasPV() {
		t.Errorf("got entry %x", e)
	}
	for i := range 600 { // the epoch comes round again
		if hash.clear(); hash.probe(key) != missing {
			t.Fatalf("the entry is back after %d clearings", i+1)
		}
	}
}

func TestTableNeverMixesEntriesUnderContention(t *testing.T) {
	hash := newTable(t)
	var writers sync.WaitGroup
	for seed := range uint64(4) {
		writers.Go(func() {
			random := rand.New(rand.NewPCG(seed, 0))
			for range 50000 {
				n := 1 + random.IntN(16)
				key, want := uint64(n)<<8, newEntry(board.Move(n), Score(n), Score(-n), n, Exact, false) // all in one bucket
				if got := hash.probe(key); got != missing && got != want {
					t.Errorf("key %d has the entry %x", n, got)
					return
				}
				hash.store(key, want)
			}
		})
	}
	writers.Wait()
}

func TestBudgetNeverSpendsTheClock(t *testing.T) {
	tuning := defaultTuning()
	for _, c := range []Clock{
		{Remaining: time.Second, Increment: 10 * time.Millisecond},
		{Remaining: 50 * time.Millisecond, Increment: time.Minute},
		{Remaining: time.Minute, MovesToGo: 1},
		{Remaining: time.Minute, MovesToGo: 40},
		{Remaining: 1 << 62, Increment: 1 << 62},
	} {
		// The worst case: every move runs to its hard limit and loses the whole overhead.
		c.Overhead = 10 * time.Millisecond
		for move := range max(c.MovesToGo, 1) {
			b := newBudget(c, &tuning)
			if b.soft <= 0 && move == 0 || b.soft > b.hard || b.hard+c.Overhead > c.Remaining {
				t.Fatalf("%+v: soft %v, hard %v", c, b.soft, b.hard)
			}
			c.Remaining, c.MovesToGo = c.Remaining+c.Increment-b.hard-c.Overhead, c.MovesToGo-1
		}
	}
	if b := newBudget(Clock{Remaining: -time.Second}, &tuning); b.hard != 0 {
		t.Errorf("a fallen flag leaves %v", b.hard)
	}
}

func TestTunablesLieInTheirRanges(t *testing.T) {
	for _, row := range Tunables() {
		if row.Default < row.Min || row.Default > row.Max {
			t.Errorf("%+v", row)
		}
	}
}

func TestAHashTableTooLargeIsRefusedOnce(t *testing.T) {
	s := newSearcher(t)
	s.team.SetHash(1 << 40) // more than any address space
	if err := s.Prepare(); err == nil || !strings.Contains(err.Error(), "allocating a hash table") {
		t.Errorf("got %v", err)
	}
	if got := run(t, s, replay(t, "", ""), Limits{Depth: 2}, nil); len(got.Moves) == 0 {
		t.Error("no move after the refusal")
	}
}

func TestChasePrefersTheCornersOfTheBishopsColour(t *testing.T) {
	tuning := defaultTuning()
	score := func(topRank, bottomRank string) Score {
		score, _ := tuning.chase(replay(t, topRank+"/8/8/8/8/8/8/"+bottomRank+" w - -", "").Position())
		return score
	}
	const dark, light = "1NB1K3", "4KBN1"
	if score("7k", dark) <= score("k7", dark) || score("k7", light) <= score("7k", light) {
		t.Error("the bare king is driven to the wrong corner")
	}
}

func TestAFallingScoreBuysTimeAndARisingOneSavesIt(t *testing.T) {
	tuning, start := defaultTuning(), board.Start()
	softLimit := func(scores ...Score) (limit time.Duration) {
		b := newBudget(Clock{Remaining: time.Minute}, &tuning)
		for _, score := range scores {
			limit = b.update(&rootMove{choice: choice{move: rootMoves(&start, nil)[0]}, score: score}, 1, &tuning)
		}
		return limit
	}
	level := softLimit(-300, -300, -300)
	if fallen, risen := softLimit(50, 20, 20), softLimit(20, 50, 50); fallen <= level || risen >= level || softLimit(20, 20, 20) != level {
		t.Errorf("the limit is %v after a fall, %v after a rise and %v after neither", fallen, risen, level)
	}
}
